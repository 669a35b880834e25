//! GeoTIFF with one band, as OGC 19-008r4 places it, with GDAL's tag for no data.

use std::io::Cursor;

use taut::Point;
use taut_map::{Crs, Map};
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::Placement;
use crate::error::{Error, Result, fail, quoted};
use crate::limits;
use crate::options::Options;

/// The GeoKeys that are read, and the values of theirs that matter.
const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_POINT: u16 = 2;
const PROJECTED_CRS: u16 = 3072;
const USER_DEFINED: u16 = 32_767;
const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// The bit of `NewSubfileType` for an image that says which cells have data.
const IS_MASK: u32 = 4;
/// Deflate packs no more bytes than this into one, and LZW about as many.
const MOST_COMPRESSION: usize = 1 << 12;
/// A raster's overviews halve it, and each may have a mask.
const MOST_IMAGES: usize = 32;

type File<'a> = Decoder<Cursor<&'a [u8]>>;

impl From<TiffError> for Error {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::LimitsExceeded => Self::new(format_args!(
                "the cells take more than the limit of {} GiB; crop the raster",
                limits::IMAGE_BYTES >> 30
            )),
            TiffError::UnsupportedError(cause) => {
                Self::new(format_args!("{cause}; save one band, compressed by Deflate or LZW"))
            }
            error => Self::new(error).at("not a whole GeoTIFF"),
        }
    }
}

pub(crate) fn read(bytes: &[u8], options: &Options) -> Result<Map> {
    let mut memory = Limits::default();
    memory.decoding_buffer_size = limits::IMAGE_BYTES as usize;
    memory.intermediate_buffer_size = limits::FILE_BYTES;
    let mut file = Decoder::new(Cursor::new(bytes))?.with_limits(memory);
    let ColorType::Gray(bits) = file.colortype()? else {
        fail!("the raster has several bands; choose one, for example with gdal_translate -b 1");
    };
    let placement = placement(&mut file)?;
    let Placement { width, height, .. } = placement;
    limits::check_grid(width, height)?;
    if width * height / 8 / MOST_COMPRESSION * usize::from(bits) > bytes.len() {
        fail!("the file is too short for the {width} × {height} cells that its header gives");
    }
    check_plain(&mut file)?;

    let no_data = match text(&mut file, Tag::GdalNodata)?.as_deref().map(str::trim) {
        Some(text) => text.parse().or_else(|_| fail!("no data is {}: no number", quoted(text)))?,
        None => f64::NAN,
    };
    let samples = file.read_image()?;
    check_no_mask(&mut file)?;
    let is_single = matches!(samples, DecodingResult::F32(_));
    let no_data = if is_single { f64::from(no_data as f32) } else { no_data };
    let value = |index| match sample(&samples, bits, width, index) {
        Some(value) => Ok(if value == no_data { f64::NAN } else { value }),
        None => fail!("not a whole GeoTIFF: the cell is missing"),
    };
    placement.map((0..width * height).map(value), options)
}

fn sample(samples: &DecodingResult, bits: u8, width: usize, index: usize) -> Option<f64> {
    Some(match samples {
        // Each row of small samples begins a new byte.
        DecodingResult::U8(all) if matches!(bits, 1 | 2 | 4) => {
            let (row, bit) = (index / width, index % width * usize::from(bits));
            let byte = all.get(row * (width * usize::from(bits)).div_ceil(8) + bit / 8)?;
            (byte << (bit % 8) >> (8 - bits)).into()
        }
        _ if !matches!(bits, 8 | 16 | 32 | 64) => return None,
        DecodingResult::U8(all) => (*all.get(index)?).into(),
        DecodingResult::U16(all) => (*all.get(index)?).into(),
        DecodingResult::U32(all) => (*all.get(index)?).into(),
        DecodingResult::U64(all) => *all.get(index)? as f64,
        DecodingResult::I8(all) => (*all.get(index)?).into(),
        DecodingResult::I16(all) => (*all.get(index)?).into(),
        DecodingResult::I32(all) => (*all.get(index)?).into(),
        DecodingResult::I64(all) => *all.get(index)? as f64,
        DecodingResult::F16(all) => (*all.get(index)?).into(),
        DecodingResult::F32(all) => (*all.get(index)?).into(),
        DecodingResult::F64(all) => *all.get(index)?,
    })
}

fn text(file: &mut File, tag: Tag) -> Result<Option<String>> {
    Ok(file.find_tag(tag)?.map(|value| value.into_string()).transpose()?)
}

fn numbers(file: &mut File, tag: Tag) -> Result<Vec<f64>> {
    Ok(file.find_tag(tag)?.map(|value| value.into_f64_vec()).transpose()?.unwrap_or_default())
}

/// A GeoKey whose value is in the directory itself.
fn geo_key(file: &mut File, key: u16) -> Result<Option<u16>> {
    let directory = file.find_tag_unsigned_vec::<u16>(Tag::GeoKeyDirectoryTag)?.unwrap_or_default();
    let mut entries = directory.as_chunks::<4>().0.iter().skip(1);
    Ok(entries.find(|entry| entry[..2] == [key, 0]).map(|entry| entry[3]))
}

fn placement(file: &mut File) -> Result<Placement> {
    let (width, height) = file.dimensions()?;
    let tiepoints = numbers(file, Tag::ModelTiepointTag)?;
    let steps = numbers(file, Tag::ModelPixelScaleTag)?;
    let matrix = numbers(file, Tag::ModelTransformationTag)?;
    let [mut corner, across, down] = match (&tiepoints[..], &steps[..], &matrix[..]) {
        (&[column, row, _, x, y, _], &[dx, dy, ..], _) => {
            [[x - column * dx, y + row * dy], [dx, 0.0], [0.0, -dy]]
        }
        (.., &[a, b, _, x, c, d, _, y, ..]) => [[x, y], [a, c], [b, d]],
        _ => fail!(
            "the TIFF does not say where its cells lie; give it a place, for example with \
             gdal_translate -a_ullr, or save it as PNG to read it as an image"
        ),
    }
    .map(Point::from);
    if geo_key(file, RASTER_TYPE)? == Some(PIXEL_IS_POINT) {
        corner -= (across + down) * 0.5;
    }
    let crs = match geo_key(file, MODEL_TYPE)? {
        // Which datum it has makes no difference to its refusal.
        Some(GEOGRAPHIC) => Some(Crs::wgs84()),
        _ => geo_key(file, PROJECTED_CRS)?
            .filter(|code| (1..USER_DEFINED).contains(code))
            .map(|code| Crs::from_epsg(code.into())),
    };
    Ok(Placement { width: width as usize, height: height as usize, corner, across, down, crs })
}

/// Fails if the samples are not the cells' values as they stand.
fn check_plain(file: &mut File) -> Result<()> {
    let metadata = text(file, GDAL_METADATA)?.unwrap_or_default();
    let differs = |role: &str, plain: f64| {
        let value = metadata.split_once(role).and_then(|(_, rest)| rest.split('<').next());
        value.is_some_and(|value| value.trim().parse() != Ok(plain))
    };
    if differs("role=\"scale\">", 1.0) || differs("role=\"offset\">", 0.0) {
        fail!("the band has a scale or an offset; apply it with gdal_translate -unscale");
    }
    for tag in [Tag::StripByteCounts, Tag::TileByteCounts] {
        // The decoder would take the start of the file for such a block.
        if file.find_tag_unsigned_vec::<u64>(tag)?.is_some_and(|counts| counts.contains(&0)) {
            fail!("the file leaves blocks out; save it with gdal_translate -co SPARSE_OK=FALSE");
        }
    }
    // The decoder would invert these.
    if file.find_tag_unsigned::<u16>(Tag::PhotometricInterpretation)? == Some(0) {
        fail!("the band has 0 for white; save it with gdal_translate -co PHOTOMETRIC=MINISBLACK");
    }
    Ok(())
}

fn check_no_mask(file: &mut File) -> Result<()> {
    for _ in 0..MOST_IMAGES {
        if !file.more_images() {
            break;
        }
        file.next_image()?;
        if file.find_tag_unsigned::<u32>(Tag::NewSubfileType)?.unwrap_or(0) & IS_MASK != 0 {
            fail!("the raster has a mask; make that a value for no data, with gdalwarp -dstnodata");
        }
    }
    Ok(())
}
