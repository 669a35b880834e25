//! The free cells as bits, laid out for scanning in one direction.

use std::ops::Range;
use std::sync::Arc;

/// How many cells past its first a word of a plane is sure to hold.
pub(crate) const WORD_SPAN: i32 = 56;

/// Lines are kept in bands, so that an edit copies little of a plane that a search still holds.
const BAND: usize = 64;
/// A band repeats this many lines of the one before, so any three adjacent lines share a band.
const OVERLAP: usize = 2;
/// Bytes before and after a band's lines, which let a word be read from anywhere near one.
const LEAD: usize = 1;
const TRAIL: usize = 24;

/// Lines of bits packed into whole bytes, each with at least one clear bit to spare.
pub(super) struct Bitmap {
    stride: usize,
    bytes: Vec<u8>,
}

impl Bitmap {
    pub fn from_fn(length: usize, lines: usize, mut bit: impl FnMut(usize, usize) -> bool) -> Self {
        let stride = length / 8 + 1;
        let mut bytes = Vec::with_capacity(stride * lines);
        for line in 0..lines {
            bytes.extend((0..=length).step_by(8).map(|first| {
                let positions = first..length.min(first + 8);
                positions.fold(0, |byte, at| byte | u8::from(bit(at, line)) << (at - first))
            }));
        }
        Self { stride, bytes }
    }

    fn lines(&self) -> usize {
        self.bytes.len() / self.stride
    }

    /// Exchanges lines and positions, in blocks of 8 × 8. `length` is that of the present lines.
    pub fn transposed(&self, length: usize) -> Self {
        let stride = self.lines() / 8 + 1;
        let mut bytes = vec![0; stride * length];
        for (target, lines) in self.bytes.chunks(8 * self.stride).enumerate() {
            for source in 0..self.stride {
                let column = lines[source..].iter().step_by(self.stride);
                let mut block = column.rev().fold(0, |block, &byte| block << 8 | u64::from(byte));
                for (shift, mask) in
                    [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
                {
                    let swapped = (block ^ block >> shift) & mask;
                    block ^= swapped | swapped << shift;
                }
                for (line, byte) in (source * 8..length).zip(block.to_le_bytes()) {
                    bytes[line * stride + target] = byte;
                }
            }
        }
        Self { stride, bytes }
    }

    /// Reverses each line, spare bits included.
    pub fn mirrored(&self) -> Self {
        let mut bytes = Vec::with_capacity(self.bytes.len());
        for line in self.bytes.chunks(self.stride) {
            bytes.extend(line.iter().rev().map(|byte| byte.reverse_bits()));
        }
        Self { stride: self.stride, bytes }
    }
}

/// A bitmap with blocked lines around it. Each line ends at a clear bit; what a word holds beyond
/// that bit belongs to the next line and means nothing.
#[derive(Clone)]
pub(crate) struct Plane {
    stride: usize,
    bands: Vec<Arc<[u8]>>,
}

impl Plane {
    pub(super) fn new(bitmap: &Bitmap) -> Self {
        let (stride, lines) = (bitmap.stride, bitmap.lines());
        let padded_lines = lines + 2 * OVERLAP;
        let bands = (0..lines + OVERLAP).step_by(BAND).map(|first| {
            let count = (BAND + OVERLAP).min(padded_lines - first);
            let mut band = vec![0; LEAD + count * stride + TRAIL];
            let real = first.max(OVERLAP) - OVERLAP..(first + BAND).min(lines);
            let source = &bitmap.bytes[real.start * stride..real.end * stride];
            let at = LEAD + (real.start + OVERLAP - first) * stride;
            band[at..at + source.len()].copy_from_slice(source);
            Arc::from(band)
        });
        Self { stride, bands: bands.collect() }
    }

    /// The number of positions in a line, spare ones included.
    #[inline]
    pub fn length(&self) -> i32 {
        self.stride as i32 * 8
    }

    /// The bits from `position` on, in the line before `line`, in itself and in the one after.
    /// Both may be one outside the bitmap.
    #[inline(always)]
    pub fn words(&self, line: i32, position: i32) -> [u64; 3] {
        let before = (line + 1) as u32 as usize;
        let band = &self.bands[before / BAND];
        let bit = (position + 8 * LEAD as i32) as u32 as usize;
        let at = before % BAND * self.stride + bit / 8;
        let word = |at: usize| read(band, at) >> (bit % 8);
        [word(at), word(at + self.stride), word(at + 2 * self.stride)]
    }

    /// The bits of one line from `position` on. The line may be up to two outside the bitmap.
    #[inline]
    pub fn word(&self, line: i32, position: i32) -> u64 {
        let padded = (line + OVERLAP as i32) as usize;
        let band = line.max(0) as usize / BAND;
        let bit = (position + 8 * LEAD as i32) as usize;
        read(&self.bands[band], (padded - band * BAND) * self.stride + bit / 8) >> (bit % 8)
    }

    pub(super) fn fill(&mut self, line: i32, positions: Range<i32>, value: bool) {
        let padded = line as usize + OVERLAP;
        let (start, end) = (positions.start as usize, positions.end as usize);
        for band in line as usize / BAND..=padded / BAND {
            let at = LEAD + (padded - band * BAND) * self.stride;
            let bytes = &mut Arc::make_mut(&mut self.bands[band])[at..];
            for (byte, first) in bytes[start / 8..end.div_ceil(8)].iter_mut().zip(start / 8..) {
                let low = start.saturating_sub(first * 8);
                let high = (end - first * 8).min(8);
                let mask = ((1_u16 << high) - (1 << low)) as u8;
                *byte = if value { *byte | mask } else { *byte & !mask };
            }
        }
    }

    pub(super) fn count(&self, line: i32, positions: Range<i32>) -> usize {
        let end = positions.end;
        let ones = |at: i32| (self.word(line, at) << (64 - WORD_SPAN.min(end - at))).count_ones();
        positions.step_by(WORD_SPAN as usize).map(|at| ones(at) as usize).sum()
    }

    pub(super) fn memory_usage(&self) -> usize {
        let overhead = size_of::<Arc<[u8]>>() + 2 * size_of::<usize>();
        self.bands.iter().map(|band| band.len() + overhead).sum()
    }
}

#[inline(always)]
fn read(bytes: &[u8], at: usize) -> u64 {
    let mut word = [0; 8];
    word.copy_from_slice(&bytes[at..at + 8]);
    u64::from_le_bytes(word)
}
