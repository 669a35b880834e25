use taut::Point;
use taut_formats::{Loader, Map, MapExt, Travel};

use crate::{as_saved, assert_length, assert_refused, rows};

const YAML: &str = "image: maps/floor.pgm\nresolution: 0.5\norigin: [10, 20, 0]\nnegate: 0\n\
    occupied_thresh: 0.65\nfree_thresh: 0.196\n";

/// The top row is free. The bottom row is free, occupied, unknown and free.
fn loader() -> Loader {
    Loader::new().companion("floor.pgm", "P2 4 2 255 254 254 254 254 254 0 205 254")
}

fn read(yaml: &str) -> Map {
    loader().read("floor.yaml", yaml.as_bytes()).unwrap()
}

#[test]
fn coordinates_are_metres_from_the_lower_left() {
    for saved in as_saved(YAML) {
        let map = loader().read("floor.yaml", &saved).unwrap();
        assert_length(&map, [10.1, 20.1], [11.9, 20.4], 2.5);
        let route = map.router(Travel::new()).unwrap().find([10.1, 20.1], [10.0, 20.5]).unwrap();
        assert_eq!(route.points(), [Point::new(10.25, 20.25), Point::new(10.25, 20.75)]);
    }
}

#[test]
fn yaw_turns_the_map() {
    let map = read(&YAML.replace("20, 0]", "20, 1.5707963267948966]"));
    assert_length(&map, [9.9, 20.1], [9.9, 21.9], 2.5);
    let route = map.router(Travel::new().any_angle(true)).unwrap().find([9.9, 20.2], [9.9, 21.8]);
    assert!((route.unwrap().length() - 2.0).abs() < 1e-9);
    assert_length(&map.into_world().unwrap().into(), [9.9, 20.2], [9.9, 21.8], 2.0);
}

#[test]
fn the_file_decides_what_is_blocked() {
    assert_eq!(rows(&read(YAML)), ".##./....");
    assert_eq!(rows(&read(&YAML.replace("0.196", "0.25"))), ".##./....");
    let scaled = format!("{}mode: scale", YAML.replace("0.196", "0.25"));
    assert_eq!(rows(&read(&scaled)), ".#../....");
    assert_eq!(rows(&read(&YAML.replace("negate: 0", "Negate: true"))), "#.##/####");
    assert_eq!(rows(&read(&format!("{YAML}mode: raw"))), "#.##/####");
    assert_eq!(
        rows(&loader().unknown_free(true).read("a.yaml", YAML.as_bytes()).unwrap()),
        ".#../...."
    );

    let graded =
        loader().costs(true).read("a.yaml", format!("{YAML}mode: scale").as_bytes()).unwrap();
    assert!(graded.grid().unwrap().cost([2, 0]).unwrap() > 1.0);
}

#[test]
fn it_is_written_the_right_way_up_with_its_scale() {
    let map = read(YAML);
    assert_eq!(map.encode_lossy("a.txt").unwrap().files[0].1, b"....\n.##.\n");
    let files = map.encode("copy.yaml").unwrap().files;
    let copy = Loader::new()
        .companion(&files[0].0, &files[0].1[..])
        .read(&files[1].0, &files[1].1)
        .unwrap();
    assert_eq!((copy.grid(), copy.scale()), (map.grid(), map.scale()));
}

#[test]
fn the_yaml_may_be_as_nav2_takes_it() {
    for yaml in [
        YAML.replace("negate: 0", "negate: no"),
        YAML.replace("negate: 0", "negate: Off"),
        YAML.replace(": ", ":\t"),
        format!("%YAML:1.0\n---\n{}", YAML.replace("[10, 20, 0]", "[ 1.e+01, 20., 0. ]")),
        YAML.replace(" [10, 20, 0]", "\n- 10\n- 20\n- 0 # yaw"),
    ] {
        let map = read(&yaml);
        assert_eq!((rows(&map), map.scale()), (rows(&read(YAML)), read(YAML).scale()), "{yaml}");
    }
    for word in ["yes", "Y", "on", "255"] {
        assert_eq!(
            rows(&read(&YAML.replace("negate: 0", &format!("negate: {word}")))),
            "#.##/####"
        );
    }
}

#[test]
fn broken_settings_are_named() {
    for (good, bad, cause) in [
        ("0.5", "0,5", "line 2: resolution needs a number"),
        ("0.5", "0", "above 0"),
        ("20, 0]", "20]", "line 3: origin needs 3 values"),
        ("free_thresh", "free", "no `free_thresh:`"),
        ("negate: 0", "mode: fuzzy", "trinary, scale, raw"),
        ("negate: 0", "resolution: 1", "line 4: resolution is given again"),
        ("floor.pgm", "other.pgm", "other.pgm"),
    ] {
        assert_refused(&loader(), "a.yaml", YAML.replace(good, bad), cause);
    }
}
