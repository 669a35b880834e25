use std::fmt;
use std::str::FromStr;

use super::MAX_SIDE;
use crate::Error;

/// Which steps an agent may take. A straight step has length 1 and a diagonal √2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// No diagonal steps.
    Four,
    /// A diagonal step needs both cells beside it free, as in the Moving AI benchmarks.
    #[default]
    Eight,
    /// A diagonal step needs one of the cells beside it free.
    EightCut,
    /// A diagonal step may pass between two blocked cells.
    EightSqueeze,
}

impl Moves {
    /// Every rule, from the strictest to the loosest.
    pub const ALL: &[Self] = &[Self::Four, Self::Eight, Self::EightCut, Self::EightSqueeze];

    /// `four`, `eight`, `eight-cut` or `eight-squeeze`, which is also what it parses from.
    pub fn name(self) -> &'static str {
        match self {
            Self::Four => "four",
            Self::Eight => "eight",
            Self::EightCut => "eight-cut",
            Self::EightSqueeze => "eight-squeeze",
        }
    }

    /// The set of directions in which one may step, given the set of free neighbours.
    #[inline]
    pub(crate) const fn legal(self, free: u8) -> u8 {
        const STRAIGHT: u8 = 0b0101_0101;
        let (left, right) = (free.rotate_left(1), free.rotate_right(1));
        free & match self {
            Self::Four => STRAIGHT,
            Self::Eight => STRAIGHT | (left & right),
            Self::EightCut => STRAIGHT | left | right,
            Self::EightSqueeze => u8::MAX,
        }
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|moves| moves.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|moves| moves.name()).collect();
            Error::invalid(format!("{name:?} is not a step rule: use {}", names.join(", ")))
        })
    }
}

/// Who walks: a rule for steps, and a size. The default is one cell with [`Moves::Eight`].
///
/// Functions that take an agent also take a [`Moves`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Agent {
    pub(crate) moves: Moves,
    pub(crate) size: usize,
}

impl Agent {
    /// An agent of one cell.
    pub const fn new(moves: Moves) -> Self {
        Self { moves, size: 1 }
    }

    /// Makes it cover `size` × `size` cells. It is placed by its cell of lowest x and y, and pays
    /// that cell's costs.
    #[must_use]
    pub const fn size(self, size: usize) -> Self {
        Self { size, ..self }
    }

    /// Its rule for steps.
    pub const fn moves(self) -> Moves {
        self.moves
    }

    /// The cells along each of its sides, as [`size`](Self::size) set them.
    pub const fn side(self) -> usize {
        self.size
    }

    pub(crate) fn checked(self) -> Result<Self, Error> {
        if (1..=MAX_SIDE).contains(&self.size) {
            return Ok(self);
        }
        let size = self.size;
        Err(Error::invalid(format!("the agent's size is {size}, but must be 1 to {MAX_SIDE}")))
    }

    /// The simplest agent that reaches the same cells. Any diagonal step that does not squeeze
    /// could be made as two straight ones.
    pub(crate) fn for_reach(self) -> Self {
        match self.moves {
            Moves::EightSqueeze => self,
            _ => Self { moves: Moves::Four, ..self },
        }
    }
}

impl Default for Agent {
    fn default() -> Self {
        Self::new(Moves::default())
    }
}

impl From<Moves> for Agent {
    fn from(moves: Moves) -> Self {
        Self::new(moves)
    }
}
