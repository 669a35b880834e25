//! The ends of all links, by floor.

use std::collections::BTreeMap;

use super::link::{Link, LinkId};
use crate::Position;

/// A link in a set.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry {
    pub id: LinkId,
    pub link: Link,
    pub cost: f64,
}

/// One end of a link.
#[derive(Clone, Debug)]
pub(super) struct End {
    pub position: Position,
    pub entry: Entry,
    /// Whether the link can be taken from here.
    pub is_entrance: bool,
    pub twin: EndId,
}

/// Names an end by its floor, and its place among that floor's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct EndId {
    pub floor: i32,
    pub index: usize,
}

/// Each floor's ends, in the order in which their links were added.
#[derive(Debug, Default)]
pub(super) struct Graph(BTreeMap<i32, Vec<End>>);

impl Graph {
    pub fn new(entries: &[Entry]) -> Self {
        let mut graph = Self::default();
        for entry in entries {
            let [first, second] = entry.link.floors();
            let start = EndId { floor: first, index: graph.ends(first).len() };
            let index = graph.ends(second).len() + usize::from(first == second);
            let end = EndId { floor: second, index };
            let sides = [(first, true, end), (second, !entry.link.is_one_way(), start)];
            for ((floor, is_entrance, twin), point) in sides.into_iter().zip(entry.link.ends()) {
                let end = End { position: point.into(), entry: entry.clone(), is_entrance, twin };
                graph.0.entry(floor).or_default().push(end);
            }
        }
        graph
    }

    pub fn ends(&self, floor: i32) -> &[End] {
        self.0.get(&floor).map_or(&[], Vec::as_slice)
    }

    pub fn end(&self, id: EndId) -> &End {
        &self.ends(id.floor)[id.index]
    }
}
