use crate::world::barrier::Memory;
use crate::world::search::{Context, GoalSearch};
use crate::{Path, Query};

/// What each part of a query that may move its ends works with. Their `run` methods give `None` when they are told
/// to stop, and go on from there when they are called again.
pub(super) struct Runner<'a, 'scene> {
    pub context: &'a mut Context<'scene>,
    pub search: &'a mut GoalSearch,
    pub memory: Memory<'a>,
    pub stop: &'a mut dyn FnMut() -> bool,
    pub query: &'a Query,
}

impl Runner<'_, '_> {
    /// Runs the search that has been started. The inner `None` is for no path.
    pub fn finish_search(&mut self) -> Option<Option<Path>> {
        self.search.run(self.context, self.memory, &mut *self.stop).map(Result::ok)
    }

    /// Ends a step.
    pub fn pause(&mut self) -> Option<()> {
        (!(self.stop)()).then_some(())
    }
}
