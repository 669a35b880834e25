use taut_formats::{Picture, Travel};

use crate::read;

#[test]
fn a_png_shows_the_cells_and_the_path_where_they_are() {
    let map = read("a.txt", "...\n##.\n");
    let route = map.router(Travel::new()).unwrap().find([0.0, 0.0], [2.0, 1.0]).unwrap();
    let png = Picture::new(&map).route(&route).size(150).png().unwrap();
    let image = image::load_from_memory(&png).unwrap().to_rgb8();
    assert_eq!(image.dimensions(), (150, 100));
    let [wall, floor, path] = [(25, 75), (75, 10), (75, 25)].map(|(x, y)| image.get_pixel(x, y).0);
    assert!(wall[0] < 100 && floor[2] > 200 && path[0] > 200 && path[2] < 100);
}

#[test]
fn a_keep_out_zone_has_a_colour_of_its_own_and_shows_the_walls_in_it() {
    let mut map = read("a.txt", "#.#.\n");
    map.set_keep_out(vec![taut::Obstacle::rectangle([1.0, 0.0], [3.0, 1.0]).unwrap()]).unwrap();
    let png = Picture::new(&map).size(200).png().unwrap();
    let image = image::load_from_memory(&png).unwrap().to_rgb8();
    let [wall, zone, wall_in_zone, floor] = [25, 75, 125, 175].map(|x| image.get_pixel(x, 25).0);
    assert!(zone != wall && zone != floor && wall_in_zone == wall, "{zone:?}");
}

#[test]
fn polygons_are_drawn_with_y_up() {
    let map = read("a.wkt", "POLYGON ((0 0, 9 0, 0 9))");
    let image =
        image::load_from_memory(&Picture::new(&map).size(100).png().unwrap()).unwrap().to_luma8();
    assert!(image.get_pixel(20, 80).0[0] < 200 && image.get_pixel(80, 20).0[0] > 240);
}

#[test]
fn names_stay_text_in_svg() {
    let feature = r#"{"type": "Feature", "properties": {"name": "<b>A&B\u0000", "radius": 1},
        "geometry": {"type": "Point", "coordinates": [0, 0]}}"#;
    assert!(
        Picture::new(&read("a.json", feature)).svg().contains("<title>&lt;b&gt;A&amp;B </title>")
    );
}
