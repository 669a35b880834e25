//! The tiles of a layer, in each of the ways that Tiled encodes them.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use ruzstd::decoding::StreamingDecoder;
use taut::grid::Cell;

use super::element::Element;
use crate::error::{Error, Result, fail, quoted};
use crate::limits;

/// A rectangle of tiles. A finite layer is one.
pub(super) struct Chunk {
    first: Cell,
    width: usize,
    gids: Vec<u32>,
}

impl Chunk {
    /// Each cell that has a tile, with the tile's global id and flips.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, u32)> + '_ {
        let Self { first, width, .. } = *self;
        let cell =
            move |at| Cell::new(first.x + (at % width) as i32, first.y + (at / width) as i32);
        self.gids
            .iter()
            .enumerate()
            .filter(|(_, gid)| **gid != 0)
            .map(move |(at, gid)| (cell(at), *gid))
    }
}

/// `total` counts the cells of all the layers of a map.
pub(super) fn chunks(layer: &Element, is_infinite: bool, total: &mut usize) -> Result<Vec<Chunk>> {
    // JSON has the data's members on the layer itself.
    let data = layer.child("data").unwrap_or(layer);
    let mut chunk = |frame: &Element, content: &Element| {
        let side = |name| Ok::<_, Error>(frame.whole::<u32>(name)?.unwrap_or(0) as usize);
        let (width, height) = (side("width")?, side("height")?);
        limits::check_grid(width, height)?;
        let first = Cell::new(frame.whole("x")?.unwrap_or(0), frame.whole("y")?.unwrap_or(0));
        *total += width * height;
        if (*total).max(first.x.unsigned_abs().max(first.y.unsigned_abs()) as usize) > limits::TILES
        {
            fail!("the layers span more than the limit of {} tiles; remove some", limits::TILES);
        }
        Ok(Chunk { first, width, gids: gids(content, data, width * height)? })
    };
    let is_empty = data.text.trim().is_empty() && data.gids.is_empty();
    if is_empty && (is_infinite || data.child("chunk").is_some()) {
        return data.all("chunk").map(|part| chunk(part, part)).collect();
    }
    Ok(vec![chunk(layer, data)?])
}

/// The `count` tiles in `content`, encoded as `data` says.
fn gids(content: &Element, data: &Element, count: usize) -> Result<Vec<u32>> {
    let text = content.text.trim();
    let gids = match data.get("encoding").unwrap_or_default() {
        _ if text.is_empty() && content.gids.is_empty() => fail!("the layer has no data"),
        _ if text.is_empty() => content.gids.clone(),
        "csv" => {
            let parse = |cell: &str| {
                cell.trim().parse().or_else(|_| fail!("{} is not a tile", quoted(cell.trim())))
            };
            text.split_terminator(',').take(count + 1).map(parse).collect::<Result<_>>()?
        }
        "base64" => {
            let bytes = unpacked(text, data.get("compression").unwrap_or_default(), 4 * count)?;
            let (words, rest) = bytes.as_chunks();
            let words = if rest.is_empty() { words } else { &[] };
            words.iter().map(|word| u32::from_le_bytes(*word)).collect()
        }
        other => fail!("the encoding {} is not known; in Tiled, choose CSV", quoted(other)),
    };
    if gids.len() != count {
        fail!("the data does not hold the {count} tiles that its width and height give");
    }
    Ok(gids)
}

/// Unpacks no more than is needed to see that there are more bytes than `expected`.
fn unpacked(text: &str, compression: &str, expected: usize) -> Result<Vec<u8>> {
    let digits = Vec::from_iter(text.bytes().filter(|byte| !byte.is_ascii_whitespace()));
    let packed = BASE64_STANDARD.decode(digits).map_err(|e| Error::new(e).at("not Base64"))?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(Error::new)?),
        other => fail!("the compression {} is not known; in Tiled, choose zlib", quoted(other)),
    };
    let mut bytes = Vec::new();
    reader.take(expected as u64 + 1).read_to_end(&mut bytes).map_err(Error::new)?;
    Ok(bytes)
}
