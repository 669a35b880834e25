//! Checks a Tiled file before the tiled crate reads it, which trusts sizes and recurses freely.

use std::borrow::Cow;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use quick_xml::events::{BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};
use ruzstd::decoding::StreamingDecoder;

use crate::error::{Error, Result, fail};
use crate::{limits, text};

/// What is known of the tile data that comes next.
#[derive(Default)]
struct Guard {
    is_infinite: bool,
    encoding: String,
    compression: String,
    claimed: usize,
    total: usize,
    has_data: bool,
    depth: usize,
    /// The tiles of all tilesets so far.
    kinds: usize,
}

/// The text with its tile data unpacked. The crate would need a C library for Zstandard.
///
/// `kinds` counts the tiles of the tilesets in all the files of a map.
pub(super) fn checked(text: &str, kinds: &mut usize) -> Result<String> {
    let mut reader = Reader::from_str(text);
    reader.expand_empty_elements(true);
    let (mut guard, mut output) = (
        Guard { kinds: *kinds, ..Guard::default() },
        Output { writer: Writer::new(Vec::new()), open: None },
    );
    loop {
        let offset = reader.buffer_position();
        match guard.copy_event(&mut reader, &mut output) {
            Ok(true) => *kinds = guard.kinds,
            Ok(false) => return String::from_utf8(output.writer.into_inner()).map_err(Error::new),
            Err(error) => return Err(error.on_line(text::line_at(text, offset))),
        }
    }
}

/// Writes an element with nothing in it as `<name/>`. The crate reads past the end of
/// `<tileset source="a.tsx"></tileset>`, and loses what follows.
struct Output {
    writer: Writer<Vec<u8>>,
    open: Option<BytesStart<'static>>,
}

impl Output {
    fn write(&mut self, event: Event) -> Result<()> {
        if matches!(&event, Event::Text(text) if text.trim_ascii().is_empty())
            || matches!(event, Event::Comment(_))
        {
            return Ok(());
        }
        let mut write = |event: Event| self.writer.write_event(event).map_err(Error::new);
        match (self.open.take(), &event) {
            (Some(tag), Event::End(_)) => return write(Event::Empty(tag)),
            (Some(tag), _) => write(Event::Start(tag))?,
            (None, _) => {}
        }
        match event {
            Event::Start(tag) => self.open = Some(tag.into_owned()),
            other => write(other)?,
        }
        Ok(())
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
    /// Returns whether there was an event to copy.
    fn copy_event(&mut self, from: &mut Reader<&[u8]>, to: &mut Output) -> Result<bool> {
        match from.read_event().map_err(|error| Error::new(error).at("not XML"))? {
            Event::Eof => return Ok(false),
            Event::Start(tag) => {
                self.open(&tag)?;
                let name = tag.name().into_inner();
                let mut copy = tag.borrow();
                if name == b"data" {
                    copy.clear_attributes().push_attribute(("encoding", self.encoding.as_str()));
                }
                to.write(Event::Start(copy))?;
                if name == if self.is_infinite { &b"chunk"[..] } else { b"data" }
                    && self.claimed > 0
                {
                    let data = from.read_text(tag.name()).map_err(Error::new)?;
                    to.write(Event::Text(BytesText::from_escaped(self.unpacked(data.trim())?)))?;
                    to.write(Event::End(tag.to_end()))?;
                } else {
                    self.depth += 1;
                    limits::check_nesting(self.depth)?;
                }
            }
            Event::End(tag) => {
                self.depth = self.depth.saturating_sub(1);
                self.close(tag.name().as_ref())?;
                to.write(Event::End(tag))?;
            }
            other => to.write(other)?,
        }
        Ok(true)
    }

    fn open(&mut self, tag: &BytesStart) -> Result<()> {
        match tag.name().as_ref() {
            b"map" => self.is_infinite = attribute(tag, "infinite") == "1",
            b"layer" if !self.is_infinite => self.claim(tag)?,
            b"chunk" if self.is_infinite => self.claim(tag)?,
            b"data" => {
                self.encoding = attribute(tag, "encoding");
                self.compression = attribute(tag, "compression");
            }
            b"tileset" => {
                self.kinds += size(tag, "tilecount");
                if self.kinds > limits::TILESET_TILES {
                    fail!(
                        "the tilesets have more than the limit of {} tiles",
                        limits::TILESET_TILES
                    )
                }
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

    fn unpacked<'a>(&mut self, data: &'a str) -> Result<Cow<'a, str>> {
        let data =
            data.strip_prefix("<![CDATA[").and_then(|d| d.strip_suffix("]]>")).unwrap_or(data);
        let (is_whole, data) = match self.encoding.as_str() {
            _ if data.contains('<') && !self.encoding.is_empty() => {
                fail!("the tile data has markup in it")
            }
            "csv" => (data.split(',').count() == self.claimed, data.into()),
            "base64" => {
                let bytes = self.decompressed(data.trim())?;
                (bytes.len() == 4 * self.claimed, BASE64_STANDARD.encode(bytes).into())
            }
            _ => fail!("the tile layer format is not supported; in Tiled, choose CSV or Base64"),
        };
        if !is_whole {
            fail!(
                "the data does not hold the {} tiles that its width and height give",
                self.claimed
            );
        }
        self.has_data = true;
        Ok(data)
    }

    /// Unpacks no more than is needed to see that there are too many tiles.
    fn decompressed(&self, data: &str) -> Result<Vec<u8>> {
        let packed = BASE64_STANDARD.decode(data).map_err(Error::new)?;
        let unpacked: Box<dyn Read> = match self.compression.as_str() {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
            "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(Error::new)?),
            other => fail!("the compression {other:?} is not supported; in Tiled, choose zlib"),
        };
        let mut bytes = Vec::new();
        unpacked.take(4 * self.claimed as u64 + 1).read_to_end(&mut bytes).map_err(Error::new)?;
        Ok(bytes)
    }
}
