//! Navigation meshes in Wavefront's OBJ format, seen from above.

mod seams;

use std::collections::HashSet;

use taut::{MAX_COORDINATE, Point};
use taut_map::Map;

use self::seams::Vertex;
use super::navigation::Outline;
use crate::error::{Result, fail, quoted};
use crate::polygon::signed_area;
use crate::{limits, text};

/// Statements that have no bearing on where the faces are.
const IGNORED: [&str; 9] = ["vn", "vt", "vp", "o", "g", "s", "mg", "usemtl", "mtllib"];
/// Fewer decimals than this are taken as typed, and not as rounded.
const LEAST_DECIMALS: usize = 3;

#[derive(Default)]
struct Model {
    vertices: Vec<Vertex>,
    /// Each with its line.
    faces: Vec<(usize, Vec<usize>)>,
    corners: usize,
    /// The most that any coordinate has.
    decimals: usize,
    has_lines: bool,
}

pub(crate) fn read(text: &str) -> Result<Map> {
    let mut model = Model::default();
    let mut statement = String::new();
    for (number, line) in text::lines(text) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        statement.extend([line.trim_end_matches('\\'), " "]);
        if !line.ends_with('\\') {
            model.read(number, &statement).map_err(|error| error.on_line(number))?;
            statement.clear();
        }
    }
    if model.faces.is_empty() {
        fail!("there is no face, such as `f 1 2 3`");
    }
    let is_y_up = model.is_y_up()?;
    let mut map = model.floor(is_y_up)?.with_y_down(is_y_up);
    if !is_y_up {
        map.note("the mesh lies in x and y, so z is taken as up");
    }
    if model.has_lines {
        map.note("skipped the lines and points that are no faces");
    }
    Ok(map)
}

impl Model {
    fn read(&mut self, line: usize, statement: &str) -> Result<()> {
        let mut words = statement.split_whitespace();
        match words.next() {
            Some("v") => {
                // A weight or a colour may follow.
                let mut coordinate = || self.coordinate(words.next());
                let vertex = [coordinate()?, coordinate()?, coordinate()?];
                self.vertices.push(vertex);
            }
            Some("f") => {
                let corners = words.take(limits::VERTICES + 1).map(|word| self.corner(word));
                let corners = corners.collect::<Result<Vec<_>>>()?;
                if corners.len() < 3 {
                    fail!("a face needs three vertices; the file may be cut short");
                }
                self.corners += corners.len();
                self.faces.push((line, corners));
            }
            Some("l" | "p") => self.has_lines = true,
            Some(word) if !IGNORED.contains(&word) => {
                fail!("expected a statement of a mesh, such as v or f, but found {}", quoted(word))
            }
            _ => {}
        }
        limits::check_vertices(self.vertices.len().max(self.corners))
    }

    fn coordinate(&mut self, word: Option<&str>) -> Result<f64> {
        let Some(word) = word else { fail!("a vertex needs x, y and z") };
        let fraction = word.split_once('.').filter(|_| !word.contains(['e', 'E']));
        self.decimals = self.decimals.max(fraction.map_or(0, |(_, digits)| digits.len()));
        match word.parse::<f64>() {
            Ok(number) if number.abs() <= MAX_COORDINATE => Ok(number),
            _ => fail!("expected a coordinate such as 2.5, but found {}", quoted(word)),
        }
    }

    /// The index in `v`, `v/vt`, `v//vn` or `v/vt/vn`. A negative one counts from the last vertex.
    fn corner(&self, word: &str) -> Result<usize> {
        let count = self.vertices.len();
        let index = match word.split('/').next().unwrap_or(word).parse::<isize>() {
            Ok(number @ 1..) => Some(number.unsigned_abs() - 1),
            Ok(number) => count.checked_add_signed(number),
            Err(_) => fail!("expected the number of a vertex, but found {}", quoted(word)),
        };
        match index.filter(|index| *index < count) {
            Some(index) => Ok(index),
            None => fail!("there is no vertex {}: {count} come before, from 1", quoted(word)),
        }
    }

    /// The area of a face, seen along each axis.
    fn areas(&self, corners: &[usize]) -> [f64; 3] {
        [[1, 2], [0, 2], [0, 1]].map(|[across, along]| {
            let seen = corners.iter().map(|it| self.vertices[*it]).map(|v| [v[across], v[along]]);
            signed_area(&Vec::from_iter(seen.map(Point::from)))
        })
    }

    /// Most programs have y up and some z. A floor looks largest from above.
    fn is_y_up(&self) -> Result<bool> {
        let areas = self.faces.iter().map(|(_, corners)| self.areas(corners));
        let add = |sums: [f64; 3], areas: [f64; 3]| [0, 1, 2].map(|i| sums[i] + areas[i].abs());
        let [x, y, z] = areas.fold([0.0; 3], add);
        if x > y.max(z) {
            fail!("the faces are not a floor with y or z up");
        }
        Ok(y >= z)
    }

    /// Exporters keep `f32`s, and print a few decimals.
    fn rounding(&self) -> f64 {
        let magnitude = self.vertices.iter().flatten().fold(0.0, |most, part| part.abs().max(most));
        let step = (self.decimals >= LEAST_DECIMALS).then(|| 0.1f64.powf(self.decimals as f64));
        2.0 * (magnitude * f64::from(f32::EPSILON) + step.unwrap_or(0.0))
    }

    fn floor(&self, is_y_up: bool) -> Result<Map> {
        let (up, along) = if is_y_up { (1, 2) } else { (2, 1) };
        let plan = Vec::from_iter(self.vertices.iter().map(|v| Point::new(v[0], v[along])));
        let rounding = self.rounding();
        let welded = seams::weld(&self.vertices, rounding);
        let (mut sides, mut area, mut seen) = (Vec::new(), 0.0, HashSet::new());
        for (line, corners) in &self.faces {
            let mut corners = Vec::from_iter(corners.iter().map(|corner| welded[*corner]));
            let areas = self.areas(&corners);
            let reach = |it: &usize| seams::distance(self.vertices[*it], self.vertices[corners[0]]);
            let sliver = rounding * corners.iter().map(reach).fold(0.0, f64::max);
            if areas[up].abs() <= sliver {
                if areas.iter().any(|area| area.abs() > 2.0 * sliver) {
                    fail!("line {line}: the face is upright; export only what can be walked on");
                }
                continue;
            }
            if areas[up] < 0.0 {
                corners.reverse();
            }
            // A face may be given again for its other side.
            let first = (0..corners.len()).min_by_key(|index| corners[*index]).unwrap_or(0);
            corners.rotate_left(first);
            if seen.insert(corners.clone()) {
                area += areas[up].abs();
                sides.extend(
                    corners.iter().zip(corners.iter().cycle().skip(1)).map(|s| [*s.0, *s.1]),
                );
            }
        }
        let walls = seams::unshared(sides, &self.vertices, rounding)?;
        Outline { vertices: &plan, walls, area, rounding }.into_map()
    }
}
