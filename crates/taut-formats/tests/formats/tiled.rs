use taut::grid::Moves;
use taut::{Bounds, Point};
use taut_formats::{Loader, Map, MapExt, Travel};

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
fn an_infinite_map_is_open_beyond_its_tiles() {
    let layer = r#"<layer width="3" height="2"><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,0</chunk></data></layer>"#;
    let text = tmx(layer)
        .replace("<map", r#"<map infinite="1""#)
        .replace(r#"height="1">1,0"#, r#"height="2">0,1,0,1"#);
    let map = loader().read("a.tmx", text.as_bytes()).unwrap();
    assert_eq!(
        map.grid().unwrap().width() * map.grid().unwrap().height(),
        map.grid().unwrap().free_cells() + 2
    );
    assert_length(&map, [-15.0, 5.0], [5.0, 5.0], 40.0);
    let plane = loader().shapes(true).read("a.tmx", text.as_bytes()).unwrap();
    assert_length(&plane, [-9000.0, -1.0], [9000.0, -1.0], 18000.0);
}

#[test]
fn layers_are_chosen_by_name() {
    let layers = format!(
        r#"{}<group name="up">{}</group>"#,
        tiles("floor", "1,0,0,0,0,0"),
        tiles("walls", "0,0,1,0,0,0")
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
    }
}

#[test]
fn objects_are_turned_stretched_and_offset() {
    for (object, expected) in [
        (r#"<object x="10" y="0" width="4" height="2" rotation="90"/>"#, [9.0, 2.0, 11.0, 6.0]),
        (r#"<object x="0" y="0" width="4" height="4"><ellipse/></object>"#, [1.0, 2.0, 5.0, 6.0]),
        (r#"<object x="0" y="0" width="8" height="4"><ellipse/></object>"#, [1.0, 2.0, 9.0, 6.0]),
        (r#"<object x="0.1" y="0"><polyline points="0,0 3,4"/></object>"#, [1.1, 2.0, 4.1, 6.0]),
        (r#"<object gid="2" x="0" y="20" width="20" height="5"/>"#, [1.0, 17.0, 21.0, 22.0]),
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
        (good.replace("orthogonal", "spiral"), "the orientation is \"spiral\""),
        (good.replace("</map>", ""), "cut off"),
        (good.replace(r#"firstgid="1""#, r#"firstgid="5""#), "the tile 1 is in none"),
        (TILESET.into(), "not a Tiled map"),
        (good.replace("t.tsx", "gone.tsx"), "gone.tsx"),
        (tmx(&tiles("a", "0,1")), "layer \"a\": the data does not hold the 6 tiles"),
        (good.replace(r#""a" width="3" height="2""#, r#""a" width="9000" height="9000""#), "limit"),
        (tmx(r#"<layer width="3" height="2"/>"#), "no data"),
        (
            with_tileset(
                r#"<tileset tilewidth="1e9" tileheight="1e9"/>"#,
                &tiles("a", "1,0,0,0,0,0"),
            ),
            "cover more than the limit",
        ),
        (tmx(&"<group>".repeat(100_000)), "nesting"),
        (tmx(r#"<objectgroup><object template="loop.tx"/></objectgroup>"#), "refers to itself"),
    ] {
        assert_refused(&looping, "a.tmx", text, cause);
    }
}

/// A map with a tileset of its own.
fn with_tileset(tileset: &str, layers: &str) -> String {
    tmx(layers).replace(r#"<tileset firstgid="1" source="t.tsx"/>"#, tileset)
}

/// As Tiled wrote it before 0.13, with no count of tiles and no size of its image.
fn tileset(size: u32, tiles: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="t" tilewidth="{size}" tileheight="{size}">
<image source="t.png"/>{tiles}</tileset>"#
    )
}

fn marked(id: u32, name: &str, value: &str) -> String {
    format!(
        r#"<tile id="{id}"><properties><property name="{name}" value="{value}"/></properties></tile>"#
    )
}

fn open(loader: Loader, text: &str) -> Map {
    loader.read("a.tmx", text.as_bytes()).unwrap()
}

#[test]
fn a_tileset_says_which_tiles_are_solid() {
    let layer = tiles("a", "1,2,0,1,1,3");
    let shape = r#"<tile id="1"><objectgroup><object width="1" height="1"/></objectgroup></tile>"#;
    for (loader, marks, expected) in [
        (Loader::new(), String::new(), "##./###"),
        (Loader::new(), marked(1, "collides", "true"), ".#./..."),
        (Loader::new(), marked(1, "isSolid", "1"), ".#./..."),
        (Loader::new(), marked(0, "walkable", "true"), ".#./..#"),
        (Loader::new(), shape.into(), ".#./..."),
        (Loader::new().invert(true), shape.into(), ".##/..."),
        (Loader::new().solid("all"), shape.into(), "##./###"),
        (Loader::new().solid("deep"), marked(2, "deep", "true") + shape, ".../..#"),
        (Loader::new().solid("wall"), r#"<tile id="1" class="Wall"/>"#.into(), ".#./..."),
        (Loader::new().solid("road").invert(true), marked(0, "road", "true"), ".##/..#"),
    ] {
        let map = open(loader, &with_tileset(&tileset(10, &marks), &layer));
        assert_eq!(rows(&map), expected, "{marks}");
    }
}

#[test]
fn a_map_that_leaves_open_what_is_solid_is_refused() {
    assert_refused(&loader(), "a.tmx", tmx(&tiles("a", "2,0,0,0,0,0")), "--solid all");
    let mixed = format!(r#"<tileset firstgid="9" name="u"/>{}"#, tiles("a", "1,9,0,0,0,0"));
    assert_refused(&loader(), "a.tmx", tmx(&mixed), "\"u\" does not");
    assert_refused(&loader().solid("wal"), "a.tmx", tmx(&tiles("a", "1,0,0,0,0,0")), "\"wal\"");
}

#[test]
fn solid_looks_through_every_layer() {
    let layers = [
        tiles("ground", "1,1,1,1,1,2"),
        tiles("trees", "2,1,0,0,0,0"),
        r#"<objectgroup><object x="1" y="1" width="2" height="2"/></objectgroup>"#.into(),
    ];
    let text = with_tileset(&tileset(10, &marked(1, "wall", "true")), &layers.concat());
    assert_eq!(rows(&open(Loader::new().solid("wall"), &text)), "#../..#");
}

#[test]
fn a_large_tile_blocks_every_cell_that_it_stands_on() {
    let trunk = r#"<tile id="0"><objectgroup><object x="12" y="10" width="5" height="10"/></objectgroup></tile>"#;
    for (size, shapes, expected) in
        [(20, "", "##./##."), (12, "", ".../#.."), (20, trunk, ".../.#.")]
    {
        let text = with_tileset(&tileset(size, shapes), &tiles("a", "0,0,0,1,0,0"));
        assert_eq!(rows(&open(Loader::new(), &text)), expected);
    }
}

#[test]
fn hidden_things_are_named_and_shared_ids_are_told_apart() {
    let objects = r#"<objectgroup><object width="1" height="2"/><object width="5" height="5" visible="0"/></objectgroup>"#;
    let map = read(loader(), objects);
    assert!(only_box(&map) == [0.0, 0.0, 1.0, 2.0] && has_note(&map, "1 × hidden object"));
    let layers = format!(
        r#"{}<group visible="0">{}</group>"#,
        tiles("a", "1,0,0,0,0,0"),
        tiles("a", "0,1,0,0,0,0")
    );
    assert_refused(&loader(), "a.tmx", tmx(&layers), "(#2, tiles, hidden)");
    let map = read(loader().layer("#2"), &layers);
    assert!(rows(&map) == ".#./..." && has_note(&map, "is hidden"));
}

#[test]
fn json_and_xml_tile_data_give_the_same_grid() {
    let listed = r#"<layer width="3" height="2"><data><tile gid="2"/><tile gid="1"/><tile/><tile/><tile/><tile/></data></layer>"#;
    assert_eq!(rows(&read(loader(), listed)), ".#./...");
    for (tileset, data) in [
        (r#""source": "t.tsx""#, r#""data": [2, 1, 0, 0, 0, 0]"#),
        (
            r#""source": "t.tsj""#,
            r#""encoding": "base64", "data": "AgAAAAEAAAAAAAAAAAAAAAAAAAAAAAAA""#,
        ),
        (
            r#""tileproperties": {"0": {"solid": true}}"#,
            r#""chunks": [{"x": 0, "y": 0, "width": 2, "height": 1, "data": [2, 1]}]"#,
        ),
    ] {
        let text = format!(
            r#"{{"width": 3, "height": 2, "tilewidth": 10, "tileheight": 10, "orientation": "orthogonal",
            "tilesets": [{{"firstgid": 1, {tileset}}}], "layers": [{{"type": "group", "layers":
            [{{"type": "tilelayer", "name": "a", "width": 3, "height": 2, {data}}}]}}]}}"#
        );
        let external = r#"{"tilewidth": 10, "tileheight": 10, "tiles":
            [{"id": 0, "properties": [{"name": "collides", "type": "bool", "value": true}]}]}"#;
        for name in ["a.tmj", "a.json"] {
            let map = loader().companion("t.tsj", external).read(name, text.as_bytes()).unwrap();
            assert_eq!(rows(&map), ".#./...", "{tileset}");
        }
    }
}

#[test]
fn an_object_takes_what_it_leaves_out_from_its_template() {
    let template = r#"{"type": "template", "object": {"rotation": 90,
        "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 0, "y": 2.5}]}}"#;
    let layer = r#"<objectgroup><object template="a.tj" x="10" y="1"/></objectgroup>"#;
    assert_eq!(only_box(&read(loader().companion("a.tj", template), layer)), [7.5, 1.0, 10.0, 5.0]);
}

/// A map of 3 × 2 cells in another orientation, with the sizes and settings in `header`.
fn oriented(header: &str, layers: &str) -> Map {
    let text = format!(r#"<map {header} width="3" height="2">{}{layers}</map>"#, tileset(10, ""));
    open(Loader::new(), &text)
}

#[test]
fn every_orientation_is_in_the_pixels_of_the_screen() {
    let isometric = r#"orientation="isometric" tilewidth="40" tileheight="20""#;
    let staggered = |axis, index| {
        format!(
            r#"orientation="staggered" tilewidth="40" tileheight="20" staggeraxis="{axis}" staggerindex="{index}""#
        )
    };
    let hexagonal = |axis, index| {
        staggered(axis, index).replace("staggered\"", "hexagonal\" hexsidelength=\"8\"")
    };
    let layer = tiles("a", "0,0,0,0,1,0");
    for (header, cell, area) in [
        (isometric.into(), [20.0, 20.0, 60.0, 40.0], 400.0),
        (staggered("y", "odd"), [60.0, 10.0, 100.0, 30.0], 400.0),
        (staggered("x", "even"), [20.0, 20.0, 60.0, 40.0], 400.0),
        (hexagonal("y", "even"), [40.0, 14.0, 80.0, 34.0], 560.0),
        (hexagonal("x", "odd"), [24.0, 30.0, 64.0, 50.0], 480.0),
    ] {
        let map = oriented(&header, &layer);
        if map.grid().is_some() {
            let centre = [(cell[0] + cell[2]) / 2.0, (cell[1] + cell[3]) / 2.0];
            assert_eq!(map.frame().point_of(map.cell_at(centre).unwrap()), centre.into());
        }
        // Tiles with objects are never a grid.
        let text = format!(
            r#"<map {header} width="3" height="2">{}{layer}<objectgroup name="b"/></map>"#,
            tileset(10, "")
        );
        let map = open(Loader::new().layer("a").layer("b"), &text);
        assert_eq!(only_box(&map), cell, "{header}");
        let taut::Shape::Polygon(mut rings) = map.world().unwrap().boundary()[0].shape() else {
            panic!()
        };
        let ring = rings.next().unwrap();
        let twice: f64 =
            ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a.x * b.y - a.y * b.x).sum();
        assert_eq!(twice.abs() / 2.0, 6.0 * area, "{header}");
    }
    for (object, expected) in [
        (r#"<object x="20" y="20" width="20" height="20"/>"#, [20.0, 20.0, 60.0, 40.0]),
        (r#"<object gid="1" x="20" y="20"/>"#, [35.0, 10.0, 45.0, 20.0]),
    ] {
        assert_eq!(
            only_box(&oriented(isometric, &format!("<objectgroup>{object}</objectgroup>"))),
            expected
        );
    }
}

/// Five by four hexagons, whose centres are worked out here as Tiled's manual gives them.
#[test]
fn hexagons_are_a_grid_whose_steps_join_their_centres() {
    let solid = [[1, 0], [1, 1], [3, 2], [3, 3]];
    let cells = Vec::from_iter((0..4).flat_map(|y| (0..5).map(move |x| [x, y])));
    let data = Vec::from_iter(cells.iter().map(|at| if solid.contains(at) { "1" } else { "0" }));
    for (axis, index) in [("y", "odd"), ("y", "even"), ("x", "odd"), ("x", "even")] {
        let text = format!(
            r#"<map orientation="hexagonal" width="5" height="4" tilewidth="40" tileheight="20"
hexsidelength="8" staggeraxis="{axis}" staggerindex="{index}"><tileset firstgid="1" source="t.tsx"/>
<layer width="5" height="4"><data encoding="csv">{}</data></layer></map>"#,
            data.join(",")
        );
        let map = loader().read("a.tmx", text.as_bytes()).unwrap();
        let center = |[x, y]: [i32; 2]| {
            let shift = |line: i32| f64::from(u8::from((line % 2 == 1) == (index == "odd")));
            match axis {
                "y" => Point::new(f64::from(20 + 40 * x) + 20.0 * shift(y), f64::from(10 + 14 * y)),
                _ => Point::new(f64::from(20 + 24 * x), f64::from(10 + 20 * y) + 10.0 * shift(x)),
            }
        };
        let steps = map.router(Travel::new()).unwrap();
        let lines = map.router(Travel::new().any_angle(true)).unwrap();
        for &cell in &cells {
            for router in [&steps, &lines] {
                assert_eq!(router.is_free(center(cell)).unwrap(), !solid.contains(&cell));
            }
        }
        // Each point is in the hexagon that is drawn round it.
        for (x, y) in (0..70).flat_map(|x| (0..40).map(move |y| (f64::from(x), f64::from(y)))) {
            let point = [3.37 * x - 5.01, 2.41 * y - 5.003];
            assert_eq!(steps.is_free(point), lines.is_free(point), "{axis} {index} {point:?}");
        }
        let (from, to) = (center([0, 0]), center([4, 3]));
        let route = steps.find(from + Point::new(3.0, 2.0), to).unwrap();
        let points = route.points();
        assert!(points.iter().all(|at| cells.iter().any(|cell| center(*cell) == *at)));
        assert_eq!([points[0], route.end()], [from, to]);
        let walked: f64 = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        assert!((route.length() - walked).abs() < 1e-9);
        assert!(route.point_at(points[0].distance(points[1])).unwrap().distance(points[1]) < 1e-9);
        let straight = lines.find(from, to).unwrap();
        assert!(from.distance(to) < straight.length() && straight.length() < walked);
        assert_length(&map.to_world().unwrap(), from.into(), to.into(), straight.length());
        let copy = Map::from_scene(&map.to_scene().unwrap()).unwrap();
        assert_eq!(copy.router(Travel::new()).unwrap().find(from, to).unwrap(), route);
        assert!(map.encode("a.yaml").unwrap_err().to_string().contains("hexagons"));
        let error = map.router(Travel::new().moves(Moves::Four)).unwrap_err();
        assert!(error.to_string().contains("hexagons"));

        let (mut edited, revision) = (map.clone(), map.revision().unwrap());
        let cell = map.cell_at(to).unwrap();
        edited.grid_mut().unwrap().set_blocked(cell, true).unwrap();
        assert!(edited.changed_near(&straight, revision).unwrap());
        assert!(edited.obstruction(&straight).unwrap().is_some());
        assert!(map.obstruction(&straight).unwrap().is_none());
    }
}
