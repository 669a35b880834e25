//! Files that open again with no options.

use taut_formats::{Loader, Map, MapExt};

use crate::{as_saved, read};

fn mud() -> Map {
    Loader::new().costs(true).read("mud.csv", b"1,9,inf\n1,0.5,1\n").unwrap()
}

#[test]
fn a_matrix_of_costs_says_that_it_is_one() {
    let encoded = mud().encode_standalone("mud.csv").unwrap();
    assert_eq!(encoded.notes, [""; 0]);
    let text = String::from_utf8(encoded.files[0].1.clone()).unwrap();
    assert_eq!(text, "# taut: costs\n1,9,inf\n1,0.5,1\n");
    let padded = text.replacen("costs", "costs,,", 1);
    for bytes in [as_saved(&text), as_saved(&padded)].concat() {
        assert_eq!(read("mud.csv", bytes).grid(), mud().grid());
    }
}

#[test]
fn what_would_be_misread_is_refused() {
    let room = Loader::new().walkable(true).read("a.wkt", b"POLYGON ((0 0, 9 0, 9 5))").unwrap();
    for (map, name, cause) in [
        (mud(), "mud.png", "mud.png: the costs would become walls"),
        (room, "room.wkt", "room.wkt: the walkable area would become an obstacle"),
    ] {
        let message = map.encode_standalone(name).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
    assert_eq!(mud().encode_standalone("mud.map").unwrap().omitted(), ["the costs"]);
}

#[test]
fn only_a_standalone_copy_replaces_a_matrix_that_says_it_has_costs() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mud.csv");
    mud().encode_standalone(&path).unwrap().save().unwrap();
    let map = Map::open(&path).unwrap();
    assert!(map.save(&path).is_err());
    map.save_encoded(map.encode_standalone(&path).unwrap()).unwrap();
    assert_eq!(Map::open(&path).unwrap().grid(), mud().grid());
}
