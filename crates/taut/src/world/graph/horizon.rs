use crate::geometry::{max, min};

/// For each direction of a wedge, a depth beyond which nothing can be reached in a straight line.
///
/// Directions are bearings and depths are squared distances. It is a step function.
#[derive(Clone, Debug, Default)]
pub(super) struct Horizon {
    /// Where each step ends. The first starts at minus `edge`, and the last ends at `edge`.
    steps: Vec<Step>,
    edge: f64,
    /// No step is nearer than this.
    nearest: f64,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    end: f64,
    depth: f64,
}

impl Horizon {
    pub fn reset(&mut self, edge: f64, depth: f64) {
        self.steps.clear();
        self.steps.push(Step { end: edge, depth });
        (self.edge, self.nearest) = (edge, depth);
    }

    pub fn farthest(&self) -> f64 {
        self.steps.iter().fold(0.0, |farthest, step| max(farthest, step.depth))
    }

    /// Whether anything at this depth could be hidden. It spares working out its bearings.
    #[inline]
    pub fn may_hide(&self, depth: f64) -> bool {
        depth > self.nearest
    }

    /// Whether `depth` is beyond the horizon in every direction from `from` to `to`.
    #[inline]
    pub fn hides(&self, from: f64, to: f64, depth: f64) -> bool {
        for step in &self.steps[self.step_at(min(from, self.edge))..] {
            if step.depth >= depth {
                return false;
            }
            if step.end > to {
                break;
            }
        }
        true
    }

    #[inline]
    fn step_at(&self, bearing: f64) -> usize {
        self.steps.iter().filter(|step| step.end < bearing).count()
    }

    /// Brings the horizon in to `depth` between two directions.
    #[inline]
    pub fn close(&mut self, from: f64, to: f64, depth: f64) {
        let (mut from, to) = (max(from, -self.edge), min(to, self.edge));
        if from >= to {
            return;
        }
        self.nearest = min(self.nearest, depth);
        let mut index = self.step_at(from);
        while from < to {
            let Step { end, depth: old } = self.steps[index];
            if old > depth && end > from {
                let start =
                    index.checked_sub(1).map_or(-self.edge, |before| self.steps[before].end);
                if start < from {
                    self.steps.insert(index, Step { end: from, depth: old });
                    index += 1;
                }
                if index > 0 && self.steps[index - 1].depth == depth {
                    self.steps[index - 1].end = min(end, to);
                    if end <= to {
                        self.steps.remove(index);
                        index -= 1;
                    }
                } else if end <= to {
                    self.steps[index].depth = depth;
                } else {
                    self.steps.insert(index, Step { end: to, depth });
                }
            }
            (from, index) = (end, index + 1);
        }
    }
}
