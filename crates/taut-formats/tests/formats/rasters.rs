use taut_formats::{Loader, Map};

use crate::{as_saved, assert_length, assert_refused, has_note, read, rows};

const HEADER: &str = "ncols 3\nnrows 2\nxllcorner 1000\nyllcorner 2000\ncellsize 10\n";

/// The middle cell of the top row is blocked, and the lower left corner is at 1000,2000.
#[track_caller]
fn assert_placed(map: &Map) {
    assert_eq!(rows(map), ".../.#.");
    assert_eq!(map.bounds().unwrap().min, [1000.0, 2000.0].into());
    assert_length(map, [1005.0, 2015.0], [1025.0, 2015.0], 40.0);
}

#[test]
fn an_ascii_raster_is_placed_by_its_header() {
    for text in [
        format!("{HEADER}0 1 0\n0 0 0\n"),
        format!("{HEADER}NODATA_value -9999\n0 -9999.0 0 0\n0 0\n"),
        format!("{HEADER}NODATA_value -3.4028234663852886e+38\n0 -3.402823e+38 0\n0 0 0\n"),
        "NCOLS 3\nNROWS 2\nXLLCENTER 1005,0\nYLLCENTER 2005\nDX 10\nDY 10\n0 nan 0\n0 0 0".into(),
    ] {
        as_saved(&text).into_iter().for_each(|saved| assert_placed(&read("a.asc", saved)));
    }
    let costs = format!("{HEADER}NODATA_value 9\n1 9 1\n1 2.5 1\n");
    let map = Loader::new().costs(true).read("a.txt", costs.as_bytes()).unwrap();
    assert_eq!(map.grid().unwrap().cost([1, 0]), Ok(2.5));
    assert!(rows(&map) == ".../.#." && has_note(&map, "1 cell with no data"));
}

#[test]
fn a_broken_or_unfit_ascii_raster_is_refused() {
    let whole = format!("{HEADER}0 1 0\n0 0 0\n");
    for (text, cause) in [
        (format!("{HEADER}0 1 0\n"), "3 × 2 cells, but the file has 3"),
        (whole.replace("0 1 0", "0 7 0"), "row 1, column 2: found 7"),
        (whole.replace("ncols 3", "ncols 99999"), "limit"),
        (whole.replace("cellsize 10", "dx 10\ndy 12"), "not squares"),
        (whole.replace("yllcorner 2000\n", ""), "needs yllcorner"),
        (whole.replace("000", "4").replace("size 10", "size 0.0003"), "in degrees"),
    ] {
        assert_refused(&Loader::new(), "a.asc", text, cause);
    }
    let beside =
        Loader::new().companion("a.prj", r#"GEOGCS["GCS_WGS_1984",UNIT["Degree",0.01745]]"#);
    assert_refused(&beside, "a.asc", whole, "in degrees");
}

#[cfg(feature = "geotiff")]
mod geotiff {
    use std::io::Cursor;

    use tiff::encoder::{TiffEncoder, colortype};
    use tiff::tags::Tag;

    use super::*;

    const STEPS: (Tag, &[f64]) = (Tag::ModelPixelScaleTag, &[10.0, 10.0, 0.0]);
    const CORNER: (Tag, &[f64]) = (Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 1000.0, 2020.0, 0.0]);

    /// Three by two cells, of which the second has no data.
    fn file(place: &[(Tag, &[f64])], [key, value]: [u16; 2]) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        let mut encoder = TiffEncoder::new(&mut file).unwrap();
        let mut image = encoder.new_image::<colortype::Gray32Float>(3, 2).unwrap();
        let tags = image.encoder();
        place.iter().for_each(|(tag, numbers)| tags.write_tag(*tag, *numbers).unwrap());
        tags.write_tag(Tag::GeoKeyDirectoryTag, &[1, 1, 0, 1, key, 0, 1, value][..]).unwrap();
        tags.write_tag(Tag::GdalNodata, "-99.9").unwrap();
        image.write_data(&[0.0, -99.9, 0.0, 0.0, 0.0, 0.0]).unwrap();
        file.into_inner()
    }

    #[test]
    fn is_placed_by_its_tags() {
        assert_placed(&read("a.tif", file(&[STEPS, CORNER], [1024, 1])));
        let center = (Tag::ModelTiepointTag, &[1.0, 0.0, 0.0, 1015.0, 2015.0, 0.0][..]);
        assert_placed(&read("a.tif", file(&[STEPS, center], [1025, 2])));
        let quarter_turn = [[0.0, 10.0, 0.0, 50.0], [10.0, 0.0, 0.0, 70.0], [0.0; 4], [0.0; 4]];
        let place = (Tag::ModelTransformationTag, quarter_turn.as_flattened());
        assert_length(&read("a.tiff", file(&[place], [1024, 1])), [55.0, 75.0], [55.0, 95.0], 40.0);
    }

    #[test]
    fn is_refused_without_a_place_in_a_plane() {
        let whole = file(&[STEPS, CORNER], [1024, 1]);
        for (bytes, cause) in [
            (file(&[], [1024, 1]), "does not say where"),
            (file(&[STEPS, CORNER], [1024, 2]), "in degrees"),
            (file(&[STEPS, CORNER], [3072, 3857]), "in Web Mercator"),
            (whole[..whole.len() / 2].to_vec(), "not a whole GeoTIFF"),
        ] {
            assert_refused(&Loader::new(), "a.tif", bytes, cause);
        }
    }
}
