use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::graph::{Entry, Graph};
use super::link::{Link, LinkId};
use crate::world::next_revision;
use crate::{Error, ObstacleId};

/// Links by id, in the order in which they were added. A clone shares them until either is edited.
#[derive(Clone, Debug, Default)]
pub struct Links {
    entries: Arc<Vec<Entry>>,
    /// The first search after an edit makes it.
    graph: OnceLock<Arc<Graph>>,
    revision: u64,
}

impl Links {
    /// A link is taken only if it saves more than this share of the cost, which rounding could not.
    pub(super) const TIE: f64 = 1e-12;

    /// Adds a link whose ends are `distance` apart, which is its cost unless it has another.
    pub fn insert(&mut self, link: Link, distance: f64) -> Result<LinkId, Error> {
        let cost = link.checked_cost(distance)?;
        ObstacleId::start_count();
        let id = LinkId::from_bits(ObstacleId::next().to_bits());
        self.edited().push(Entry { id, link, cost });
        Ok(id)
    }

    /// Takes a link out, if it is there.
    pub fn remove(&mut self, id: LinkId) -> Option<Link> {
        let index = self.entries.iter().position(|entry| entry.id == id)?;
        Some(self.edited().remove(index).link)
    }

    /// Takes out every link that does not pass a test.
    pub fn retain(&mut self, mut keep: impl FnMut(&Link) -> bool) {
        self.edited().retain(|entry| keep(&entry.link));
    }

    /// Gives the links, in order, the ids that they had when they were stored.
    pub fn restore_ids(&mut self, ids: &[LinkId]) -> Result<(), Error> {
        if ids.len() != self.len() || HashSet::<_>::from_iter(ids).len() != ids.len() {
            return Err(Error::invalid("the links do not have one id each"));
        }
        self.edited().iter_mut().zip(ids).for_each(|(entry, id)| entry.id = *id);
        Ok(())
    }

    /// The link with an id, if it is there.
    pub fn get(&self, id: LinkId) -> Option<&Link> {
        self.iter().find_map(|(own, link)| (own == id).then_some(link))
    }

    /// Every link, after its id.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (LinkId, &Link)> {
        self.entries.iter().map(|entry| (entry.id, &entry.link))
    }

    /// The number of links.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// A number that grows with every edit, from the same count as a world's.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Roughly the bytes that they take.
    pub fn memory_usage(&self) -> usize {
        // The graph has a copy at each end.
        3 * self.entries.capacity() * size_of::<Entry>()
    }

    pub(super) fn graph(&self) -> &Arc<Graph> {
        self.graph.get_or_init(|| Arc::new(Graph::new(&self.entries)))
    }

    fn edited(&mut self) -> &mut Vec<Entry> {
        (self.graph, self.revision) = (OnceLock::new(), next_revision());
        Arc::make_mut(&mut self.entries)
    }
}
