use taut::grid::{Agent, Cell, Grid, Moves, Query};
use taut::{Filter, Tags};
use taut_scenes::Rng;

use crate::{seeds, some_tags};

const SIZE: [usize; 2] = [21, 13];

fn cells() -> impl Iterator<Item = [usize; 2]> {
    (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| [x, y]))
}

fn some_cell(rng: &mut Rng) -> [usize; 2] {
    SIZE.map(|side| rng.below(side))
}

#[test]
fn a_view_is_the_grid_without_what_it_ignores_through_any_edits() {
    for seed in seeds(20) {
        let rng = &mut Rng::new(seed);
        let mut grid = Grid::from_fn(SIZE[0], SIZE[1], |_, _| rng.chance(0.35)).unwrap();
        let mut tags = vec![vec![Tags::new(); SIZE[0]]; SIZE[1]];
        let has_costs = seed % 2 == 0;
        let filters = [(); 3].map(|()| Filter::ignoring(some_tags(rng, 0.5)));
        let filters = filters.map(|it| if has_costs { it.cost("low", 0.5) } else { it });
        for turn in 0..60 {
            let first = some_cell(rng);
            let last =
                [0, 1].map(|axis| (first[axis] + rng.below(10 - 6 * axis)).min(SIZE[axis] - 1));
            match rng.below(3) {
                0 => grid.set_rect_blocked(first, last, rng.chance(0.5)).unwrap(),
                1 if has_costs => grid.set_rect_cost(first, last, 3.0).unwrap(),
                _ => {
                    let new = some_tags(rng, 0.3);
                    grid.set_rect_tags(last, first, new.clone()).unwrap();
                    tags[first[1]..=last[1]]
                        .iter_mut()
                        .for_each(|row| row[first[0]..=last[0]].fill(new.clone()));
                }
            }
            assert!(cells().all(|[x, y]| grid.tags([x, y]) == Ok(&tags[y][x])));
            let names: Tags = tags.iter().flatten().flat_map(Tags::iter).collect();
            assert!(grid.cell_tags().eq(names.iter()));

            let filter = &filters[rng.below(3)];
            let cost = |cell @ [x, y]: [usize; 2]| match (
                filter.ignores_tags(&tags[y][x]),
                grid.is_free(cell),
            ) {
                (true, true) => 1.0,
                (true, false) => grid.cost(cell).unwrap(),
                (false, true) if has_costs && tags[y][x].contains("low") => 0.5,
                (false, true) => grid.cost(cell).unwrap(),
                (false, false) => f64::INFINITY,
            };
            let fresh =
                Grid::from_costs(SIZE[0], SIZE[1], &Vec::from_iter(cells().map(cost))).unwrap();
            let view = grid.filtered(filter).unwrap();
            assert_eq!(view.to_string(), fresh.to_string(), "{seed} {turn}");
            assert_eq!(*view.filtered(filter).unwrap(), *view);

            let [from, to] = [(); 2].map(|()| Cell::from(some_cell(rng)));
            let query =
                Query::new(from, to).agent(Agent::new(Moves::ALL[rng.below(Moves::ALL.len())]));
            let answers = |grid: &Grid| {
                let line = grid.outlines().unwrap().path(from.center(), to.center());
                let costs =
                    [grid.find(query.clone()).map(|it| it.cost()), line.map(|it| it.length())];
                costs.map(|cost| cost.map(|cost| (cost * 1e8).round()))
            };
            assert_eq!(answers(&view), answers(&fresh), "{seed} {turn}");
        }
    }
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut grid = Grid::new(4, 2).unwrap();
    assert!(grid.set_rect_tags([0, 0], [4, 0], "door").is_err());
    for bad in [[3, 0, 2], [0, 0, 0], [u32::MAX; 3]] {
        assert!(grid.set_run_tags(&[[0, 0, 1], bad], &"door".into()).is_err());
    }
    assert_eq!(grid.cell_tags().count(), 0);
    let error = grid.filtered(&Filter::new().cost("mud", 0.0)).unwrap_err();
    assert!(error.to_string().contains("mud"), "{error}");
    grid.set_tags([1, 1], "door").unwrap();
    assert!(grid.to_world().unwrap_err().to_string().contains("tags"));
}
