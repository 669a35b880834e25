//! Grids as images, with a pixel for each cell.

use std::io::Cursor;

use image::codecs::pnm::{PnmEncoder, PnmSubtype, SampleEncoding};
use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};
use taut::grid::Grid;
use taut_map::Map;

use crate::error::{Error, Result, fail};
use crate::options::Options;
use crate::{cells, limits};

pub(crate) const WHITE: f64 = 255.0;
/// The default threshold.
const MID_GREY: f64 = 128.0;

/// A decoded image of any depth and colour type.
pub(crate) struct Pixels {
    image: DynamicImage,
    /// How its EXIF data says to turn it.
    orientation: Orientation,
    pub width: usize,
    pub height: usize,
}

impl Pixels {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let unreadable = |error| match error {
            ImageError::Limits(_) => Error::new(format_args!(
                "the pixels take more than the limit of {} GiB; save the image as 8-bit grey",
                limits::IMAGE_BYTES >> 30
            )),
            error => Error::new(error).at("not a whole PNG, JPEG, PGM or BMP image"),
        };
        let reader = || ImageReader::new(Cursor::new(bytes)).with_guessed_format();
        let mut header = reader()?.into_decoder().map_err(unreadable)?;
        let ((width, height), orientation) = (header.dimensions(), header.orientation());
        let orientation = orientation.map_err(unreadable)?;
        let (width, height) = (width as usize, height as usize);
        limits::check_grid(width, height)?;
        // One bit a pixel, compressed as far as PNG goes.
        if width * height / (8 * 1032) > bytes.len() {
            fail!("the file is too short for the {width} × {height} pixels that its header gives");
        }
        if reader()?.format() == Some(ImageFormat::Jpeg) && !is_whole_jpeg(bytes) {
            fail!("not a whole JPEG image: the file is cut off");
        }
        let mut memory = Limits::default();
        memory.max_alloc = Some(limits::IMAGE_BYTES);
        let mut reader = reader()?;
        reader.limits(memory);
        Ok(Self { image: reader.decode().map_err(unreadable)?, orientation, width, height })
    }

    /// The image as a viewer shows it.
    fn upright(mut self) -> Self {
        self.image.apply_orientation(self.orientation);
        let (width, height) = (self.image.width() as usize, self.image.height() as usize);
        Self { width, height, orientation: Orientation::NoTransforms, ..self }
    }

    /// Whether every pixel is opaque, and one of some greys.
    pub fn has_only(&self, greys: &[u8]) -> bool {
        match self.image.as_luma8() {
            Some(image) => image.iter().all(|grey| greys.contains(grey)),
            None => self.image.to_rgba16().pixels().all(|pixel| {
                let is_grey = |grey: u16| pixel.0 == [grey, grey, grey, u16::MAX];
                greys.iter().any(|grey| is_grey(257 * u16::from(*grey)))
            }),
        }
    }

    /// A pixel's grey level from 0 to 255, which is the mean of its colours, and its opacity to 1.
    pub fn at(&self, x: usize, y: usize) -> (f64, f64) {
        let color = self.image.color();
        let first = (y * self.width + x) * usize::from(color.channel_count());
        let bytes = self.image.as_bytes();
        let sample = |channel: usize| match (
            color.bytes_per_pixel() / color.channel_count(),
            first + channel,
        ) {
            (1, at) => f64::from(bytes[at]),
            (_, at) => f64::from(u16::from_ne_bytes([bytes[2 * at], bytes[2 * at + 1]])) / 257.0,
        };
        let colors = if color.has_color() { 3 } else { 1 };
        let grey = (0..colors).map(sample).sum::<f64>() / colors as f64;
        (grey, if color.has_alpha() { sample(colors) / WHITE } else { 1.0 })
    }
}

/// Whether the marker that ends an image follows its first scan. The decoder fills in what is missing.
fn is_whole_jpeg(mut bytes: &[u8]) -> bool {
    loop {
        bytes = match *bytes {
            [0xff, 0xda, ..] => return bytes.windows(2).any(|marker| marker == [0xff, 0xd9]),
            [0xff, 0xd8, ..] => &bytes[2..],
            [0xff, 0xff, ..] | [..=0xfe, ..] => &bytes[1..],
            // A segment, which may hold a whole thumbnail.
            [0xff, _, high, low, ..] => {
                bytes.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            _ => return false,
        };
    }
}

/// Fails if the default threshold has made one plain of an image that shows something.
fn check_contrast(pixels: &Pixels, grid: &Grid) -> Result<()> {
    let Pixels { width, height, .. } = *pixels;
    if (1..width * height).contains(&grid.free_cells()) {
        return Ok(());
    }
    let all = || (0..width * height).map(|at| pixels.at(at % width, at / width));
    let shown = || all().filter(|(_, opacity)| *opacity > 0.0).map(|(grey, _)| grey);
    let (darkest, lightest) = (shown().fold(WHITE, f64::min), shown().fold(0.0, f64::max));
    let fate = if grid.free_cells() == 0 { "blocked" } else { "free" };
    if darkest < lightest {
        fail!(
            "every pixel would be {fate}, as the grey levels run only from {darkest} to \
             {lightest}; --threshold {lightest} blocks all but the lightest, and with --invert \
             only those"
        );
    }
    if shown().next().is_some() && all().any(|(_, opacity)| opacity == 0.0) {
        fail!(
            "every pixel would be free, as all are clear or of one grey; --invert swaps which \
             grey is blocked, and --threshold {MID_GREY} keeps it as it is"
        );
    }
    Ok(())
}

pub(crate) fn read(bytes: &[u8], options: &Options) -> Result<Map> {
    if options.threshold.is_some_and(|threshold| threshold <= 0.0 || threshold > WHITE) {
        fail!("--threshold is a grey level above 0 and up to 255, below which pixels are blocked");
    }
    let pixels = Pixels::decode(bytes)?.upright();
    let grey = |x, y| {
        let (grey, opacity) = pixels.at(x, y);
        let darkness = if options.invert { grey } else { WHITE - grey };
        WHITE - darkness * opacity
    };
    // Inverting swaps the two sides of the threshold, which stays a level of the image itself.
    let is_blocked = |x, y, threshold: f64| {
        let (grey, opacity) = pixels.at(x, y);
        let clear = if options.invert { 0.0 } else { WHITE };
        (grey * opacity + clear * (1.0 - opacity) < threshold) != options.invert
    };
    let grid = if options.costs {
        let threshold = options.threshold.unwrap_or(f64::MIN_POSITIVE);
        cells::from_costs(pixels.width, pixels.height, |x, y| {
            Some(grey(x, y)).filter(|grey| *grey >= threshold).map(|grey| WHITE / grey)
        })?
    } else {
        let threshold = options.threshold.unwrap_or(MID_GREY);
        let grid = Grid::from_fn(pixels.width, pixels.height, |x, y| is_blocked(x, y, threshold))?;
        if options.threshold.is_none() {
            check_contrast(&pixels, &grid)?;
        }
        grid
    };
    Ok(grid.into())
}

/// Black is blocked, and a free cell's grey level is 255 over its cost.
pub(crate) fn write(grid: &Grid, format: ImageFormat) -> Result<Vec<u8>> {
    write_greys(grid, format, |x, y| {
        cells::cost(grid, x, y).map_or(0, |cost| (WHITE / cost).round().max(1.0) as u8)
    })
}

/// An image of a grid's size, from the grey level at each column and row.
pub(crate) fn write_greys(
    grid: &Grid,
    format: ImageFormat,
    grey: impl Fn(usize, usize) -> u8,
) -> Result<Vec<u8>> {
    let (width, height) = (grid.width() as u32, grid.height() as u32);
    let image = GrayImage::from_fn(width, height, |x, y| [grey(x as usize, y as usize)].into());
    let mut file = Cursor::new(Vec::new());
    let graymap = PnmSubtype::Graymap(SampleEncoding::Binary);
    let written = match format {
        ImageFormat::Pnm => {
            image.write_with_encoder(PnmEncoder::new(&mut file).with_subtype(graymap))
        }
        _ => image.write_to(&mut file, format),
    };
    written.map_err(Error::new)?;
    Ok(file.into_inner())
}
