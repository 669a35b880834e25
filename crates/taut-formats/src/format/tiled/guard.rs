//! Checks a Tiled file before the tiled crate reads it, which trusts sizes and recurses freely.

use std::io::{self, Read};

use base64::Engine;
use quick_xml::events::{BytesStart, Event};

use crate::error::{Error, Result, fail};
use crate::{files, limits};

/// What is known of the tile data that comes next.
#[derive(Default)]
struct Guard {
    is_infinite: bool,
    encoding: String,
    compression: String,
    claimed: usize,
    total: usize,
    has_data: bool,
}

pub(super) fn check(text: &str) -> Result<()> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.expand_empty_elements(true);
    let mut guard = Guard::default();
    let mut depth = 0;
    loop {
        let offset = reader.buffer_position();
        let checked = match reader.read_event() {
            Ok(Event::Eof) => return Ok(()),
            Ok(Event::Start(tag)) => match (tag.name().as_ref(), guard.is_infinite) {
                (b"data", false) | (b"chunk", true) if guard.claimed > 0 || guard.is_infinite => {
                    let data = reader.read_text(tag.name()).map_err(Error::new);
                    guard.open(&tag).and_then(|()| guard.check_data(data?.trim()))
                }
                _ => {
                    depth += 1;
                    limits::check_nesting(depth).and_then(|()| guard.open(&tag))
                }
            },
            Ok(Event::End(tag)) => {
                depth -= 1;
                guard.close(tag.name().as_ref())
            }
            Ok(_) => Ok(()),
            Err(error) => Err(Error::new(error).at("not XML")),
        };
        checked.map_err(|error| error.on_line(files::line_at(text, offset)))?;
    }
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    let found = tag.try_get_attribute(name).ok().flatten();
    found.and_then(|found| found.unescape_value().ok()).unwrap_or_default().into_owned()
}

fn size(tag: &BytesStart, name: &str) -> usize {
    attribute(tag, name).parse::<i64>().unwrap_or(0).unsigned_abs().min(1 << 30) as usize
}

impl Guard {
    fn open(&mut self, tag: &BytesStart) -> Result<()> {
        match tag.name().as_ref() {
            b"map" => self.is_infinite = attribute(tag, "infinite") == "1",
            b"layer" if !self.is_infinite => self.claim(tag)?,
            b"chunk" if self.is_infinite => self.claim(tag)?,
            b"data" => {
                self.encoding = attribute(tag, "encoding");
                self.compression = attribute(tag, "compression");
            }
            b"tileset" if size(tag, "tilecount") > limits::TILESET_TILES => {
                fail!("the tileset has more than the limit of {} tiles", limits::TILESET_TILES)
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &[u8]) -> Result<()> {
        if name == b"layer" && std::mem::take(&mut self.claimed) > 0 && !self.has_data {
            fail!("the layer has no data");
        }
        Ok(())
    }

    fn claim(&mut self, tag: &BytesStart) -> Result<()> {
        let (width, height) = (size(tag, "width"), size(tag, "height"));
        limits::check_grid(width, height)?;
        self.claimed = width * height;
        self.has_data = false;
        // The crate stores tiles in blocks of 16 by 16.
        self.total += width.next_multiple_of(16) * height.next_multiple_of(16);
        if self.total > limits::TILES || size(tag, "x").max(size(tag, "y")) > limits::TILES {
            fail!("the layers span more than the limit of {} tiles; remove some", limits::TILES);
        }
        Ok(())
    }

    fn check_data(&mut self, data: &str) -> Result<()> {
        let data =
            data.strip_prefix("<![CDATA[").and_then(|d| d.strip_suffix("]]>")).unwrap_or(data);
        let tiles = match self.encoding.as_str() {
            _ if data.contains('<') && !self.encoding.is_empty() => {
                fail!("the tile data has markup in it")
            }
            "csv" => data.split(',').count(),
            "base64" => self.count_packed(data.trim())?,
            _ => fail!("the tile layer format is not supported; in Tiled, choose CSV or Base64"),
        };
        if tiles != self.claimed {
            fail!(
                "the data does not hold the {} tiles that its width and height give",
                self.claimed
            );
        }
        self.has_data = true;
        Ok(())
    }

    /// Unpacks no more than is needed to see that there are too many.
    fn count_packed(&self, data: &str) -> Result<usize> {
        let packed = base64::prelude::BASE64_STANDARD.decode(data).map_err(Error::new)?;
        let unpacked: Box<dyn Read> = match self.compression.as_str() {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
            #[cfg(feature = "zstd")]
            "zstd" => Box::new(zstd::Decoder::with_buffer(&packed[..])?),
            other => fail!("the compression {other:?} is not supported; in Tiled, choose zlib"),
        };
        let bytes = io::copy(&mut unpacked.take(4 * (self.claimed as u64 + 1)), &mut io::sink());
        Ok(bytes.map_err(Error::new)? as usize / 4)
    }
}
