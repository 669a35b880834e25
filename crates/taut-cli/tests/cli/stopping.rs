use std::process::Output;

use crate::{Folder, command};

fn run_with_closed_pipe(folder: &Folder, line: &str) -> Output {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    command(folder.0.path(), line).stdout(writer).output().unwrap()
}

/// The last search of each file fails, since its costs overflow. So the status tells if it ran.
#[test]
fn a_closed_pipe_stops_the_searches() {
    let queries = format!("from_x,from_y,to_x,to_y\n{}3,0,5,0\n", "0,0,1,0\n".repeat(100));
    let points = format!("x,y\n{}3,0\n5,0\n", "0,0\n".repeat(100));
    let costs = "1,1,inf,1e308,1e308,1e308";
    let folder = Folder::with(&[("mud.csv", costs), ("q.csv", &queries), ("p.csv", &points)]);
    for line in ["batch mud.csv q.csv --costs", "matrix mud.csv p.csv --costs"] {
        folder.run(line).exits(2).tells("add up");
        let output = run_with_closed_pipe(&folder, line);
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn a_check_gives_its_verdict_though_nobody_reads_the_rows() {
    let rows = "0,0,1,0,1\n".repeat(100);
    let queries = format!("from_x,from_y,to_x,to_y,expected\n{rows}0,0,1,0,2\n");
    let folder = Folder::with(&[("hall.txt", ".."), ("q.csv", &queries)]);
    let output = run_with_closed_pipe(&folder, "batch hall.txt q.csv --check");
    assert_eq!(output.status.code(), Some(1));
}
