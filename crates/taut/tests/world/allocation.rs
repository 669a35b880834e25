//! A query allocates little beyond its result.

use taut::{Obstacle, Query, World};

#[test]
fn a_repeated_query_allocates_only_its_path() {
    let polygons = taut_scenes::convex_polygons(100, 1).into_iter().map(Obstacle::polygon);
    let mut world: World = polygons.map(Result::unwrap).collect();
    let bounds = world.bounds().unwrap().grown(100.0);
    for limit in [usize::MAX, 0] {
        world.set_cache_limit(limit);
        for radius in [0.0, 60.0] {
            let find = || world.find(Query::new(bounds.min, bounds.max).radius(radius)).unwrap();
            for _ in 0..3 {
                assert!(find().pieces().len() > 5);
            }
            let count = allocation_counter::measure(|| drop(find())).count_total;
            assert!(count <= 4, "{count} allocations with radius {radius} and cache limit {limit}");
        }
    }
}
