//! Grids as images, with a pixel for each cell.

use std::io::Cursor;

use image::codecs::pnm::{PnmEncoder, PnmSubtype, SampleEncoding};
use image::{DynamicImage, GrayImage, ImageError, ImageFormat, ImageReader, Limits};
use taut::grid::Grid;
use taut_map::Map;

use crate::error::{Error, Result, fail};
use crate::options::Options;
use crate::{cells, limits};

pub(crate) const WHITE: f64 = 255.0;

/// A decoded image of any depth and colour type.
pub(crate) struct Pixels {
    image: DynamicImage,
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
            error => Error::new(error).at("not a whole PNG, PGM or BMP image"),
        };
        let reader = || ImageReader::new(Cursor::new(bytes)).with_guessed_format();
        let (width, height) = reader()?.into_dimensions().map_err(unreadable)?;
        let (width, height) = (width as usize, height as usize);
        limits::check_grid(width, height)?;
        // One bit a pixel, compressed as far as PNG goes.
        if width * height / (8 * 1032) > bytes.len() {
            fail!("the file is too short for the {width} × {height} pixels that its header gives");
        }
        let mut memory = Limits::default();
        memory.max_alloc = Some(limits::IMAGE_BYTES);
        let mut reader = reader()?;
        reader.limits(memory);
        Ok(Self { image: reader.decode().map_err(unreadable)?, width, height })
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

pub(crate) fn read(bytes: &[u8], options: &Options) -> Result<Map> {
    if options.threshold.is_some_and(|threshold| !(1.0..=WHITE).contains(&threshold)) {
        fail!("--threshold is a grey level from 1 to 255, below which pixels are blocked");
    }
    let pixels = Pixels::decode(bytes)?;
    let grey = |x, y| {
        let (grey, opacity) = pixels.at(x, y);
        let darkness = if options.invert { grey } else { WHITE - grey };
        WHITE - darkness * opacity
    };
    let grid = if options.costs {
        let threshold = options.threshold.unwrap_or(f64::MIN_POSITIVE);
        cells::from_costs(pixels.width, pixels.height, |x, y| {
            Some(grey(x, y)).filter(|grey| *grey >= threshold).map(|grey| WHITE / grey)
        })?
    } else {
        let threshold = options.threshold.unwrap_or(128.0);
        Grid::from_fn(pixels.width, pixels.height, |x, y| grey(x, y) < threshold)?
    };
    Ok(grid.into())
}

/// Black is blocked. With `costs`, a free cell's grey level is 255 over its cost.
pub(crate) fn write(grid: &Grid, format: ImageFormat, costs: bool) -> Result<Vec<u8>> {
    let (width, height) = cells::size(grid);
    let image = GrayImage::from_fn(width as u32, height as u32, |x, y| {
        let grey = match cells::cost(grid, x as usize, y as usize) {
            Some(cost) if costs => (WHITE / cost).round().max(1.0),
            Some(_) => WHITE,
            None => 0.0,
        };
        [grey as u8].into()
    });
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
