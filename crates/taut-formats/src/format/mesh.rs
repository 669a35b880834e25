//! Navigation meshes in the `.mesh` format, versions 2 and 3, read as one boundary polygon.

use std::collections::HashSet;
use std::str::FromStr;

use taut::Point;
use taut_map::Map;

use crate::error::{Result, counted, fail, quoted};
use crate::shapes::Shapes;
use crate::{limits, text};

/// A side of a walkable face, with the face on its left.
struct Side {
    ends: [usize; 2],
    passable: bool,
}

pub(crate) fn read(text: &str) -> Result<Map> {
    let lines = text::lines(text).skip_while(|(_, line)| !starts_mesh(line));
    let words = lines.flat_map(|(number, line)| line.split_whitespace().map(move |w| (number, w)));
    let mut words = Words { words, line: 1 };
    if words.words.next().is_none() {
        fail!("no line starts with `mesh` and a version");
    }
    let (vertices, sides) = words.mesh(text.len()).map_err(|error| error.on_line(words.line))?;

    let passable: HashSet<_> = sides.iter().filter(|s| s.passable).map(|s| s.ends).collect();
    let is_open = |side: &Side| side.passable && passable.contains(&[side.ends[1], side.ends[0]]);
    let walls: Vec<&Side> = sides.iter().filter(|side| !is_open(side)).collect();
    if walls.is_empty() {
        fail!("the mesh has no walkable area");
    }
    let mut shapes = Shapes::new(true);
    shapes.polygon(trace(&vertices, &walls))?;
    let mut map = shapes.into_map()?;
    let one_sided = walls.iter().filter(|side| side.passable).count();
    if one_sided > 0 {
        map.note(format!("closed {} passable from one side only", counted(one_sided, "edge")));
    }
    Ok(map)
}

pub(crate) fn starts_mesh(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next().is_some_and(|word| word.eq_ignore_ascii_case("mesh"))
        && words.next().is_none_or(|version| version.parse::<u32>().is_ok())
}

/// Joins walls end to end. Each vertex has as many walls in as out, so every walk closes.
fn trace(vertices: &[Point], walls: &[&Side]) -> Vec<Vec<Point>> {
    let mut exits = vec![Vec::new(); vertices.len()];
    for Side { ends: [from, to], .. } in walls {
        exits[*from].push(*to);
    }
    let walk_from = |mut at: usize| {
        let mut ring = Vec::new();
        while let Some(next) = exits[at].pop() {
            ring.push(vertices[at]);
            at = next;
        }
        ring
    };
    (0..vertices.len()).map(walk_from).filter(|ring| !ring.is_empty()).collect()
}

struct Words<I> {
    words: I,
    line: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Words<I> {
    fn mesh(&mut self, file_bytes: usize) -> Result<(Vec<Point>, Vec<Side>)> {
        let version: u32 = self.next("the version")?;
        if !matches!(version, 2 | 3) {
            fail!("mesh version {version} is not supported, only 2 and 3");
        }
        let vertex_count: usize = self.next("the number of vertices")?;
        let face_count: usize = self.next("the number of faces")?;
        limits::check_vertices(vertex_count)?;
        if vertex_count.saturating_add(face_count) > file_bytes {
            fail!("the file is too short for {vertex_count} vertices and {face_count} faces");
        }

        let mut vertices = Vec::new();
        for _ in 0..vertex_count {
            vertices.push(Point::new(self.next("a vertex's x")?, self.next("a vertex's y")?));
            if version == 2 {
                for _ in 0..self.next::<usize>("a vertex's number of faces")? {
                    self.next::<i64>("a face beside a vertex")?;
                }
            }
        }
        let mut sides = Vec::new();
        for _ in 0..face_count {
            self.face(version, vertex_count, face_count, &mut sides)?;
        }
        if let Some((line, word)) = self.words.next() {
            self.line = line;
            fail!("found {} after the {face_count} faces that the header gives", quoted(word));
        }
        Ok((vertices, sides))
    }

    fn face(
        &mut self,
        version: u32,
        vertices: usize,
        faces: usize,
        sides: &mut Vec<Side>,
    ) -> Result<()> {
        let first = usize::from(version == 3);
        let walkable = version == 2 || self.next::<u8>("0 or 1 for a walkable face")? != 0;
        let mut corners = Vec::new();
        for _ in 0..self.next::<usize>("a face's number of vertices")? {
            let number: usize = self.next("a face's vertex")?;
            if !(first..first + vertices).contains(&number) {
                fail!(
                    "there is no vertex {number}: the mesh has {vertices}, numbered from {first}"
                );
            }
            corners.push(number - first);
        }
        for (index, &to) in corners.iter().enumerate() {
            let neighbour: i64 = self.next("a face's neighbour")?;
            if neighbour >= (first + faces) as i64 {
                fail!("there is no face {neighbour}: the mesh has {faces}, numbered from {first}");
            }
            if walkable {
                let from = corners[(index + corners.len() - 1) % corners.len()];
                sides.push(Side { ends: [from, to], passable: neighbour >= first as i64 });
            }
        }
        Ok(())
    }

    fn next<T: FromStr>(&mut self, what: &str) -> Result<T> {
        let Some((line, word)) = self.words.next() else {
            fail!("the file ends before {what}; it is cut short, or its header's counts are wrong");
        };
        self.line = line;
        word.parse().or_else(|_| fail!("expected {what}, but found {}", quoted(word)))
    }
}
