//! The grammar of well-known text.

use taut::Point;
use taut_map::Crs;

use crate::error::{Error, Result, fail, quoted};
use crate::limits;
use crate::shapes::Shapes;

const KINDS: [&str; 8] = [
    "POINT",
    "LINESTRING",
    "POLYGON",
    "MULTIPOINT",
    "MULTILINESTRING",
    "MULTIPOLYGON",
    "GEOMETRYCOLLECTION",
    "CURVEPOLYGON",
];

/// Whether a line begins with a geometry, rather than with words about one.
pub(crate) fn starts_geometry(line: &str) -> bool {
    let line = line.trim_start_matches(['"', ' ', '\t']);
    let (head, body) = line.split_once('(').unwrap_or((line, ""));
    let head = head.rsplit(';').next().unwrap_or(head).to_ascii_uppercase();
    let mut words = head.split_whitespace();
    let is_named = words.next().and_then(kind).is_some()
        && words.all(|word| matches!(word, "Z" | "M" | "ZM" | "EMPTY"));
    // Coordinates after an unknown word are an error to report, not a title to skip.
    let mut first = body.trim_start_matches(['(', ' ']).split([' ', ',', ')']);
    is_named || (0..2).all(|_| first.next().is_some_and(|word| word.parse::<f64>().is_ok()))
}

/// The geometry type of an upper-case word, which may end in `Z`, `M` or `ZM`.
fn kind(word: &str) -> Option<&'static str> {
    KINDS.into_iter().find(|kind| *kind == word.trim_end_matches(['Z', 'M']))
}

pub(super) struct Parser<'a> {
    pub rest: &'a str,
    pub shapes: &'a mut Shapes,
}

impl<'a> Parser<'a> {
    pub fn skip_titles(&mut self) -> usize {
        let mut titles = 0;
        for line in self.rest.split_inclusive(['\n', '\r']).take_while(|l| !starts_geometry(l)) {
            self.rest = &self.rest[line.len()..];
            titles += usize::from(!line.trim().is_empty());
        }
        titles
    }

    pub fn geometries(&mut self) -> Result<()> {
        loop {
            // Exports put quotes around geometries and separators between them.
            self.rest =
                self.rest.trim_start_matches(|c: char| c.is_whitespace() || "\",;".contains(c));
            if self.rest.is_empty() {
                return Ok(());
            } else if self.eat("#") || self.eat("--") {
                self.rest = self.rest.trim_start_matches(|c| c != '\n' && c != '\r');
            } else if self.eat("SRID=") {
                self.srid()?;
            } else {
                self.geometry(1)?;
            }
        }
    }

    /// Databases write 0 or -1 for none.
    fn srid(&mut self) -> Result<()> {
        let code: i32 = self.peek().parse().map_err(|_| self.expected("the number of an SRID"))?;
        self.word();
        if code > 0 { self.shapes.declare(Crs::from_epsg(code.unsigned_abs())) } else { Ok(()) }
    }

    fn geometry(&mut self, depth: usize) -> Result<()> {
        limits::check_nesting(depth)?;
        let Some(kind) = kind(&self.peek().to_ascii_uppercase()) else {
            return Err(self.expected("POLYGON, LINESTRING, POINT or a collection of them"));
        };
        self.word();
        self.skip_dimensions();
        if self.eat("EMPTY") {
            self.shapes.skip("empty geometry");
            return Ok(());
        }
        match kind {
            "LINESTRING" => self.wall(),
            "POLYGON" => self.polygon(),
            "MULTILINESTRING" => self.list(Self::wall).map(drop),
            "MULTIPOLYGON" => self.list(Self::polygon).map(drop),
            "GEOMETRYCOLLECTION" => self.list(|parser| parser.geometry(depth + 1)).map(drop),
            "CURVEPOLYGON" => self.list(Self::circle).and_then(|rings| match rings[..] {
                [(center, radius)] => self.shapes.circle(center, radius),
                _ => fail!("a CURVEPOLYGON must be one whole circle; convert it to a POLYGON"),
            }),
            _ => self.list(Self::lone_point).map(drop),
        }
    }

    fn polygon(&mut self) -> Result<()> {
        let rings = self.list(|parser| parser.list(Self::point))?;
        self.shapes.polygon(rings)
    }

    fn wall(&mut self) -> Result<()> {
        let points = self.list(Self::point)?;
        self.shapes.wall(points)
    }

    fn circle(&mut self) -> Result<(Point, f64)> {
        self.shapes.has_drawn_circles = true;
        if self.eat("CIRCULARSTRING") {
            self.skip_dimensions();
            if let [start, opposite, end] = self.list(Self::point)?[..]
                && start == end
            {
                return Ok(((start + opposite) * 0.5, start.distance(opposite) / 2.0));
            }
        }
        fail!(
            "the only curve that is read is a whole circle of 3 points; convert this to a POLYGON"
        )
    }

    fn lone_point(&mut self) -> Result<()> {
        // The points of a MULTIPOINT may be with or without brackets.
        let points = match self.peek() {
            word if word.is_empty() || word.eq_ignore_ascii_case("EMPTY") => {
                self.list(Self::point)?
            }
            _ => vec![self.point()?],
        };
        points.into_iter().try_for_each(|point| self.shapes.point(point))
    }

    fn point(&mut self) -> Result<Point> {
        let point = Point::new(self.number()?, self.number()?);
        // A height and a measure, announced or not.
        for _ in 0..2 {
            if !self.peek().is_empty() {
                self.number()?;
                self.shapes.has_heights = true;
            }
        }
        Ok(point)
    }

    fn number(&mut self) -> Result<f64> {
        let number = self.peek().parse().map_err(|_| self.expected("a number"))?;
        self.word();
        Ok(number)
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        if self.eat("EMPTY") {
            return Ok(items);
        }
        if !self.eat("(") {
            return Err(self.expected("`(`"));
        }
        loop {
            items.push(item(self)?);
            if self.eat(")") {
                return Ok(items);
            }
            if !self.eat(",") {
                return Err(self.expected("`,` or `)`"));
            }
        }
    }

    fn skip_dimensions(&mut self) {
        self.eat("Z");
        self.eat("M");
    }

    fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        let ends_word = |c: char| c.is_whitespace() || matches!(c, '(' | ')' | ',' | ';');
        &self.rest[..self.rest.find(ends_word).unwrap_or(self.rest.len())]
    }

    fn word(&mut self) {
        let length = self.peek().len();
        self.rest = &self.rest[length..];
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        let found = self.rest.get(..token.len()).is_some_and(|t| t.eq_ignore_ascii_case(token));
        if found {
            self.rest = &self.rest[token.len()..];
        }
        found
    }

    fn expected(&self, what: &str) -> Error {
        let found = self.rest.lines().next().map_or("the end of the file".into(), quoted);
        Error::new(format!("expected {what}, but found {found}"))
    }
}
