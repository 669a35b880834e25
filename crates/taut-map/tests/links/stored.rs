//! Scene files and serde.

use taut::Location;
use taut_map::{Map, Query, Route};

use crate::reference::{Case, seeds};

#[test]
fn a_stored_map_has_the_same_routes_and_ids() {
    for seed in seeds(12) {
        let mut case = Case::new(seed, 6);
        let copy: Map = serde_json::from_str(&serde_json::to_string(&case.map).unwrap()).unwrap();
        assert_eq!(copy.to_scene(), case.map.to_scene());
        assert!(copy.links().eq(case.map.links()));
        let ids = |map: &Map| {
            Vec::from_iter(map.floors().filter_map(|(_, it)| it.world()).flat_map(|it| it.ids()))
        };
        assert_eq!(ids(&copy), ids(&case.map));
        for _ in 0..6 {
            let query = Query::new(case.location(), case.location());
            let query = query.travel(case.travel.clone().nearest(seed % 2 == 0));
            let route = case.map.find(&query);
            assert_eq!(copy.find(&query), route, "seed {seed}");
            let Ok(route) = route else { continue };
            let back: Route =
                serde_json::from_str(&serde_json::to_string(&route).unwrap()).unwrap();
            assert_eq!((back.pieces(), back.trip()), (route.pieces(), route.trip()), "seed {seed}");
        }
    }
}

#[test]
fn a_scene_names_the_floor_or_the_link_that_is_wrong() {
    let open = |members: &str| {
        let world = r#""world": {"obstacles": []}"#;
        let members = members.replace("WORLD", world);
        Map::from_scene(&format!(r#"{{"format": "taut-scene", "version": 1, {world}, {members}}}"#))
    };
    let lift = r#""links": [{"from": [0, 0], "to": [0, 0], "to_floor": 3, "cost": 2}]"#;
    let map = open(&format!(r#""floors": [{{"floor": 3, WORLD}}], {lift}"#)).unwrap();
    assert_eq!(
        map.find(&Query::new([0.0, 1.0], Location::new([0.0, 0.0], 3))).unwrap().cost(),
        3.0
    );
    for (members, words) in [
        (lift, "link 0: there is no floor 3"),
        (r#""floors": [{WORLD}]"#, "floor 0: the map already"),
    ] {
        assert!(open(members).unwrap_err().to_string().contains(words), "{words}");
    }
}
