use taut::Point;
use taut_formats::{read_points, read_queries};

use crate::as_saved;

#[test]
fn queries_are_read_however_they_are_saved() {
    for text in [
        "from_x,from_y,to_x,to_y,expected\n-1.5,2,1234.125,4,7.25\n",
        "sep=;\nTrips, week 3;;;;\n;;;;\nFROM_X;From Y;To-X (m);toY;Expected\n-1,5;2;1.234,125;4;7,25\n;;;;\n",
        "note\tto_y\tto_x\tfrom_y\tfrom_x\tradius\texpected\nhello\t4\t1,234.125\t2\t-1.5\tNA\t7.25\n",
        "\"from_x\",\"from_y\",\"to_x\",\"to_y\",expected_status,expected,\n\"-1,5\",2,\"1234,125\",4,Found,\"7,25\",\n",
        "# from_x, from_y, to_x, to_y, expected\n-1.5, 2, 1234.125, 4, 7.25\n# end\n",
        "version 1\n0\tlevel 2.map\t9\t9\t-1.5\t2\t1234.125\t4\t7.25\n",
        "Version 1.0\n0 level.map 9 9 -1.5 2 1234.125 4 7.25 extra\n",
    ] {
        for saved in as_saved(text) {
            let rows = read_queries(&saved).unwrap_or_else(|error| panic!("{text}: {error}"));
            let [row] = &rows[..] else { panic!("{text}: {rows:?}") };
            assert_eq!(
                (row.from, row.to),
                (Point::new(-1.5, 2.0), Point::new(1234.125, 4.0)),
                "{text}"
            );
            assert_eq!((row.radius, row.expected.unwrap().length()), (None, Some(7.25)), "{text}");
        }
    }
}

#[test]
fn a_scenario_may_have_been_summed_in_single_precision() {
    let rows = read_queries(b"version 1\n0 a.map 400 400 1 1 300 200 426.764\n").unwrap();
    let expected = rows[0].expected.unwrap().with_tolerance(0.0);
    assert!(expected.accepts(Ok(291.0 + 96.0 * std::f64::consts::SQRT_2)));
    assert!(!expected.accepts(Ok(426.76452)));
}

#[test]
fn ids_stay_text() {
    let rows = read_points("id;x;y;z\n007;1,250;2;9\n\"a;\"\"é\";3;4;9\n".as_bytes()).unwrap();
    assert_eq!(
        rows.iter().map(|row| row.id.as_deref().unwrap()).collect::<Vec<_>>(),
        ["007", "a;\"é"]
    );
    assert_eq!(rows[0].point, Point::new(1.25, 2.0));
}

#[test]
fn what_is_wrong_or_ambiguous_is_named() {
    for (text, cause) in [
        (&b"1,2\n3,4\n"[..], "no header"),
        (b"title\nx,z\n1,2\n", "line 2: the header has no column y"),
        (b"x,y,X\n1,2,3\n", "two columns named x"),
        (b"x,y\r\n\r\n1,2\r\n1,\r\n", "line 4: y needs a number"),
        (b"x,y\n1,5,2,5\n", "line 2: there are 4 cells"),
        (b"x,y\n\"1,234\",2\n", "line 2: x: \"1,234\" could have"),
        (b"x,y\n1,inf\n", "line 2: y"),
        (b"id,x,y\ncaf\xe9,1,2\n", "UTF-8"),
    ] {
        let message = read_points(text).unwrap_err().to_string();
        assert!(message.contains(cause), "no {cause:?} in: {message}");
    }
}
