use std::collections::VecDeque;

/// The oldest steps are forgotten once all of them take more than this.
const MAX_BYTES: usize = 256 << 20;
const MAX_STEPS: usize = 200;

/// Undo and redo, by whole copies of a scene. A copy keeps its obstacles' ids, and so the names
/// and properties that they had in their file.
pub struct History<T> {
    /// Each scene with the bytes that it takes.
    past: VecDeque<(T, usize)>,
    future: Vec<T>,
    bytes_of: fn(&T) -> usize,
    revision: u64,
    /// Whether the last step is a drag of a slider that is still going on.
    is_adjusting: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Undo,
    Redo,
}

impl<T: Clone> History<T> {
    pub fn new(bytes_of: fn(&T) -> usize) -> Self {
        let (past, future) = Default::default();
        Self { past, future, bytes_of, revision: 0, is_adjusting: false }
    }

    /// Keeps the scene as it was before a change.
    pub fn record(&mut self, scene: T) {
        self.future.clear();
        self.push(scene);
        let bytes = |past: &VecDeque<(T, usize)>| past.iter().map(|it| it.1).sum::<usize>();
        while self.past.len() > MAX_STEPS || (self.past.len() > 1 && bytes(&self.past) > MAX_BYTES)
        {
            self.past.pop_front();
        }
    }

    fn push(&mut self, scene: T) {
        let bytes = (self.bytes_of)(&scene);
        self.past.push_back((scene, bytes));
        self.revision += 1;
    }

    /// Call this in each frame, before the controls' changes are applied. A whole drag is one step.
    pub fn adjust(&mut self, scene: &T, is_changing: bool, is_dragging: bool) {
        if is_changing && !self.is_adjusting {
            self.record(scene.clone());
        }
        self.is_adjusting = (self.is_adjusting || is_changing) && is_dragging;
    }

    /// How many steps have been recorded, undone and redone.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn can_take(&self, step: Step) -> bool {
        if step == Step::Undo { !self.past.is_empty() } else { !self.future.is_empty() }
    }

    pub fn take(&mut self, step: Step, scene: &mut T) {
        if step == Step::Redo {
            let Some(next) = self.future.pop() else { return };
            self.push(std::mem::replace(scene, next));
        } else if let Some((last, _)) = self.past.pop_back() {
            self.future.push(std::mem::replace(scene, last));
            self.revision += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_scenes_push_out_old_ones_but_the_last_can_always_be_undone() {
        let mut history = History::new(|bytes: &usize| *bytes);
        [1, 2, MAX_BYTES + 1].into_iter().for_each(|scene| history.record(scene));
        let mut scene = 0;
        history.take(Step::Undo, &mut scene);
        assert_eq!(scene, MAX_BYTES + 1);
        assert!(!history.can_take(Step::Undo));
    }
}
