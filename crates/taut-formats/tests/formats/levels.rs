//! What a Tiled level says about its objects and tiles, and the merging of tiles.

use serde_json::{Value, json};
use taut::{Obstacle, Point, World};
use taut_formats::{Loader, Map, Travel};
use taut_scenes::Rng;

use crate::{assert_refused, encoded, read};

const KEEP: &str = include_str!("../../../../examples/maps/keep.tmx");

fn keep(layers: &[&str]) -> Map {
    let loader = layers.iter().fold(Loader::new(), |loader, name| loader.layer(*name));
    loader.read("keep.tmx", KEEP.as_bytes()).unwrap()
}

fn length(map: &Map, ignored: &str) -> Option<f64> {
    let [from, to] = ["spawn", "chest"].map(|name| map.point_named(name).unwrap());
    map.router(Travel::new().ignore(ignored)).unwrap().distance(from, to).ok()
}

fn level(header: &str, content: &str) -> String {
    format!(r#"<map width="7" height="6" {header}>{content}</map>"#)
}

const SQUARES: &str = r#"tilewidth="10" tileheight="10""#;

fn tiles(name: &str, gids: &[u32]) -> String {
    let data = Vec::from_iter((0..42).map(|at| gids.get(at).unwrap_or(&0).to_string())).join(",");
    format!(
        r#"<layer name="{name}" width="7" height="6"><data encoding="csv">{data}</data></layer>"#
    )
}

#[test]
fn names_classes_and_points_survive_being_written() {
    let map = keep(&["walls", "things"]);
    let copies = ["a.taut", "a.geojson"].map(|name| read(name, encoded(&map, name)));
    for map in copies.iter().chain([&map]) {
        assert_eq!(map.world().unwrap().len(), 3);
        assert_eq!(map.ids_named("gate"), map.ids_of_feature("1"));
        let gate = map.features().of_obstacle(map.ids_named("gate")[0]).unwrap();
        assert_eq!(gate.get("key"), Some(&"red".into()));
        assert_eq!([length(map, "none"), length(map, "door")], [None, Some(80.0)]);
        assert!(length(map, "water").unwrap() > 80.0);
        assert_eq!(map.point_named("chest").unwrap().feature.get("gold"), Some(&50.into()));
        assert_eq!(map.features().of_file()["properties"], json!({"music": "drums.ogg"}));
        let zone = Obstacle::rectangle([48.0, 16.0], [64.0, 64.0]).unwrap();
        assert_eq!(map.zones()[0].shape.bounds(), zone.bounds());
    }
}

#[test]
fn zones_keep_their_shapes_in_geojson_and_block_nothing() {
    let objects = r#"<objectgroup name="walls"><object x="60" y="50" width="5" height="5">
        <properties><property name="role" value="annotation"/></properties></object></objectgroup>
        <objectgroup name="triggers">
        <object name="pond" x="10" y="10" width="20" height="20"><ellipse/></object>
        <object name="finish" x="40" y="0"><polyline points="0,0 0,50"/></object>
        <object name="camp" x="0" y="0" width="50" height="40">
        <properties><property name="role" value="boundary"/></properties></object></objectgroup>"#;
    let map =
        Loader::new().layer("walls").read("a.tmx", level(SQUARES, objects).as_bytes()).unwrap();
    let zones = |map: &Map| {
        let zones = map.zones().into_iter();
        Vec::from_iter(zones.map(|it| (it.feature.unwrap().name(), it.shape.bounds())))
    };
    let text = encoded(&map, "a.geojson");
    let copy = read("a.geojson", &text);
    assert_eq!((zones(&copy), zones(&map).len()), (zones(&map), 3));
    assert_eq!(
        copy.zones()[2].feature.as_ref().unwrap().get("custom_role"),
        Some(&"boundary".into())
    );
    assert_eq!(copy.world().unwrap().len(), 1);
    assert_eq!(copy.router(Travel::new()).unwrap().distance([5.0, 20.0], [65.0, 20.0]), Ok(60.0));
    assert_eq!(zones(&read("b.geojson", encoded(&copy, "b.geojson"))), zones(&map));
}

#[test]
fn a_grid_has_the_points_and_zones_of_other_layers() {
    let map = keep(&["walls"]);
    let copy = read("a.taut", encoded(&map, "a.taut"));
    for map in [&map, &copy, &map.to_world_without_costs().unwrap()] {
        assert_eq!((length(map, "none"), map.zones().len()), (Some(80.0), 2));
    }
    assert!(copy.cell_tags([4, 1].into()).unwrap().contains("water"));
}

#[test]
fn ignoring_a_class_frees_no_cell_that_another_tile_blocks() {
    let tileset = r#"<tileset firstgid="1"><tile id="0" class="door"/><tile id="2" type="mud">
        <properties><property name="walkable" value="true"/></properties></tile></tileset>"#;
    let content = [tileset.into(), tiles("a", &[1, 1, 2, 3, 3]), tiles("b", &[0, 2, 1, 2])];
    let text = level(SQUARES, &content.concat());
    let map = Loader::new().layer("a").layer("b").read("a.tmx", text.as_bytes()).unwrap();
    let tags = |x| String::from_iter(map.cell_tags([x, 0].into()).unwrap().iter());
    assert_eq!([0, 1, 2, 3, 4].map(tags), ["door", "", "", "", "mud"]);
}

#[test]
fn properties_keep_their_types_and_are_inherited() {
    let xml = level(
        SQUARES,
        r#"<tileset firstgid="1" tilewidth="4" tileheight="4"><tile id="0" type="crate"><properties>
        <property name="hp" type="int" value="1"/><property name="mass" type="float" value="0.5"/>
        </properties></tile></tileset><group class="props"><objectgroup name="a">
        <object id="9" template="t.tx"><properties><property name="hp" type="int" value="3"/>
        <property name="Name" value="box"/><property name="role" value="terrain"/>
        <property name="note">two&amp;
lines</property><property name="drop" type="class"><properties>
        <property name="rare" type="bool" value="true"/></properties></property>
        <property name="keys" type="list"><item type="object" value="4"/><item value="7"/></property>
        </properties></object></objectgroup></group>"#,
    );
    let typed = |name, kind, value: Value| json!({"name": name, "type": kind, "value": value});
    let tile = [typed("hp", "int", 1.into()), typed("mass", "float", 0.5.into())];
    let own = [
        typed("hp", "int", 3.into()),
        typed("Name", "string", "box".into()),
        typed("role", "string", "terrain".into()),
        typed("note", "string", "two&\nlines".into()),
        typed("drop", "class", json!({"rare": true})),
        typed("keys", "list", json!([{"type": "object", "value": 4}, {"value": "7"}])),
    ];
    let json = json!({"type": "map", "width": 7, "height": 6, "tilewidth": 10, "tileheight": 10,
        "tilesets": [{"firstgid": 1, "tilewidth": 4, "tileheight": 4,
            "tiles": [{"id": 0, "type": "crate", "properties": tile}]}],
        "layers": [{"type": "group", "class": "props", "layers": [{"type": "objectgroup", "name": "a",
            "objects": [{"id": 9, "gid": 1, "template": "t.tx", "properties": own}]}]}]});
    let template = r#"<template><object name="loot"><properties><property name="hp" value="2"/>
        <property name="tag" value="wood"/></properties></object></template>"#;
    let expected = json!({"class": "crate", "name": "loot", "custom_name": "box", "layer": "/a",
        "hp": 3, "mass": 0.5, "note": "two&\nlines", "drop": {"rare": true}, "keys": [4, "7"],
        "role": "terrain", "tag": ["crate", "props", "wood"]});
    let xml = xml.replace("template=", r#"gid="1" template="#);
    for (name, text) in [("a.tmx", xml), ("a.tmj", json.to_string())] {
        let map = Loader::new().companion("t.tx", template).read(name, text.as_bytes()).unwrap();
        let feature = map.features().of_obstacle(map.ids_of_feature("9")[0]).unwrap();
        assert_eq!(json!(feature.properties), expected, "{name}");
        assert_eq!(map.features().of_file().keys().collect::<Vec<_>>(), ["layers", "tiles"]);
        assert_eq!(read("a.geojson", encoded(&map, "a.geojson")).ids_named("loot").len(), 1);
    }
}

#[test]
#[ignore = "it fills the limit"]
fn a_small_file_cannot_inherit_without_end() {
    let template = format!(r#"<template><object name="{}"/></template>"#, "n".repeat(1 << 20));
    let objects = r#"<object template="t.tx"/>"#.repeat(10_000);
    let text = level(SQUARES, &format!("<objectgroup>{objects}</objectgroup>"));
    assert_refused(&Loader::new().companion("t.tx", template), "a.tmx", text, "256 MiB");
}

/// The reference has an obstacle for each tile, since each has a class of its own.
#[test]
fn merged_tiles_give_the_paths_of_separate_ones() {
    let own_classes =
        String::from_iter((0..42).map(|id| format!(r#"<tile id="{id}" type="{id}"/>"#)));
    let oblong = r#"tilewidth="14" tileheight="6" hexsidelength="2" staggerindex="even""#;
    for (seed, orientation) in
        (0..24).zip(["orthogonal", "isometric", "staggered", "hexagonal"].repeat(6))
    {
        let mut rng = Rng::new(seed);
        let gids = Vec::from_iter((1..=42).map(|gid| if rng.chance(0.4) { gid } else { 0 }));
        let header = format!(r#"orientation="{orientation}" {oblong}"#);
        let open = |classes: &str| -> World {
            let content =
                format!(r#"<tileset firstgid="1">{classes}</tileset>{}"#, tiles("a", &gids));
            let content = content.replace("<layer", r#"<layer offsetx="0.5""#);
            let text = level(&header, &content);
            Loader::new().shapes(true).read("a.tmx", text.as_bytes()).unwrap().into_world().unwrap()
        };
        let (merged, apart) = (open(""), open(&own_classes));
        assert_eq!(apart.len(), gids.iter().filter(|gid| **gid > 0).count());
        assert!(merged.len() < apart.len() * 2 / 3, "seed {seed}");
        let places: [Point; 10] = [(); 10].map(|()| rng.point_in(apart.bounds().unwrap()));
        for (from, radius) in places.into_iter().zip([0.0, 0.7].repeat(5)) {
            let [found, expected] = [&merged, &apart].map(|it| it.paths(from, places, radius));
            let lengths = |paths: Vec<Result<taut::Path, _>>| {
                Vec::from_iter(paths.into_iter().map(|it| it.map(|it| (it.length() * 1e6).round())))
            };
            assert_eq!(found.map(lengths), expected.map(lengths), "seed {seed}");
        }
    }
}

#[test]
fn tiles_merge_across_layers_and_marks_but_not_across_properties() {
    let tileset = r#"<tileset firstgid="1" tilewidth="10" tileheight="10">
        <tile id="0"><objectgroup><object width="10" height="10"/></objectgroup></tile>
        <tile id="1"><properties><property name="solid" value="true"/></properties></tile>
        <tile id="2"><properties><property name="solid" value="true"/>
        <property name="hp" type="int" value="5"/></properties></tile></tileset>"#;
    let content = [tileset.into(), tiles("a", &[1, 2, 0, 3, 3]), tiles("b", &[1, 0, 1])];
    let loader = Loader::new().layer("a").layer("b").shapes(true);
    let map = loader.read("a.tmx", level(SQUARES, &content.concat()).as_bytes()).unwrap();
    let describe = |id| {
        let (shape, feature) = (map.placed(id).unwrap(), map.features().of_obstacle(id));
        (shape.bounds().width(), shape.vertex_count(), feature.map(|it| json!(it.properties)))
    };
    let found = Vec::from_iter(map.world().unwrap().ids().map(describe));
    assert_eq!(found, [(30.0, 4, None), (20.0, 4, Some(json!({"hp": 5})))]);
}
