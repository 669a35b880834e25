//! What grids and searches allocate.

use allocation_counter::measure;
use taut::grid::{Algorithm, Grid, Moves, Query};

#[test]
fn a_grid_holds_under_a_byte_a_cell_and_says_how_much() {
    for side in [100, 1000] {
        let mut grid = None;
        let held = measure(|| grid = Grid::new(side, side).ok()).bytes_current as usize;
        let mut grid = grid.unwrap();
        assert!(held <= side * side);
        assert!(grid.memory_usage().abs_diff(held) < 300);

        for x in (10..side).step_by(10) {
            grid.set_rect_blocked([x, 0], [x, side - 1], true).unwrap();
            assert!(grid.path([x - 1, 0], [side - 1, 0]).is_err());
        }
        assert!(grid.memory_usage() + grid.cache_usage() <= side * side + 4096);
    }
}

#[test]
fn short_queries_need_no_more_on_a_large_open_map() {
    let peak_bytes = |side: usize| {
        let mut grid = Grid::new(side, side).unwrap();
        let middle = side / 2;
        grid.set_rect_blocked([middle, middle - 3], [middle, middle + 3], true).unwrap();
        let query = Query::new([middle - 4, middle], [middle + 4, middle]);
        let ask = move || {
            for algorithm in [Algorithm::Fastest, Algorithm::AStar] {
                grid.find(query.clone().algorithm(algorithm)).unwrap();
            }
            grid.field_within([middle + 1, middle], 8.0, Moves::Eight).unwrap();
        };
        std::thread::spawn(move || measure(ask).bytes_max).join().unwrap()
    };
    assert_eq!(peak_bytes(4096), peak_bytes(256));
}

#[test]
fn a_repeated_query_allocates_little_beyond_its_path() {
    let walls = taut_scenes::random_walls(200, 200, 0.2, 1);
    let grid = Grid::from_blocked(200, 200, &walls.blocked).unwrap();
    let ask = || _ = grid.find(Query::new([3, 3], [190, 180]).nearest(true)).unwrap();
    ask();
    ask();
    assert!(measure(ask).bytes_total < 10_000);
}

#[test]
fn an_edit_during_a_search_copies_a_small_part_of_the_grid() {
    let mut grid = Grid::new(2048, 2048).unwrap();
    let _search = grid.search(Query::new([0, 0], [2000, 2000])).unwrap();
    let copied = measure(|| grid.set_blocked([1000, 1000], true).unwrap()).bytes_total;
    assert!((copied as usize) < grid.memory_usage() / 20);
}
