use std::io::Cursor;

use image::{DynamicImage, GrayAlphaImage, GrayImage, ImageFormat};
use taut_formats::{Loader, MapExt, Travel};

use crate::{as_saved, assert_refused, encoded, has_note, read, rows};

fn file_of(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn text_grids_and_matrices_are_read_however_they_are_saved() {
    for (name, text) in [
        ("a.map", "type octile\nheight 2\nwidth 3\nmap\nGT.\n@SW\n"),
        ("a.txt", "Level one\nWIDTH 3\nHEIGHT 2\nMAP\n.@.\n@.@"),
        ("a.txt", "# Level one\n.#.\n#.#\n"),
        ("a.csv", "0,1,0\n1,0,1\n"),
        ("a.csv", "Floor 2;;;\n;;;\n0,0;1,0;0,0;\n1,0;0,0;1,0;\n"),
        ("a.csv", ",0,1,2\n0,False,True,False\n1,True,False,True\n"),
        ("a.csv", "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",1,0,1\n"),
        ("a.txt", "0.0e+00  1.0e+00 0.0e+00\n1 0 1\n"),
    ] {
        for saved in as_saved(text) {
            assert_eq!(rows(&read(name, saved)), ".#./#.#", "{text}");
        }
    }
}

#[test]
fn a_matrix_can_be_costs_or_have_a_threshold() {
    let matrix = b"1,3,0\n9,0.5,2\n";
    assert_refused(&Loader::new(), "a.csv", matrix, "--costs");
    assert_eq!(
        rows(&Loader::new().threshold(3.0).invert(true).read("a.csv", matrix).unwrap()),
        "#.#/.##"
    );

    let map = Loader::new().costs(true).read("a.csv", matrix).unwrap();
    assert_eq!(map.find(&taut_map::Query::new([0.0, 0.0], [1.0, 0.0])).unwrap().cost(), 2.0);
    assert_eq!(encoded(&map, "b.csv"), b"1,3,inf\n9,0.5,2\n");
    let copy = Loader::new().costs(true).read("b.csv", &encoded(&map, "b.csv")).unwrap();
    assert_eq!(copy.grid(), map.grid());
    assert!(map.encode_lossy("b.map").unwrap().notes[0].contains("costs"));
}

#[test]
fn images_of_any_depth_give_the_same_grid() {
    let grey = DynamicImage::from(GrayImage::from_raw(4, 1, vec![0, 127, 128, 255]).unwrap());
    for file in [
        file_of(grey.clone(), ImageFormat::Bmp),
        file_of(grey.to_rgb8(), ImageFormat::Png),
        file_of(grey.to_luma16(), ImageFormat::Png),
        file_of(grey.to_rgba16(), ImageFormat::Png),
        b"P2\n# fifteen levels\n4 1\n15\n0 7 8 15\n".to_vec(),
    ] {
        assert_eq!(rows(&read("a.png", &file)), "##..");
        assert_eq!(rows(&Loader::new().invert(true).read("a.png", &file).unwrap()), "..##");
        assert_eq!(rows(&Loader::new().threshold(200.0).read("a.png", &file).unwrap()), "###.");
    }
}

#[test]
fn clear_pixels_are_free_and_grey_can_be_a_cost() {
    let clear =
        file_of(GrayAlphaImage::from_raw(2, 1, vec![0, 0, 0, 255]).unwrap(), ImageFormat::Png);
    assert_eq!(rows(&read("a.png", clear)), ".#");
    let map =
        Loader::new().costs(true).walkable(true).read("a.pgm", b"P2 3 1 255 255 51 0").unwrap();
    assert_eq!(encoded(&map, "a.csv"), b"1,5,inf\n");
    assert!(has_note(&map, "--walkable has no meaning"));
}

#[test]
fn broken_grids_are_refused_with_their_place() {
    for (name, text, cause) in [
        ("a.map", "height 2\nwidth 2\nmap\n..\n...\n", "line 5: expected 2"),
        ("a.map", "height 9000\nwidth 2\nmap\n..\n", "height of 9000"),
        ("a.map", "height 99999\nwidth 99999\nmap\n", "limit"),
        ("a.map", "height 1\nmap\n.\n", "width"),
        ("a.txt", "....\n.x..\n", "line 2: 'x'"),
        ("a.txt", "S#G\n.#.\n...\n", "line 1: 'S'"),
        ("a.txt", "## \n ##\n", "line 2: a space is not a cell"),
        ("a.map", "height 1\nwidth 2\nmap\n.x\n", "the cell 1,0 is 'x'"),
        ("a.csv", "x,x,0\n0,1,0\n", "line 1: this is as wide as the rows"),
        ("a.csv", "X,X,X\n0,1,0\n", "line 1: this is as wide as the rows"),
        ("a.csv", "NA,NA,NA\n0,1,0\n", "line 1, column 1: the number is missing"),
        ("a.csv", "0,1\n0\n", "line 2: expected 2"),
        ("a.csv", "inf,1\n0,0\n", "line 1, column 1: found inf"),
        ("a.csv", &"0,".repeat(600_000), "line 1 is longer than the limit"),
        ("a.csv", &"0,0\n".repeat(40_000), "limit of 32768 a side"),
        ("a.csv", "0,x,0\n0,1,0\n", "line 1, column 2"),
        ("a.pgm", "P5 16000 16000 255 short", "too short"),
        ("a.pgm", "P5 9 9 255 short", "not a whole"),
    ] {
        assert_refused(&Loader::new(), name, text, cause);
    }
}

/// A matrix read with costs, as its rows with `#` for a blocked cell.
fn costs(text: &str) -> Result<String, taut_formats::Error> {
    let map = Loader::new().costs(true).read("a.csv", text.as_bytes())?;
    let grid = map.grid().unwrap();
    let cell = |x, y| match grid.is_free((x, y)) {
        true => grid.cost((x, y)).unwrap().to_string(),
        false => "#".into(),
    };
    let row = |y| (0..grid.width()).map(|x| cell(x, y)).collect::<String>();
    Ok((0..grid.height()).map(row).collect::<Vec<_>>().join("/"))
}

#[test]
fn labels_are_not_cells() {
    for text in [
        "\"V1\" \"V2\" \"V3\"\n\"1\" 1 9 1\n\"2\" 2 1 1\n",
        "\"V1\",\"V2\",\"V3\"\n1,9,1\n2,1,1\n",
        "row,0,1,2\n0,1,9,1\n1,2,1,1\n",
        "index,a,b,c\n0,1,9,1\n1,2,1,1\n",
        ",a,b,c\nnorth,1,9,1\nsouth,2,1,1\n",
        "0,1,2\n1.0,9.0,1.0\n2.0,1.0,1.0\n",
        "Costs,,\n,,\n1,9,1\n2,1,1\n",
        "# 2 3\n1 9 1\n2 1 1\n",
        "Costs\r1,9,1\r2,1,1\r",
    ] {
        assert_eq!(costs(text).unwrap(), "191/211", "{text}");
    }
    for text in ["0,1,2\n1,9,1\n", "a,b\n0,5\n1,5\n2,5\n", ",10,20\n5,1,1\n15,1,1\n"] {
        assert!(costs(text).unwrap_err().to_string().contains("could be"), "{text}");
    }
}

#[test]
fn a_missing_cost_is_blocked() {
    for (text, expected) in [
        ("1.0,nan,2.0\n1.0,1.0,1.0\n", "1#2/111"),
        ("\"V1\",\"V2\",\"V3\"\nNA,NA,2\n1,1,1\n", "##2/111"),
        (",0,1,2\n0,1.0,,\n1,1.0,1.0,\n", "1##/11#"),
        (",1,\n,,\n3,1,2\n", "#1#/###/312"),
        (",,\n3,1,2\n", "###/312"),
    ] {
        assert_eq!(costs(text).unwrap(), expected, "{text}");
    }
    assert!(costs("1,2,2\n1,2\n").unwrap_err().to_string().contains("line 2: expected 3"));
}

#[test]
fn an_image_that_shows_something_is_never_one_plain() {
    let mask = file_of(GrayImage::from_raw(3, 1, vec![0, 1, 0]).unwrap(), ImageFormat::Png);
    assert_refused(&Loader::new(), "a.png", &mask, "--threshold 1 ");
    assert_eq!(rows(&Loader::new().threshold(1.0).read("a.png", &mask).unwrap()), "#.#");
    let inverted = Loader::new().threshold(1.0).invert(true).read("a.png", &mask).unwrap();
    assert_eq!(rows(&inverted), ".#.");
    assert_refused(&Loader::new(), "a.pgm", "P2 2 1 255 255 200", "every pixel would be free");
    let chalk = GrayAlphaImage::from_raw(2, 1, vec![0, 0, 255, 255]).unwrap();
    assert_refused(&Loader::new(), "a.png", file_of(chalk, ImageFormat::Png), "--invert");
    assert_eq!(rows(&read("a.pgm", "P2 2 1 255 0 0")), "##");
}

#[test]
fn a_jpeg_is_turned_as_its_exif_says_and_must_be_whole() {
    let plan = GrayImage::from_fn(16, 8, |x, _| [if x < 8 { 0 } else { 255 }].into());
    let plain = file_of(plan, ImageFormat::Jpeg);
    assert!(rows(&read("a.JPG", &plain)).starts_with("########......../"));
    // One entry: the orientation is 6, a quarter turn clockwise.
    let exif =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let turned = rows(&read("a.jpeg", [&plain[..2], exif, &plain[2..]].concat()));
    assert_eq!(turned, [["########"; 8], ["........"; 8]].concat().join("/"));
    assert_refused(&Loader::new(), "a.jpg", &plain[..plain.len() - 4], "not a whole");
}

#[test]
fn control_characters_are_spelled_out_in_messages() {
    let error = Loader::new().read("a\x1b[2J.yaml", b"image: \"\\e[2J.pgm\"").unwrap_err();
    assert!(error.to_string().starts_with(r"a\u{1b}[2J.yaml"), "{error}");
    let mut map = read("a.txt", ".");
    map.note("\x07\u{9b}");
    assert_eq!(map.notes(), [r"\u{7}\u{9b}"]);
}

#[test]
fn water_is_crossed_but_neither_entered_nor_left() {
    let text = "type octile\nheight 3\nwidth 4\nmap\nW.W.\nW.W.\nWWW@\n";
    let mut map = read("bay.map", text);
    let points = [[0.0, 0.0], [1.0, 0.0], [2.0, 0.0], [1.0, 1.0]].map(taut::Point::from);
    let router = map.router(Travel::new()).unwrap();
    for router in [router.clone(), router.prepare().unwrap()] {
        let (matrix, trips) = (router.matrix(&points), router.trips(&points, &points, || false));
        let (matrix, trips) = (matrix.unwrap(), trips.unwrap());
        for (index, listed) in matrix.iter().enumerate() {
            let (from, to) = (index / 4, index % 4);
            let expected = match (from % 2, to % 2) {
                _ if from == to => Ok(0.0),
                (0, 0) => Ok(6.0),
                (1, 1) => Ok(1.0),
                _ => Err(taut::Error::GoalBlocked),
            };
            assert_eq!(matrix.distance(from, to), expected);
            assert_eq!(listed, expected.clone().unwrap_or(f64::INFINITY));
            assert_eq!(trips[index].clone().map(|trip| trip.cost), expected);
            assert_eq!(
                router.distance(points[from], points[to]),
                expected.clone().map_err(Into::into)
            );
            let field = router.field(points[to], || false).unwrap();
            assert_eq!(field.distance(points[from]).ok(), expected.ok());
        }
    }
    let query = taut_map::Query::new([0.5, 0.0], [2.5, 0.0]).travel(Travel::new().any_angle(true));
    let route = map.find_until(&query, || false).unwrap();
    assert!((route.length() - (1.0 + 17_f64.sqrt())).abs() < 1e-9);
    assert_eq!(map.obstruction(&route), Ok(None));

    assert_eq!(encoded(&read("a.taut", encoded(&map, "a.taut")), "a.map"), text.as_bytes());
    assert!(map.encode("a.txt").unwrap_err().to_string().contains("the water"));
    map.set_rect_blocked([1, 2].into(), [1, 2].into(), true).unwrap();
    assert!(map.obstruction(&route).unwrap().is_some());
    assert_eq!(map.find(&query).unwrap_err().status(), Some("unreachable"));
}
