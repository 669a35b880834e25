use taut::{Bounds, Point};
use taut_formats::{Loader, Map};

use crate::{assert_length, assert_refused, has_note, rows};

/// Tile 1 collides in a box of 4 × 2 at its upper left. Tile 2 has no collision shape.
const TILESET: &str = r#"<tileset name="t" tilewidth="10" tileheight="10" tilecount="2" columns="2">
<image source="t.png" width="20" height="10"/>
<tile id="0"><objectgroup><object x="0" y="0" width="4" height="2"/></objectgroup></tile></tileset>"#;

fn tmx(layers: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10">
<tileset firstgid="1" source="t.tsx"/>{layers}</map>"#
    )
}

fn tiles(name: &str, data: &str) -> String {
    format!(
        r#"<layer id="1" name="{name}" width="3" height="2"><data encoding="csv">{data}</data></layer>"#
    )
}

fn loader() -> Loader {
    Loader::new().companion("t.tsx", TILESET)
}

fn read(loader: Loader, layers: &str) -> Map {
    loader.read("a.tmx", tmx(layers).as_bytes()).unwrap()
}

/// The bounds of a map's only obstacle: left, top, right and bottom.
fn only_box(map: &Map) -> [f64; 4] {
    let world = map.world().unwrap();
    assert_eq!(world.len(), 1);
    let Bounds { min, max } = world.placed(world.ids().next().unwrap()).unwrap().bounds();
    [min.x, min.y, max.x, max.y]
}

#[test]
fn a_tile_layer_is_a_grid_in_pixels() {
    let map = read(
        loader(),
        &format!(r#"<group offsetx="100">{}</group>"#, tiles("walls", "0,1,0,0,0,0")),
    );
    assert_eq!(rows(&map), ".#./...");
    assert_length(&map, [101.0, 1.0], [129.0, 9.0], 40.0);
    assert!(map.is_y_down() && has_note(&map, "--shapes"));
}

#[test]
fn an_empty_element_may_have_an_end_tag() {
    let text = tmx(&tiles("a", "0,1,0,0,0,0")).replace("t.tsx\"/>", "t.tsx\">\n</tileset>");
    assert_eq!(rows(&loader().read("a.tmx", text.as_bytes()).unwrap()), ".#./...");
}

#[test]
fn zstandard_is_unpacked() {
    let layer = tiles("a", "KLUv/SAYwQAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAAA");
    let layer = layer.replace(r#""csv""#, r#""base64" compression="zstd""#);
    assert_eq!(rows(&read(loader(), &layer)), ".#./...");
}

#[test]
fn an_endless_layer_reaches_as_far_as_its_tiles() {
    let layer = r#"<layer width="3" height="2"><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">2,0</chunk></data></layer>"#;
    let map = loader()
        .read("a.tmx", tmx(layer).replace("<map", r#"<map infinite="1""#).as_bytes())
        .unwrap();
    assert_eq!(rows(&map), "#..../.....");
    assert_eq!(map.bounds().unwrap().min, Point::new(-20.0, 0.0));
}

#[test]
fn layers_are_chosen_by_name() {
    let layers = format!(
        r#"{}<group name="up">{}</group>"#,
        tiles("floor", "2,0,0,0,0,0"),
        tiles("walls", "0,0,2,0,0,0")
    );
    assert_refused(&loader(), "a.tmx", tmx(&layers), r#""floor" (#1, tiles), "up/walls""#);
    let error = loader().read("a.tmx", tmx(&layers).as_bytes()).unwrap_err();
    assert_eq!(error.layers(), ["floor", "up/walls"]);
    assert_refused(&loader().layer("roof"), "a.tmx", tmx(&layers), "no layer \"roof\"");
    assert_eq!(rows(&read(loader().layer("Walls"), &layers)), "..#/...");
    assert_eq!(rows(&read(loader().layer("up/walls").layer("floor"), &layers)), "#.#/...");
}

#[test]
fn collision_shapes_flip_with_their_tile() {
    let [horizontal, vertical, diagonal] = [1u32 << 31, 1 << 30, 1 << 29];
    for (flips, expected) in [
        (0, [10.0, 0.0, 14.0, 2.0]),
        (horizontal, [16.0, 0.0, 20.0, 2.0]),
        (vertical, [10.0, 8.0, 14.0, 10.0]),
        (diagonal, [10.0, 0.0, 12.0, 4.0]),
        (diagonal | horizontal, [18.0, 0.0, 20.0, 4.0]),
    ] {
        let map = read(loader().shapes(true), &tiles("a", &format!("0,{},2,0,0,0", flips | 1)));
        assert_eq!(only_box(&map), expected);
        assert!(has_note(&map, "1 × tile without a collision shape"));
    }
}

#[test]
fn objects_are_turned_stretched_and_offset() {
    for (object, expected) in [
        (r#"<object x="10" y="0" width="4" height="2" rotation="90"/>"#, [9.0, 2.0, 11.0, 6.0]),
        (r#"<object x="0" y="0" width="4" height="4"><ellipse/></object>"#, [1.0, 2.0, 5.0, 6.0]),
        (r#"<object x="0" y="0" width="8" height="4"><ellipse/></object>"#, [1.0, 2.0, 9.0, 6.0]),
        (r#"<object x="0.1" y="0"><polyline points="0,0 3,4"/></object>"#, [1.1, 2.0, 4.1, 6.0]),
        (r#"<object gid="1" x="0" y="20" width="20" height="10"/>"#, [1.0, 12.0, 9.0, 14.0]),
    ] {
        let layers = format!(
            r#"<group offsetx="1"><objectgroup offsety="2">{object}</objectgroup></group>"#
        );
        let found = only_box(&read(loader(), &layers));
        assert!(
            found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12),
            "{object}: {found:?}"
        );
    }
}

#[test]
fn broken_maps_are_refused() {
    let good = tmx(&tiles("a", "0,1,0,0,0,0"));
    let looping =
        loader().companion("loop.tx", r#"<template><object template="loop.tx"/></template>"#);
    for (text, cause) in [
        (good.replace("orthogonal", "isometric"), "isometric"),
        (good.replace("t.tsx", "gone.tsx"), "gone.tsx"),
        (tmx(&tiles("a", "0,1")), "line 2: the data does not hold the 6 tiles"),
        (good.replace(r#""a" width="3" height="2""#, r#""a" width="9000" height="9000""#), "limit"),
        (tmx(r#"<layer width="3" height="2"/>"#), "no data"),
        (tmx(&r#"<tileset tilecount="400000"/>"#.repeat(2)), "the tilesets have more"),
        (tmx(&"<group>".repeat(100_000)), "nesting"),
        (tmx(r#"<objectgroup><object template="loop.tx"/></objectgroup>"#), "refers to itself"),
    ] {
        assert_refused(&looping, "a.tmx", text, cause);
    }
}
