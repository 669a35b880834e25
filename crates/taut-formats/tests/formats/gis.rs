//! GeoPackages and shapefiles, which the crates for those formats write here.

use std::io::{Cursor, Write};

use rusqlite::Connection;
use shapefile::dbase::{self, FieldValue, TableWriterBuilder};
use shapefile::{Point, Polygon, PolygonRing, ShapeWriter};
use taut_formats::{Loader, Map, MapExt, Travel};

use crate::{assert_length, assert_refused, encoded};

const YARD: [f64; 4] = [-9.0, -9.0, 20.0, 9.0];
const SHED: [f64; 4] = [3.0, -4.0, 7.0, 4.0];

fn corners([left, bottom, right, top]: [f64; 4]) -> [[f64; 2]; 5] {
    [[left, bottom], [left, top], [right, top], [right, bottom], [left, bottom]]
}

#[track_caller]
fn assert_is_site(map: &Map) {
    assert_length(map, [0.0, 0.0], [10.0, 0.0], 14.0);
    assert_eq!(status(map, [30.0, 0.0]), Some("goal_blocked"));
    assert!(String::from_utf8(encoded(map, "a.geojson")).unwrap().contains("kůlna"));
}

fn status(map: &Map, to: [f64; 2]) -> Option<&'static str> {
    map.router(Travel::new()).unwrap().find([0.0, 0.0], to).err()?.status()
}

/// With an envelope of x and y.
fn blob(rectangle: [f64; 4]) -> Vec<u8> {
    let mut blob = [&b"GP\0\x03"[..], &[0; 4 + 32], &[1]].concat();
    blob.extend([3u32, 1, 5].into_iter().flat_map(u32::to_le_bytes));
    blob.extend(corners(rectangle).into_iter().flatten().flat_map(f64::to_le_bytes));
    blob
}

/// A package of one layer, `site`, which is left open.
fn package(path: &std::path::Path) -> Connection {
    let database = Connection::open(path).unwrap();
    let tables = "PRAGMA journal_mode = WAL;
        CREATE TABLE gpkg_contents AS SELECT 'site' AS table_name, 'features' AS data_type;
        CREATE TABLE gpkg_geometry_columns AS
            SELECT 'site' AS table_name, 'geom' AS column_name, 7 AS srs_id;
        CREATE TABLE gpkg_spatial_ref_sys AS SELECT 7 AS srs_id, 'epsg' AS organization,
            32633 AS organization_coordsys_id, '' AS definition;
        CREATE TABLE site (fid INTEGER PRIMARY KEY, geom BLOB, role TEXT, name TEXT);";
    database.execute_batch(tables).unwrap();
    let rows = "INSERT INTO site VALUES (1, ?, 'boundary', NULL), (2, ?, NULL, 'kůlna'),
        (3, NULL, NULL, NULL)";
    database.execute(rows, [blob(YARD), blob(SHED)]).unwrap();
    database
}

fn package_with(edit: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    package(&folder.path().join("a.gpkg")).execute_batch(edit).unwrap();
    std::fs::read(folder.path().join("a.gpkg")).unwrap()
}

#[test]
fn a_geopackage_has_its_attributes_and_its_crs() {
    let map = Loader::new().read("a.gpkg", &package_with("")).unwrap();
    assert_is_site(&map);
    assert_eq!(map.crs().unwrap().epsg(), Some(32633));
    assert_eq!(map.features().without_shapes().next().unwrap().id, Some(3.into()));
}

#[test]
fn a_geopackage_that_is_open_elsewhere_has_its_latest_edits() {
    let folder = tempfile::tempdir().unwrap();
    let _editor = package(&folder.path().join("a.gpkg"));
    assert_is_site(&Map::open(folder.path().join("a.gpkg")).unwrap());
}

#[test]
fn the_layers_of_a_geopackage_are_chosen_and_combined() {
    let two = package_with(
        "CREATE TABLE \"a \"\"yard\"\"\" AS SELECT * FROM site WHERE fid = 1;
         DELETE FROM site WHERE fid = 1;
         INSERT INTO gpkg_geometry_columns VALUES ('a \"yard\"', 'geom', 7);",
    );
    assert_eq!(Loader::new().read("a.gpkg", &two).unwrap_err().layers(), ["a \"yard\"", "site"]);
    assert_refused(&Loader::new().layer("roads"), "a.gpkg", &two, "no layer \"roads\"");
    assert_eq!(
        status(&Loader::new().layer("Site").read("a.gpkg", &two).unwrap(), [30.0, 0.0]),
        None
    );
    assert_is_site(&Loader::new().layer("site").layer("a \"yard\"").read("a.gpkg", &two).unwrap());
}

#[test]
fn a_broken_geopackage_is_refused() {
    let whole = package_with("");
    let endless = "DROP TABLE site; CREATE VIEW site AS WITH RECURSIVE numbers(n) AS
        (SELECT 1 UNION ALL SELECT n + 1 FROM numbers) SELECT NULL AS geom FROM numbers WHERE n < 0";
    for (bytes, cause) in [
        (b"PK".to_vec(), "not a GeoPackage"),
        (whole[..whole.len() / 2].to_vec(), "not a whole GeoPackage"),
        (package_with("DROP TABLE gpkg_contents"), "gpkg_contents"),
        (package_with("UPDATE gpkg_contents SET data_type = 'tiles'"), "no layer of features"),
        (package_with("UPDATE site SET geom = substr(geom, 1, 70)"), "row 1: the WKB is cut short"),
        (package_with(endless), "takes too long"),
    ] {
        assert_refused(&Loader::new(), "a.gpkg", bytes, cause);
    }
}

/// Whether it is a shell, and its rectangle.
type Ring = (bool, [f64; 4]);

/// The files of a shapefile by their extensions. Each shape is its role and its rings.
fn shapefile(shapes: &[(&str, &[Ring])]) -> Vec<(&'static str, Vec<u8>)> {
    let [mut shp, mut shx, mut dbf] = [(); 3].map(|()| Cursor::new(Vec::new()));
    let field = |name: &str| name.try_into().unwrap();
    let encoding = dbase::encoding::EncodingRs::from(dbase::encoding_rs::WINDOWS_1250);
    let table = TableWriterBuilder::with_encoding(encoding)
        .add_character_field(field("role"), 18)
        .add_character_field(field("name"), 10);
    let geometries = ShapeWriter::with_shx(&mut shp, &mut shx);
    let mut writer = shapefile::Writer::new(geometries, table.build_with_dest(&mut dbf));
    for (role, rings) in shapes {
        let ring = |&(is_shell, rectangle)| {
            let points = corners(rectangle).map(|[x, y]| Point::new(x, y)).into();
            if is_shell { PolygonRing::Outer(points) } else { PolygonRing::Inner(points) }
        };
        let mut row = dbase::Record::default();
        for (name, text) in [("role", *role), ("name", "kůlna")] {
            row.insert(name.into(), FieldValue::Character(Some(text.into())));
        }
        let polygon = Polygon::with_rings(rings.iter().map(ring).collect());
        writer.write_shape_and_record(&polygon, &row).unwrap();
    }
    drop(writer);
    let system = br#"PROJCS["Site grid",UNIT["Meter",1.0]]"#;
    let [shp, shx, dbf] = [shp, shx, dbf].map(Cursor::into_inner);
    vec![("shp", shp), ("shx", shx), ("DBF", dbf), ("cpg", b"1250".into()), ("prj", system.into())]
}

fn site() -> Vec<(&'static str, Vec<u8>)> {
    shapefile(&[("boundary", &[(true, YARD)]), ("", &[(true, SHED)])])
}

fn open(files: &[(&str, Vec<u8>)]) -> Result<Map, taut_formats::Error> {
    let add =
        |all: Loader, (kind, bytes): &(_, Vec<u8>)| all.companion(format!("a.{kind}"), &**bytes);
    files.iter().fold(Loader::new(), add).read("a.shp", &files[0].1)
}

fn zipped(stems: &[&str]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (stem, (kind, bytes)) in
        stems.iter().flat_map(|it| site().into_iter().map(move |f| (it, f)))
    {
        archive
            .start_file(format!("{stem}.{kind}"), zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(&bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_shapefile_has_its_attributes_and_its_crs() {
    let mut files = site();
    assert_eq!(open(&files).unwrap().crs().unwrap().to_string(), "Site grid");
    assert_is_site(&open(&files).unwrap());
    files.remove(1);
    assert_is_site(&open(&files).unwrap());
    assert_is_site(&Loader::new().read("a.zip", &zipped(&["x/a", "__MACOSX/x/._a"])).unwrap());

    let two = zipped(&["a", "b"]);
    assert_refused(&Loader::new(), "a.zip", &two, "--layer among \"a\", \"b\"");
    assert_is_site(&Loader::new().layer("b").read("a.zip", &two).unwrap());
}

#[test]
fn letters_of_an_unknown_encoding_are_refused() {
    let mut files = site();
    files.retain(|file| file.0 != "cpg");
    // The header's byte for the code page.
    files[2].1[29] = 0;
    assert!(open(&files).unwrap_err().to_string().contains("name it in a .cpg file"));
}

#[test]
fn shells_may_overlap_and_holes_come_in_any_order() {
    let [far, court, annex] =
        [[20.0, 0.0, 30.0, 9.0], [22.0, 2.0, 24.0, 4.0], [5.0, 0.0, 9.0, 2.0]];
    let rings = [(true, far), (true, SHED), (false, court), (true, annex)];
    let map = open(&shapefile(&[("", &rings)])).unwrap();
    assert_eq!(status(&map, [23.0, 3.0]), Some("unreachable"));
    assert_eq!(status(&map, [6.0, 1.0]), Some("goal_blocked"));
}

#[test]
fn a_deleted_row_takes_its_shape_with_it() {
    let mut files = shapefile(&[("", &[(true, SHED)]), ("boundary", &[(true, YARD)])]);
    let first_row = usize::from(files[2].1[8]);
    files[2].1[first_row] = b'*';
    let map = open(&files).unwrap();
    assert_eq!((map.world().unwrap().len(), map.boundary().len()), (0, 1));
}

#[test]
fn a_broken_shapefile_is_refused() {
    let with = |index: usize, edit: &dyn Fn(&mut Vec<u8>)| {
        let mut files = site();
        edit(&mut files[index].1);
        open(&files).unwrap_err().to_string()
    };
    let one_row = shapefile(&[("", &[(true, SHED)])]).remove(2).1;
    assert!(with(0, &|shp| shp.truncate(300)).contains("record 2: not a whole shapefile"));
    assert!(with(0, &|shp| shp[3] = 0).contains("not a whole shapefile"));
    assert!(with(2, &|dbf| dbf.truncate(110)).contains("not a whole .dbf"));
    assert!(with(2, &|dbf| dbf.clone_from(&one_row)).contains("fewer rows"));
    assert!(open(&site()[..2]).unwrap_err().to_string().contains(".dbf file of the same name"));
    assert_refused(&Loader::new(), "a.zip", &zipped(&["a"])[..200], "not a whole zip");
    assert_refused(&Loader::new(), "a.zip", zipped(&[]), "no .shp");
}

#[test]
fn the_numbers_of_a_shapefile_keep_all_their_digits() {
    for (kind, digits) in [(b'F', "1234.56789"), (b'N', "36028797018963969")] {
        let mut files = shapefile(&[(digits, &[(true, SHED)])]);
        // The first field's type.
        files[2].1[43] = kind;
        let map = open(&files).unwrap();
        let shed = map.features().of_obstacle(map.world().unwrap().ids().next().unwrap()).unwrap();
        assert_eq!(shed.properties["role"].to_string(), digits);
    }
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused_or_whole() {
    let scene = |map: Map| map.to_scene().unwrap();
    for without_index in [false, true] {
        let mut files = site();
        files.retain(|(kind, _)| !(without_index && *kind == "shx"));
        let whole = scene(open(&files).unwrap());
        for index in 0..files.len() - 2 {
            let mut files = files.clone();
            while files[index].1.pop().is_some() {
                assert!(open(&files).ok().is_none_or(|map| scene(map) == whole), "{files:?}");
            }
        }
    }
    for (name, bytes, step) in [("a.zip", zipped(&["a"]), 7), ("a.gpkg", package_with(""), 512)] {
        for size in (1..bytes.len()).step_by(step) {
            assert!(Loader::new().read(name, &bytes[..size]).is_err(), "{size} bytes of {name}");
        }
    }
}

#[test]
fn a_damaged_shapefile_opens_or_is_refused_by_name() {
    let (whole, rng) = (site(), &mut taut_scenes::Rng::new(1));
    let mut refused = 0;
    for _ in 0..3000 {
        let mut files = whole.clone();
        for _ in 0..1 + rng.below(3) {
            let bytes = &mut files[rng.below(3)].1;
            let place = rng.below(bytes.len());
            bytes[place] = [0, 0x7f, 0xff, rng.below(256) as u8][rng.below(4)];
        }
        if let Err(error) = open(&files) {
            assert!(error.to_string().starts_with("a.shp: "), "{error}");
            refused += 1;
        }
    }
    assert!(refused > 300, "{refused}");
}
