//! The cells as bits, while a grid is being built.

/// Lines of bits packed into whole bytes, each with at least one clear bit to spare.
pub(super) struct Bitmap {
    /// The bytes in a line.
    pub stride: usize,
    pub bytes: Vec<u8>,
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
}
