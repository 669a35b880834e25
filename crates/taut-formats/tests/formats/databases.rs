//! WKT and WKB as databases and GIS programs export them.

use taut_formats::Loader;

use crate::{as_saved, assert_length, assert_refused, encoded, read};

const BOX: &str = "POLYGON((3 -4,7 -4,7 4,3 4,3 -4))";

/// The box as WKB in hexadecimal, with a header of words and any ordinates after x and y.
fn hex_box(is_big_endian: bool, header: &[u32], more: &[f64]) -> String {
    let digits = |bytes: &mut [u8]| {
        if is_big_endian {
            bytes.reverse();
        }
        String::from_iter(bytes.iter().map(|byte| format!("{byte:02X}")))
    };
    let words = header.iter().chain(&[1, 5]).map(|word| digits(&mut word.to_le_bytes()));
    let corners = [[3.0, -4.0], [7.0, -4.0], [7.0, 4.0], [3.0, 4.0], [3.0, -4.0]];
    let numbers = corners.iter().flat_map(|corner| corner.iter().chain(more));
    let numbers = numbers.map(|number| digits(&mut number.to_le_bytes()));
    format!("0{}{}", u8::from(!is_big_endian), String::from_iter(words.chain(numbers)))
}

#[test]
fn a_geometry_is_found_in_any_export() {
    let plain = hex_box(false, &[3], &[]);
    for text in [
        format!("id,footprint,height\n1,\"{BOX}\",12\n"),
        format!("Site 2\nid;outline\n1;\n2;NULL\n3;{BOX}\n"),
        format!("id,shape,geometry\n1,oblong,\"{BOX}\"\n"),
        format!("id,centre,geom\n1,POINT (0 0),\"{BOX}\"\n"),
        format!("id\tgeom\n1\t{BOX}\n2\t\\N\n"),
        format!("1\t\\N\n2\tSRID=0;{BOX}\n"),
        format!("  st_astext\n-------------\n {BOX}\n\n(2 rows)\n"),
        format!(" id | area\n----+------\n  1 | {BOX}\n  2 |\n(2 Zeilen)\n"),
        format!("geom\nNULL\n{plain}\n\\N\n"),
        format!("id,st_asbinary\n1,\\x{}\n", plain.to_lowercase()),
        format!("id\tb\n1\t\\\\x{plain}\n"),
        format!("id,b\n1,0x{}\n", hex_box(true, &[3], &[])),
        format!("id,b\n1,{}\n", hex_box(false, &[3003], &[1.0, 2.0])),
        format!("id,b\n1,{}\n", hex_box(true, &[0x8000_0003], &[1.0])),
        "MULTISURFACE (CURVEPOLYGON (COMPOUNDCURVE ((3 -4, 7 -4), (7 -4, 7 4, 3 4, 3 -4))))".into(),
    ] {
        for saved in as_saved(&text) {
            let map = Loader::new().read("a.csv", &saved).unwrap_or_else(|e| panic!("{e}\n{text}"));
            assert_eq!(map.world().unwrap().len(), 1, "{text}");
            assert_length(&map, [0.0, 0.0], [10.0, 0.0], 14.0);
        }
    }
}

#[test]
fn an_srid_is_the_crs_and_is_written_again() {
    let map = read("a.csv", format!("id,geom\n1,{}", hex_box(false, &[0x2000_0003, 32633], &[])));
    assert_eq!(map.crs().unwrap().epsg(), Some(32633));
    assert!(encoded(&map, "a.wkt").starts_with(b"SRID=32633;GEOMETRYCOLLECTION ("));
}

#[test]
fn a_circle_may_have_any_number_of_arcs() {
    let round = 2.0 * 75f64.sqrt() + 5.0 * std::f64::consts::PI / 3.0;
    for ring in [
        "CircularString (0 5, 5 0, 0 -5, -5 0, 0 5)",
        "CIRCULARSTRING (5 0, 4 3, 3 4, -4 3, -5 0, 0 -5, 5 0)",
        "COMPOUNDCURVE (CIRCULARSTRING (5 0, 0 5, -5 0), CIRCULARSTRING (-5 0, 0 -5, 5 0))",
    ] {
        let map = read("a.wkt", format!("MULTISURFACE (CURVEPOLYGON ({ring}))"));
        assert_length(&map, [-10.0, 0.0], [10.0, 0.0], round);
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    let plain = hex_box(false, &[3], &[]);
    for (text, cause) in [
        (format!("a,b\n\"{BOX}\",POINT (0 0)"), "any of the columns \"a\", \"b\""),
        (format!("1\t{BOX}\tboundary"), "needs a header"),
        (format!("id,wkt\n1,\"{BOX}\",boundary"), "line 2: the row has 3 cells"),
        (format!("wkt,role,Role\n\"{BOX}\",,boundary"), "two columns"),
        (format!("SRID=4326;{BOX}\nSRID=3857;{BOX}"), "line 2: the SRID"),
        (format!("id,geom\n1,{}", &plain[..80]), "line 2: the WKB is cut short"),
        (format!("id,geom\n1,{plain}00"), "after its end"),
        (format!("id,geom\n1,{}FFFFFF7F", &plain[..10]), "no room"),
        (format!("id,geom\n1,{}", "010700000001000000".repeat(100)), "nesting"),
        (format!("TIN (((0 0, 1 0, 0 1)))\n{BOX}"), "line 1: expected POLYGON"),
        (format!("{BOX}\nPOINT (2 1e999)"), "line 2: a point is (2, inf)"),
        ("POLYGON ((0 0, 4 0 4 4, 0 4))".into(), "comma missing"),
        ("CURVEPOLYGON (CIRCULARSTRING (0 5, 5 0, 0 -5, -4 0, 0 5))".into(), "whole, solid"),
        ("CURVEPOLYGON (CIRCULARSTRING (0 5, 5 0, 0 -5, 5 0, 0 5))".into(), "whole, solid"),
    ] {
        assert_refused(&Loader::new(), "a.wkt", text, cause);
    }
}
