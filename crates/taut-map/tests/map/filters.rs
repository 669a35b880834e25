use std::ops::ControlFlow;
use std::sync::Arc;

use taut::grid::Grid;
use taut::{Counters, Filter, Obstacle, Pose, Progress, Tags, World};
use taut_map::{Feature, Follower, Hexagons, Map, Part, Query, Scale, Travel};

/// Round the gate the way from 0,0 to 6,0 is 10 long.
fn gated() -> Map {
    let mut feature = Feature::default();
    feature.set_tags(&["red", "gate"].into());
    let shape = Obstacle::wall([[3.0, -4.0], [3.0, 4.0]]).unwrap();
    let mut map = Map::from(World::new());
    map.insert_all(vec![Part { shape, feature: Some(Arc::new(feature)) }]).unwrap();
    map
}

/// The length, and whether it took a search.
fn across(map: &Map, travel: Travel) -> (f64, bool) {
    let find = || map.router(travel).unwrap().find([0.0, 0.0], [6.0, 0.0]).unwrap().length();
    let (length, counters) = Counters::measure(find);
    (length, counters.expansions() > 0)
}

#[test]
fn a_prepared_map_uses_its_index_only_for_the_same_obstacles() {
    let mut map = gated();
    let post = map.insert(Obstacle::wall([[3.0, -9.0], [3.0, 2.25]]).unwrap()).unwrap();
    let prepare = |travel| {
        let work = map.router(travel).unwrap().preparation(None).unwrap();
        work.finish_with(|_| ControlFlow::Continue(())).unwrap()
    };
    let (plain, red) = (prepare(Travel::new()), prepare(Travel::new().ignore("red")));
    assert_eq!(across(&plain, Travel::new().ignore("blue")), (10.0, false));
    assert_eq!(across(&plain, Travel::new().ignore("red")), (7.5, true));
    assert_eq!(across(&red, Travel::new().ignore("gate")), (7.5, false));
    assert_eq!(across(&red, Travel::new()), (10.0, true));
    assert_eq!(across(&red, Travel::new().ignore("red").ignore_id(post)).0, 6.0);
    assert!(red.is_prepared_from(&map));
    map.set_tags(post, "red").unwrap();
    assert!(!red.is_prepared_from(&map));
}

#[test]
fn a_search_on_a_grid_notices_that_its_door_has_lost_the_tag() {
    let mut map = Map::from(Grid::from_text(".#.").unwrap());
    map.set_rect_tags([1, 0].into(), [1, 0].into(), "door".into()).unwrap();
    let query = Query::new([0.0, 0.0], [2.0, 0.0]).travel(Travel::new().ignore("door"));
    let mut search = map.search(&query).unwrap();
    assert!(matches!(search.advance(&map, 99), Ok(Progress::Done(Ok(_)))));
    map.set_rect_tags([1, 0].into(), [1, 0].into(), Tags::new()).unwrap();
    assert!(matches!(search.advance(&map, 99), Ok(Progress::Outdated(_))));
}

#[test]
fn hexagons_and_water_are_filtered_too() {
    let hexagons = Hexagons { side: 0.5, tip: 0.25, is_transposed: false };
    let scale = Scale::new(1.0, Pose::IDENTITY).unwrap().with_hexagons(hexagons).unwrap();
    let mut map = Map::scaled(Grid::from_text(".#.#.").unwrap(), scale);
    map.mark_water(|x, _| x == 3).unwrap();
    let reaches = |map: &Map, tag: &str, x: f64| {
        let router = map.router(Travel::new().radius(0.1).ignore(tag)).unwrap();
        router.find([0.5, 0.5], [x, 0.5]).is_ok()
    };
    map.set_rect_tags([1, 0].into(), [1, 0].into(), "door".into()).unwrap();
    assert_eq!([reaches(&map, "", 2.5), reaches(&map, "door", 2.5)], [false, true]);
    assert!(!reaches(&map, "door", 4.5));
    map.set_rect_tags([3, 0].into(), [3, 0].into(), "door".into()).unwrap();
    assert!(reaches(&map, "door", 4.5));
}

#[test]
fn a_follower_carries_its_own_body_through_its_own_gate() {
    let mut map = gated();
    let body = map.insert(Obstacle::circle([0.0, 0.0], 0.5).unwrap()).unwrap();
    let travel = Travel::new().radius(0.5).ignore("red").ignore_id(body);
    let (mut follower, mut position) = (Follower::new([6.0, 0.0], travel), [0.0, 0.0].into());
    for _ in 0..6 {
        position = follower.step(&map, position, 1.0).unwrap();
        map.set_pose(body, Pose::new(position, 0.0)).unwrap();
    }
    assert!(taut::Point::distance(position, [6.0, 0.0]) < 1e-9, "{position}");
}

#[test]
fn a_note_lists_few_of_very_many_tags() {
    let mut map = gated();
    let id = map.plane().unwrap().ids().next().unwrap();
    assert_eq!(map.note_on_unknown_tags(&Filter::new().ignore("red").ignore_id(7)), None);
    map.set_tags(id, Tags::from_iter((100..200).map(|number| number.to_string()))).unwrap();
    let note = map.note_on_unknown_tags(&Filter::new().ignore("red").cost("mud", 2.0)).unwrap();
    assert!(
        note.starts_with(r#"nothing has the tags "mud", "red"; the map has "100", "#),
        "{note}"
    );
    assert!(note.ends_with(r#""119" and 80 more"#), "{note}");
}
