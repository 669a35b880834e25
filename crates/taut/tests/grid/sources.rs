//! Fields from many goals, against Dijkstra's algorithm from each.

use taut::Error;
use taut::grid::{Cell, Grid, MAX_SIDE, Moves};

use crate::model::{Walker, assert_close, for_models, pick};

#[test]
fn each_cell_leads_to_its_nearest_goal_within_the_budget() {
    for_models(80, |model, rng| {
        let (walker, own_costs) = (Walker::random(rng), pick(rng, &[0.0, 1.0]));
        let mut goals = Vec::from_iter((0..pick(rng, &[1, 2, 5])).map(|_| {
            (model.likely_place(rng, walker), own_costs * pick(rng, &[0.0, 0.3, 4.0, 50.0]))
        }));
        goals.push((goals[0].0, own_costs));
        let budget = pick(rng, &[0.0, 7.31, 33.33, f64::INFINITY]);
        let field = model.grid.field_to_any_until(goals.clone(), budget, walker, || false);
        if !goals.iter().any(|goal| model.fits(goal.0, walker)) {
            return assert_eq!(field.err(), Some(Error::GoalBlocked));
        }
        let field = field.unwrap();
        let each = Vec::from_iter(goals.iter().map(|goal| model.distances(&[goal.0], walker)));
        let by = |goal: usize, cell: Cell| goals[goal].1 + each[goal][model.index(cell)];
        let mut reached = Vec::new();
        for cell in model.cells() {
            let least = (0..goals.len()).map(|goal| by(goal, cell)).fold(f64::INFINITY, f64::min);
            if least > budget || least.is_infinite() {
                assert!(field.distance(cell).is_err() && field.goal_index(cell).is_err());
                continue;
            }
            reached.push(cell);
            let nearest = field.goal_index(cell).unwrap();
            assert_close(field.distance(cell).unwrap(), least);
            assert_close(by(nearest, cell), least);
            if rng.chance(0.02) {
                let path = field.path(cell).unwrap();
                model.check_steps(&path, walker);
                assert_eq!((path.end(), path.goal_index()), (goals[nearest].0, nearest));
            }
        }
        assert_eq!(Vec::from_iter(field.cells().map(|(cell, _)| cell)), reached);
    });
}

#[test]
fn goals_far_apart_take_the_memory_of_the_area_reached() {
    let grid = Grid::new(MAX_SIDE, 600).unwrap();
    let goals = (0..=14).flat_map(|power| [8, 520].map(|y| [8 + (1 << power), y]));
    let field = grid.field_to_any(goals, 2.0, Moves::Four).unwrap();
    assert_eq!(field.goal_index([8 + (1 << 14), 522]), Ok(29));
    assert!(field.memory_usage() < 400_000, "{}", field.memory_usage());
}

#[test]
fn bad_goals_are_named() {
    let grid = Grid::new(4, 4).unwrap();
    let error = |goals: &[([i32; 2], f64)]| {
        let field = grid.field_to_any_until(goals.to_vec(), 9.0, Moves::Four, || false);
        field.unwrap_err().to_string()
    };
    assert!(error(&[]).contains("no goal"));
    assert!(error(&[([0, 0], 0.0), ([4, 0], 0.0)]).contains("goal 1 is (4, 0), outside"));
    for cost in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(error(&[([0, 0], 0.0), ([1, 0], cost)]).contains("the cost of goal 1"));
    }
}
