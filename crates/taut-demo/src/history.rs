use std::collections::VecDeque;

/// The oldest steps are forgotten once all of them take more than this.
const MAX_BYTES: usize = 256 << 20;
const MAX_STEPS: usize = 200;

/// Undo and redo, by whole copies of a scene. A copy keeps its obstacles' ids, and so the names
/// and properties that they had in their file.
pub struct History<T> {
    past: VecDeque<T>,
    future: Vec<T>,
    bytes_of: fn(&T) -> usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Undo,
    Redo,
}

impl<T> History<T> {
    pub fn new(bytes_of: fn(&T) -> usize) -> Self {
        Self { past: VecDeque::new(), future: Vec::new(), bytes_of }
    }

    /// Keeps the scene as it was before a change.
    pub fn record(&mut self, scene: T) {
        self.future.clear();
        self.past.push_back(scene);
        let bytes = |past: &VecDeque<T>| past.iter().map(self.bytes_of).sum::<usize>();
        while self.past.len() > MAX_STEPS || (self.past.len() > 1 && bytes(&self.past) > MAX_BYTES)
        {
            self.past.pop_front();
        }
    }

    pub fn can_take(&self, step: Step) -> bool {
        if step == Step::Undo { !self.past.is_empty() } else { !self.future.is_empty() }
    }

    pub fn take(&mut self, step: Step, scene: &mut T) {
        let swap = |other| std::mem::replace(scene, other);
        match step {
            Step::Undo => self.future.extend(self.past.pop_back().map(swap)),
            Step::Redo => self.past.extend(self.future.pop().map(swap)),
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
