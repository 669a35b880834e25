//! How tags look: each set of them has a colour, in the order of their names.

use std::collections::BTreeMap;

use taut::grid::{Cell, Grid};
use taut::{Tags, World};

use super::figure::Color;

/// Muted, so that paths stand out. They repeat if there are more sets.
const COLORS: [[u8; 3]; 6] = [
    [0x8e, 0x7c, 0xc3],
    [0x5f, 0xb0, 0xa0],
    [0xd9, 0x8a, 0x80],
    [0xd6, 0xb6, 0x56],
    [0x6f, 0xa8, 0xdc],
    [0xa2, 0xb8, 0x6c],
];
/// The opacity of a tagged cell that is free.
const FAINT: u8 = 0x50;

pub(super) struct TagColors<'a>(BTreeMap<Vec<&'a str>, [u8; 3]>);

impl<'a> TagColors<'a> {
    pub fn of_world(world: &'a World) -> Self {
        Self::of(world.ids().flat_map(|id| world.tags(id)))
    }

    fn of(sets: impl Iterator<Item = &'a Tags>) -> Self {
        let sets = sets.filter(|tags| !tags.is_empty()).map(|tags| (tags.iter().collect(), [0; 3]));
        let mut colors = BTreeMap::from_iter(sets);
        colors.values_mut().zip(COLORS.into_iter().cycle()).for_each(|(own, color)| *own = color);
        Self(colors)
    }

    /// `None` for no tags.
    pub fn get(&self, tags: &'a Tags) -> Option<Color> {
        let &[red, green, blue] = self.0.get(&Vec::from_iter(tags.iter()))?;
        Some([red, green, blue, 0xff])
    }
}

/// For each colour of tagged cells, the first and last cell of each run that has it.
pub(super) fn runs(grid: &Grid) -> BTreeMap<Color, Vec<[Cell; 2]>> {
    let (cells, mut runs) = (grid.tagged_cells(), BTreeMap::<_, Vec<[Cell; 2]>>::new());
    let colors = TagColors::of(cells.chunk_by(|a, b| a.1 == b.1).map(|run| run[0].1));
    for &(cell, tags) in &cells {
        let Some([red, green, blue, solid]) = colors.get(tags) else { continue };
        let opacity = if grid.is_free(cell) { FAINT } else { solid };
        let runs = runs.entry([red, green, blue, opacity]).or_default();
        match runs.last_mut().filter(|[_, last]| Cell::new(last.x + 1, last.y) == cell) {
            Some([_, last]) => *last = cell,
            None => runs.push([cell; 2]),
        }
    }
    runs
}
