//! Ways to build a grid, and what bad input is told.

use std::fmt::Debug;

use taut::Error;
use taut::grid::{Agent, Grid, MAX_SIDE, Moves, Query};

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T, Error>, cause: &str) {
    match result {
        Err(Error::InvalidInput(input)) => assert!(input.to_string().contains(cause), "{input}"),
        other => panic!("{other:?} does not name {cause:?}"),
    }
}

#[test]
fn every_constructor_gives_the_same_grid() {
    let grid = Grid::from_text("\n  .#.\r\n  ..#\n\n").unwrap();
    let blocked = [false, true, false, false, false, true];
    let costs = blocked.map(|blocked| if blocked { f64::INFINITY } else { 1.0 });
    assert_eq!(grid, Grid::from_fn(3, 2, |x, y| x == y + 1).unwrap());
    assert_eq!(grid, Grid::from_blocked(3, 2, &blocked).unwrap());
    assert_eq!(grid, Grid::from_costs(3, 2, &costs).unwrap());
    assert_ne!(grid, Grid::new(3, 2).unwrap());
    assert_eq!(grid.to_string(), ".#.\n..#\n");
}

#[test]
fn a_blocked_cell_keeps_its_cost_but_does_not_count() {
    let mut grid = Grid::from_costs(2, 1, &[1.0, 4.0]).unwrap();
    grid.set_blocked([1, 0], true).unwrap();
    assert!(!grid.has_costs());
    grid.set_blocked([1, 0], false).unwrap();
    assert_eq!((grid.has_costs(), grid.cost([1, 0])), (true, Ok(4.0)));
}

#[test]
fn rules_parse_from_their_names() {
    for moves in Moves::ALL {
        assert_eq!(moves.to_string().parse(), Ok(*moves));
    }
    assert_refused("six".parse::<Moves>(), "four, eight, eight-cut, eight-squeeze");
}

#[test]
fn a_bad_grid_is_refused() {
    assert_refused(Grid::new(0, 5), "0 × 5");
    assert_refused(Grid::new(1, MAX_SIDE + 1), "1 to 32768");
    assert_refused(Grid::from_blocked(usize::MAX, usize::MAX, &[]), "1 to 32768");
    assert_refused(Grid::from_blocked(2, 2, &[true]), "4 cells, but 1");
    assert_refused(Grid::from_costs(2, 1, &[1.0, f64::NEG_INFINITY]), "(1, 0) is -inf");
    assert_refused(Grid::from_text(""), "0 × 0");
    assert_refused(Grid::from_text("\n...\n.."), "line 3: row 1 has 2 cells, but row 0 has 3");
    assert_refused(Grid::from_text("..\n.é"), "(1, 1) is 'é'");
}

#[test]
fn a_bad_edit_changes_nothing() {
    let mut grid = Grid::new(4, 4).unwrap();
    assert_refused(grid.set_blocked([4, 0], true), "(4, 0), outside the grid of 4 × 4");
    assert_refused(grid.set_blocked([1_usize << 31, 0], true), "outside");
    assert_refused(grid.set_rect_blocked([0, 0], [2, -1], true), "second corner is (2, -1)");
    assert_refused(grid.set_rect_cost([9, 0], [1, 1], 2.0), "first corner");
    for cost in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_refused(grid.set_cost([1, 2], cost), "cost of cell (1, 2)");
    }
    assert_eq!(grid, Grid::new(4, 4).unwrap());
}

#[test]
fn a_bad_question_is_refused() {
    let grid = Grid::new(4, 4).unwrap();
    let query = Query::new([0, 0], [1, 1]);
    assert_refused(grid.path([i32::MIN, 0], [0, 0]), "the start");
    assert_refused(grid.path([0, 0], [0, i32::MAX]), "the goal");
    assert_refused(grid.find(Query::to_any([0, 0], [[1, 1], [4, 4]])), "goal 1 is (4, 4)");
    assert_refused(grid.find(Query::to_any([0, 0], [[0, 0]; 0])), "no goal");
    assert_refused(grid.search(query.clone().size(0)), "size is 0");
    assert_refused(grid.find(query.clone().size(usize::MAX)), "size");
    assert_refused(grid.find(query.clone().max_length(f64::NAN)), "limit");
    assert_refused(grid.paths([0, 0], [[0, 4]], Moves::Four), "goal 0");
    assert_refused(grid.matrix([[0, 0], [-1, 0]], Moves::Four), "cell 1");
    assert_refused(grid.field([0, 0], Agent::default().size(0)), "size");
    assert_refused(grid.field_within([0, 0], -1.0, Moves::Four), "limit");
    assert_refused(grid.field([0, 0], Moves::Four).unwrap().distance([0, -1]), "outside");
    assert_eq!(grid.find(query.size(MAX_SIDE).nearest(true)), Err(Error::StartBlocked));
    assert!(!grid.is_free([-1, 0]) && !grid.fits([0, 0], usize::MAX) && grid.fits([0, 0], 4));
}

#[test]
fn costs_that_add_up_past_the_largest_number_are_refused() {
    let grid = Grid::from_costs(3, 1, &[f64::MAX; 3]).unwrap();
    assert_eq!(grid.path([0, 0], [1, 0]).unwrap().cost(), f64::MAX);
    assert_refused(grid.path([0, 0], [2, 0]), "scale them down");
    assert_refused(grid.matrix([[0, 0], [2, 0]], Moves::Four), "scale them down");
}

#[test]
fn hexagons_take_an_agent_of_one_cell_and_a_sound_row_step() {
    let (grid, hex) = (Grid::new(4, 4).unwrap(), taut::grid::Agent::new(Moves::Hex));
    assert_refused(grid.field([0, 0], hex.size(2)), "on hexagons it must be 1");
    assert_refused(grid.field([0, 0], hex.row_step(0.5)), "above 0.5");
    assert_refused(grid.field([0, 0], hex.row_step(f64::NAN)), "above 0.5");
    assert_refused(
        grid.field([0, 0], taut::grid::Agent::default().row_step(2.0)),
        "only on hexagons",
    );
}
