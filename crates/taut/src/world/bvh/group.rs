use super::build::Entry;
use super::oriented_box::LONG_OUTLINE;
use super::{Bvh, CORNERS, Chain, ChildRef, Kind, POINTS};
use crate::geometry::{max, tolerance};
use crate::shared::Shared;
use crate::{Bounds, MAX_COORDINATE, Obstacle, Point, Pose, Shape};

/// The owner of the boundary's chains.
pub(crate) const BOUNDARY: u32 = u32::MAX;

/// A set of obstacles as they stand, cut into chains, under a tree of boxes.
#[derive(Clone, Debug, Default)]
pub(crate) struct ObstacleIndex {
    pub tree: Shared<Bvh>,
    pub chains: Shared<Vec<Chain>>,
    spare_chains: Vec<usize>,
    /// Scratch memory for one outline, and for the chains of one obstacle.
    outline: Vec<Point>,
    entries: Vec<Entry>,
}

impl ObstacleIndex {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tree.members() == 0
    }

    pub fn chain_count(&self) -> usize {
        self.chains.len() - self.spare_chains.len()
    }

    pub fn heap_bytes(&self) -> usize {
        self.tree.heap_bytes()
            + self.chains.capacity() * size_of::<Chain>()
            + self.spare_chains.capacity() * size_of::<usize>()
            + self.outline.capacity() * size_of::<Point>()
            + self.entries.capacity() * size_of::<Entry>()
    }

    /// Visits each chain whose box meets `area`.
    #[inline(always)]
    pub fn for_each_in(&self, area: Bounds, mut visit: impl FnMut(&Chain)) {
        let test = |bounds: Bounds| bounds.intersects(area);
        self.tree.for_each(self.tree.root(), test, |chain| visit(&self.chains[chain]));
    }

    /// The vertices that follow a corner along its outline, one way or the other, until that ends or
    /// is back at the corner. A [copy](Self::insert_copy) ends with the corner's chain.
    #[inline]
    pub fn outline_from(
        &self,
        chain: usize,
        corner: usize,
        is_forward: bool,
    ) -> impl Iterator<Item = Point> {
        let (mut chain, mut corner) = (&self.chains[chain], corner);
        let (start, step) = (chain.corner(corner), if is_forward { 1 } else { -1 });
        std::iter::from_fn(move || {
            corner = corner.wrapping_add_signed(step);
            if corner >= chain.len.into() {
                chain = self.chains.get(chain.neighbours[usize::from(is_forward)] as usize)?;
                corner = if is_forward { 0 } else { usize::from(chain.len) - 1 };
            }
            Some(chain.corner(corner)).filter(|&vertex| vertex != start)
        })
    }

    pub fn insert(&mut self, obstacle: &Obstacle, pose: Pose, owner: u32) -> ChildRef {
        let (bounds, member) = self.cut_up(obstacle, pose, owner);
        self.tree.insert(bounds, member);
        member
    }

    /// Inserts obstacles where their own vertices put them, and returns their members in order.
    pub fn insert_all<'a>(
        &mut self,
        obstacles: impl Iterator<Item = (&'a Obstacle, u32)> + Clone,
    ) -> Vec<ChildRef> {
        let chains = obstacles.clone().map(|(obstacle, _)| chain_count(obstacle));
        let (chains, nodes) = chains.fold((0, 0), |sum, n| (sum.0 + n, sum.1 + (n + 1) / 3));
        self.chains.reserve(chains);
        self.tree.nodes.reserve(nodes + obstacles.size_hint().0 / 2);
        let entries: Vec<Entry> = obstacles
            .map(|(obstacle, owner)| self.cut_up(obstacle, Pose::IDENTITY, owner))
            .collect();
        let members = entries.iter().map(|entry| entry.1).collect();
        self.tree.insert_all(entries);
        members
    }

    /// Inserts a copy of a member of another index.
    pub fn insert_copy(&mut self, other: &Self, member: ChildRef) {
        self.entries.clear();
        let copy = |index: usize| {
            let chain = &other.chains[index];
            let points = std::array::from_fn(|index| chain.point(index));
            self.store(Chain::new(
                &points,
                chain.len.into(),
                chain.kind,
                chain.radius,
                chain.owner,
            ));
        };
        other.tree.for_each(member, |_| true, copy);
        let (bounds, member) = self.bundle();
        self.tree.insert(bounds, member);
    }

    /// The index without some members, to read and never to edit. Its chains keep their numbers.
    pub fn without(&self, members: &[ChildRef]) -> Self {
        let (tree, chains) = (Bvh::without(&self.tree, members).into(), self.chains.clone());
        Self { tree, chains, spare_chains: Vec::new(), outline: Vec::new(), entries: Vec::new() }
    }

    pub fn owner_of(&self, member: ChildRef) -> u32 {
        self.chains[self.tree.first_item(member)].owner
    }

    /// Inserts lines, each closed or not, as walls of the boundary. `None` if there are none.
    pub fn insert_outline<'a>(
        &mut self,
        lines: impl Iterator<Item = (&'a [Point], bool)>,
    ) -> Option<ChildRef> {
        self.entries.clear();
        lines.for_each(|(line, closed)| {
            self.add(line, (Kind::Wall, closed), Pose::IDENTITY, BOUNDARY)
        });

        let (bounds, member) = (!self.entries.is_empty()).then(|| self.bundle())?;
        self.entries = Vec::new();
        self.tree.insert(bounds, member);
        Some(member)
    }

    /// Removes an obstacle, and reports the index of each of its chains.
    pub fn remove(&mut self, member: ChildRef, mut removed: impl FnMut(usize)) {
        self.tree.remove(member, |chain| {
            self.spare_chains.push(chain);
            removed(chain);
        });
    }

    fn cut_up(&mut self, obstacle: &Obstacle, pose: Pose, owner: u32) -> Entry {
        self.entries.clear();
        match obstacle.shape() {
            Shape::Polygon(rings) => {
                rings.for_each(|ring| self.add(ring, (Kind::Ring, true), pose, owner))
            }
            Shape::Wall(points) => self.add(points, (Kind::Wall, false), pose, owner),
            Shape::Circle { center, radius } => {
                self.store(Chain::new(
                    &[pose.apply(center); POINTS],
                    1,
                    Kind::Circle,
                    radius,
                    owner,
                ));
            }
        }
        self.bundle()
    }

    #[inline]
    fn bundle(&mut self) -> Entry {
        // Oriented boxes do not repay their making for a cloud of points, such as a scan.
        let is_point = |entry: &Entry| self.chains[entry.1.index()].kind == Kind::Circle;
        if self.entries.len() < LONG_OUTLINE || self.entries.iter().all(is_point) {
            return self.tree.bundle(&mut self.entries);
        }
        let mut has_comb = false;
        for (_, item) in &self.entries {
            has_comb |= self.chains[item.index()].find_grain();
        }
        if has_comb {
            self.tree.tie_overlapping(&mut self.entries);
        }
        let (bounds, member) = self.tree.bundle(&mut self.entries);
        self.tree.add_oriented_boxes(member, &self.chains);
        (bounds, member)
    }

    fn add(&mut self, vertices: &[Point], (kind, closed): (Kind, bool), pose: Pose, owner: u32) {
        let mut outline = std::mem::take(&mut self.outline);
        outline.clear();
        outline.push(Point::default());
        match pose == Pose::IDENTITY {
            true => outline.extend_from_slice(vertices),
            false => outline.extend(vertices.iter().map(|vertex| pose.apply(vertex))),
        }
        let corners = frame(&mut outline, closed);
        let kind = if corners == 1 { Kind::Circle } else { kind };
        let turns = outline[..corners + 2].array_windows().map(|&[a, b, c]| (b - a).cross(c - b));
        let (left, right) = turns.fold((false, false), |(left, right), turn| {
            (left | (turn > 0.0), right | (turn < 0.0))
        });
        let start = self.entries.len();
        for (first, points) in outline.array_windows().enumerate().take(corners).step_by(CORNERS) {
            let (mut chain, bounds) =
                Chain::new(points, CORNERS.min(corners - first), kind, 0.0, owner);
            chain.may_have_pockets = if closed { left && right } else { left || right };
            self.store((chain, bounds));
        }
        let indices = self.entries[start..].iter().map(|entry| entry.1.index());
        let next = indices.clone().skip(1).chain(indices.clone().take(closed.into()));
        for (before, after) in indices.zip(next) {
            self.chains[before].neighbours[1] = after as u32;
            self.chains[after].neighbours[0] = before as u32;
        }
        self.outline = outline;
    }

    #[inline]
    fn store(&mut self, (chain, bounds): (Chain, Bounds)) {
        let chains = &mut *self.chains;
        let index = self.spare_chains.pop().unwrap_or(chains.len());
        match chains.get_mut(index) {
            Some(spare) => *spare = chain,
            None => chains.push(chain),
        }
        self.entries.push((bounds, ChildRef::item(index)));
    }
}

fn chain_count(obstacle: &Obstacle) -> usize {
    match obstacle.shape() {
        Shape::Polygon(rings) => rings.map(|ring| ring.len().div_ceil(CORNERS)).sum(),
        _ => obstacle.vertex_count().div_ceil(CORNERS),
    }
}

/// Takes a spare point and an outline's vertices. Puts the first one's other neighbour before them,
/// and the last one's after, as often as it takes to fill a chain. Returns the number of corners.
///
/// A vertex that touches the one before it is left out, as its edge would have no direction.
#[inline]
fn frame(outline: &mut Vec<Point>, closed: bool) -> usize {
    let touch =
        |a: Point, b: Point| (a - b).magnitude() <= tolerance(max(a.magnitude(), b.magnitude()));
    // Few outlines have an edge that is anywhere near that short, and this vectorises.
    let is_short = |a: f64, b: f64| (a - b).abs() <= tolerance(MAX_COORDINATE);
    let pairs = outline[1..].iter().zip(&outline[2..]);
    if pairs.fold(false, |any, (a, b)| any | is_short(a.x, b.x) & is_short(a.y, b.y)) {
        outline.remove(0);
        outline.dedup_by(|point, last| touch(*last, *point));
        outline.insert(0, Point::default());
    }
    while closed && outline.len() > 2 && touch(outline[1], outline[outline.len() - 1]) {
        outline.pop();
    }
    let last = outline.len() - 1;
    let (before, after) = if closed { (last, 1) } else { (last.min(2), (last - 1).max(1)) };
    outline[0] = outline[before];
    outline.extend([outline[after]; CORNERS]);
    last
}
