//! Navigation meshes in the `.mesh` format, versions 2 and 3, read as one boundary polygon.

use std::collections::{HashMap, HashSet};
use std::str::FromStr;

use taut::{MAX_COORDINATE, Point};
use taut_map::Map;

use super::navigation::Outline;
use crate::error::{Result, fail, quoted};
use crate::polygon::signed_area;
use crate::{limits, text};

#[derive(Default)]
struct Mesh {
    vertices: Vec<Point>,
    /// For each vertex, the first that is at the same place.
    welded: Vec<usize>,
    sides: Vec<Side>,
    /// By face.
    is_walkable: Vec<bool>,
    /// Of the walkable faces.
    area: f64,
}

/// A side of a walkable face, with the face on its left.
struct Side {
    ends: [usize; 2],
    /// The face beyond it, if it can be crossed.
    neighbour: Option<usize>,
    line: usize,
}

pub(crate) fn read(text: &str) -> Result<Map> {
    let lines = text::lines(text).skip_while(|(_, line)| !starts_mesh(line));
    let words = lines.flat_map(|(number, line)| line.split_whitespace().map(move |w| (number, w)));
    let mut words = Words { words, line: 1 };
    if words.words.next().is_none() {
        fail!("no line starts with `mesh` and a version");
    }
    let mesh = words.mesh(text.len()).map_err(|error| error.on_line(words.line))?;

    let is_passable = |side: &&Side| side.neighbour.is_some_and(|face| mesh.is_walkable[face]);
    let (passable, walls): (Vec<_>, Vec<_>) = mesh.sides.iter().partition(is_passable);
    let ends: HashSet<_> = passable.iter().map(|side| side.ends).collect();
    if let Some(side) = passable.iter().find(|it| !ends.contains(&[it.ends[1], it.ends[0]])) {
        let [from, to] = side.ends.map(|end| mesh.vertices[end]);
        fail!(
            "line {}: the edge from {},{} to {},{} can be crossed from this face, but not back",
            side.line,
            from.x,
            from.y,
            to.x,
            to.y
        );
    }
    let walls = walls.iter().map(|side| side.ends).collect();
    let magnitude = mesh.vertices.iter().map(|vertex| vertex.length()).fold(0.0, f64::max);
    let rounding = magnitude * f64::from(f32::EPSILON);
    Outline { vertices: &mesh.vertices, walls, area: mesh.area, rounding }.into_map()
}

pub(crate) fn starts_mesh(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next().is_some_and(|word| word.eq_ignore_ascii_case("mesh"))
        && words.next().is_none_or(|version| version.parse::<u32>().is_ok())
}

struct Words<I> {
    words: I,
    line: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Words<I> {
    fn mesh(&mut self, file_bytes: usize) -> Result<Mesh> {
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

        let (mut mesh, mut places) = (Mesh::default(), HashMap::new());
        for index in 0..vertex_count {
            let vertex: [f64; 2] = [self.next("a vertex's x")?, self.next("a vertex's y")?];
            if !vertex.iter().all(|part| part.abs() <= MAX_COORDINATE) {
                fail!("a vertex's coordinates must be numbers within ±{MAX_COORDINATE:e}");
            }
            mesh.vertices.push(vertex.into());
            mesh.welded.push(*places.entry(vertex.map(|it| (it + 0.0).to_bits())).or_insert(index));
            if version == 2 {
                for _ in 0..self.next::<usize>("a vertex's number of faces")? {
                    self.next::<i64>("a face beside a vertex")?;
                }
            }
        }
        for _ in 0..face_count {
            self.face(version, face_count, &mut mesh)?;
        }
        if let Some((line, word)) = self.words.next() {
            self.line = line;
            fail!("found {} after the {face_count} faces that the header gives", quoted(word));
        }
        Ok(mesh)
    }

    fn face(&mut self, version: u32, faces: usize, mesh: &mut Mesh) -> Result<()> {
        let (first, vertices) = (usize::from(version == 3), mesh.vertices.len());
        let walkable = version == 2 || self.next::<u8>("0 or 1 for a walkable face")? != 0;
        let mut corners = Vec::new();
        for _ in 0..self.next::<usize>("a face's number of vertices")? {
            let number: usize = self.next("a face's vertex")?;
            if !(first..first + vertices).contains(&number) {
                fail!(
                    "there is no vertex {number}: the mesh has {vertices}, numbered from {first}"
                );
            }
            corners.push(mesh.welded[number - first]);
        }
        let area = signed_area(&Vec::from_iter(corners.iter().map(|it| mesh.vertices[*it])));
        mesh.area += if walkable { area.abs() } else { 0.0 };
        mesh.is_walkable.push(walkable);
        for (index, &to) in corners.iter().enumerate() {
            let neighbour: i64 = self.next("a face's neighbour")?;
            if neighbour >= (first + faces) as i64 {
                fail!("there is no face {neighbour}: the mesh has {faces}, numbered from {first}");
            }
            if walkable {
                let from = corners[(index + corners.len() - 1) % corners.len()];
                let neighbour =
                    usize::try_from(neighbour).ok().and_then(|it| it.checked_sub(first));
                mesh.sides.push(Side { ends: [from, to], neighbour, line: self.line });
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
