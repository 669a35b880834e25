use taut::Point;

use crate::history::Step;

/// The corners of the shape that is being drawn, with an undo of their own.
#[derive(Default)]
pub struct Draft {
    corners: Vec<Point>,
    /// The corners that were taken back, the first last.
    undone: Vec<Point>,
    /// How many steps of the scene were undone after them, and have to be redone first.
    later_undos: usize,
}

impl Draft {
    pub fn corners(&self) -> &[Point] {
        &self.corners
    }

    pub fn is_empty(&self) -> bool {
        self.corners.is_empty()
    }

    pub fn push(&mut self, corner: Point) {
        self.forget_undone();
        self.corners.push(corner);
    }

    /// Ends the draft, and gives its corners.
    pub fn finish(&mut self) -> Vec<Point> {
        std::mem::take(self).corners
    }

    /// Whether a step can be taken, given whether the scene's history could take it. A draft holds
    /// back a redo of the scene, which would wipe it.
    pub fn can_take(&self, step: Step, can_scene: bool) -> bool {
        match step {
            Step::Undo => can_scene || !self.is_empty(),
            Step::Redo => !self.undone.is_empty() || (can_scene && self.is_empty()),
        }
    }

    /// Takes a step if it is one of the draft's, and tells whether it was.
    pub fn take(&mut self, step: Step) -> bool {
        match step {
            Step::Undo if !self.is_empty() => self.undone.extend(self.corners.pop()),
            Step::Redo if self.later_undos == 0 && !self.undone.is_empty() => {
                self.corners.extend(self.undone.pop());
            }
            _ => {
                let change = if step == Step::Undo { 1 } else { -1 };
                self.later_undos = self.later_undos.saturating_add_signed(change);
                return false;
            }
        }
        true
    }

    /// Call this when the scene changes in another way, after which nothing can be redone.
    pub fn forget_undone(&mut self) {
        (self.undone, self.later_undos) = Default::default();
    }
}
