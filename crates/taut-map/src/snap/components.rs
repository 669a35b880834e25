//! What searches have shown about which places can reach which.

use std::collections::HashMap;

use taut::Sort;

/// Where a place lies. All places of one site can reach each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Site {
    /// A piece of a floor's free outline.
    Piece(usize),
    /// One point or cell, by the bits of its coordinates.
    Point([u64; 2]),
}

/// Sites, merged into strongly connected components by union-find.
#[derive(Clone, Debug, Default)]
pub(super) struct Components {
    nodes: HashMap<(i32, Site), usize>,
    parents: Vec<usize>,
    sizes: Vec<usize>,
    /// Whether a route leads from one component to another, by their roots when that was found out.
    reaches: HashMap<[usize; 2], bool>,
}

impl Components {
    pub fn node(&mut self, floor: i32, site: Site) -> usize {
        *self.nodes.entry((floor, site)).or_insert_with(|| {
            self.parents.push(self.parents.len());
            self.sizes.push(1);
            self.parents.len() - 1
        })
    }

    /// The node that stands for a node's component.
    pub fn root(&self, mut node: usize) -> usize {
        while self.parents[node] != node {
            node = self.parents[node];
        }
        node
    }

    pub fn merge(&mut self, nodes: [usize; 2]) {
        let mut roots = nodes.map(|node| self.root(node));
        roots.order_by_key(|root| self.sizes[*root]);
        let [smaller, larger] = roots;
        if smaller != larger {
            self.parents[smaller] = larger;
            self.sizes[larger] += self.sizes[smaller];
        }
    }

    /// Whether a route leads from one node to another, if that is known.
    pub fn reaches(&self, nodes: [usize; 2]) -> Option<bool> {
        let roots = nodes.map(|node| self.root(node));
        if roots[0] == roots[1] { Some(true) } else { self.reaches.get(&roots).copied() }
    }

    pub fn set_reaches(&mut self, nodes: [usize; 2], reaches: bool) {
        self.reaches.insert(nodes.map(|node| self.root(node)), reaches);
    }
}
