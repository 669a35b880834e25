//! Bad input is refused, and changes nothing.

use taut::grid::Grid;
use taut::{Location, Pose, World};
use taut_crowd::{Agent, AgentId, Crowd, Error};
use taut_map::{Map, Scale};

#[test]
fn bad_numbers_are_named() {
    let map = Map::from(World::new());
    let mut crowd = Crowd::new(&map);
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let agents = [
            ("radius", Agent::new([0.0, 0.0], bad, 1.0)),
            ("speed", Agent::new([0.0, 0.0], 1.0, bad)),
            ("acceleration", Agent::new([0.0, 0.0], 1.0, 1.0).acceleration(bad)),
        ];
        for (name, agent) in agents {
            assert!(crowd.add(agent).unwrap_err().to_string().contains(name));
        }
        assert!(crowd.step(&map, bad).unwrap_err().to_string().contains("step"));
    }
    assert!(crowd.add(Agent::new([0.0, 0.0], 1.0, 1.0).goal([f64::NAN, 0.0])).is_err());
    crowd.step(&map, 1.0).unwrap();
    assert_eq!(crowd.add(Agent::new([0.0, 0.0], 1.0, 1.0)), Ok(AgentId(0)));
    assert!(crowd.step(&map, 1e6).is_err());
}

#[test]
fn ids_stay_with_their_agents_and_are_not_used_again() {
    let map = Map::from(World::new());
    let mut crowd = Crowd::new(&map);
    let [first, _, last] =
        [0.0, 3.0, 6.0].map(|x| crowd.add(Agent::new([x, 0.0], 1.0, 1.0)).unwrap());
    crowd.remove(first).unwrap();
    assert_eq!((crowd.position(last).unwrap().x, crowd.ids()[0]), (6.0, last));
    assert_eq!(crowd.stop(first), Err(Error::UnknownAgent(0)));
    assert_eq!(crowd.cross(last, &map), Err(Error::NotAtLink(2)));
    assert_eq!(crowd.add(Agent::new([0.0, 0.0], 1.0, 1.0)), Ok(AgentId(3)));
}

#[test]
fn a_map_that_does_not_suit_is_refused() {
    let map = Map::from(World::new());
    let mut crowd = Crowd::new(&map);
    let scaled = Map::scaled(Grid::new(2, 2).unwrap(), Scale::new(2.0, Pose::IDENTITY).unwrap());
    assert_eq!(crowd.step(&scaled, 0.1), Err(Error::OtherFrame));
    let mut turnstile = Grid::new(3, 1).unwrap();
    turnstile.set_one_way([1, 0], [1, 0]).unwrap();
    let mut other = crowd.clone();
    other.add(Agent::new([0.5, 0.5], 0.4, 1.0).goal([2.5, 0.5])).unwrap();
    assert!(other.step(&turnstile.into(), 0.1).unwrap_err().to_string().contains("one-way"));
    crowd.add(Agent::new([0.0, 0.0], 1.0, 1.0).goal(Location::new([1.0, 1.0], 3))).unwrap();
    assert!(crowd.step(&map, 0.1).unwrap_err().to_string().contains("floor 3"));
}
