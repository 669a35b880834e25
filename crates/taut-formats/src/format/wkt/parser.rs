//! The grammar of well-known text, with WKB in hexadecimal wherever a whole geometry may stand.

use taut::Point;
use taut_map::{FeatureGeometry, Positions};

use crate::error::{Error, Result, fail, quoted};
use crate::format::curve::{self, Curve};
use crate::format::wkb;
use crate::limits;

const KINDS: [&str; 14] = [
    "POINT",
    "LINESTRING",
    "LINEARRING",
    "POLYGON",
    "TRIANGLE",
    "MULTIPOINT",
    "MULTILINESTRING",
    "MULTIPOLYGON",
    "GEOMETRYCOLLECTION",
    "CIRCULARSTRING",
    "COMPOUNDCURVE",
    "CURVEPOLYGON",
    "MULTICURVE",
    "MULTISURFACE",
];

/// Whether a text begins with the name of a geometry or with WKB, rather than with words about one.
pub(super) fn names_geometry(text: &str) -> bool {
    /// Room for an SRID, the longest name and the dimensions.
    const LONGEST_HEAD: usize = 80;
    let text = text.trim_start_matches(['"', ' ', '\t']);
    let head = text[..text.floor_char_boundary(LONGEST_HEAD)].to_ascii_uppercase();
    let (head, body) = head.split_once('(').map_or((&*head, None), |(a, b)| (a, Some(b)));
    let mut words = head.rsplit(';').next().unwrap_or(head).split_whitespace();
    let is_named = words.next().and_then(kind).is_some()
        && words.all(|word| matches!(word, "Z" | "M" | "ZM" | "EMPTY"));
    is_named && (body.is_some() || head.contains("EMPTY")) || wkb::starts_hex(text)
}

/// Whether a line begins a geometry. Coordinates after unknown words are an error to report, not a
/// title to skip.
pub(crate) fn starts_geometry(line: &str) -> bool {
    let has_position = |body: &str| {
        let mut first = body.trim_start().split([' ', ',', ')']);
        (0..2).all(|_| first.next().is_some_and(|word| word.parse::<f64>().is_ok()))
    };
    let is_kind = || line.len() < 20 && kind(&line.trim().to_ascii_uppercase()).is_some();
    names_geometry(line) || is_kind() || line.split('(').skip(1).any(has_position)
}

/// Whether a cell is how a database prints a missing value.
pub(super) fn is_null(cell: &str) -> bool {
    ["", "null", "\\N", "[null]", "(null)", "none", "na", "nan"]
        .iter()
        .any(|word| cell.eq_ignore_ascii_case(word))
}

/// The geometry type of an upper-case word, which may end in `Z`, `M` or `ZM`.
fn kind(word: &str) -> Option<&'static str> {
    KINDS.into_iter().find(|kind| *kind == word.trim_end_matches(['Z', 'M']))
}

pub(super) struct Parser<'a> {
    pub rest: &'a str,
    /// The SRID of all that has been read.
    pub srid: Option<u32>,
    pub has_comments: bool,
    /// Whether the geometry that is being read has measures and no heights.
    has_only_measures: bool,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, srid: None, has_comments: false, has_only_measures: false }
    }

    pub fn skip_titles(&mut self) -> usize {
        let mut titles = 0;
        for line in self.rest.split_inclusive(['\n', '\r']).take_while(|l| !starts_geometry(l)) {
            self.rest = &self.rest[line.len()..];
            titles += usize::from(!line.trim().is_empty());
        }
        titles
    }

    /// Hands over each geometry up to the end of the text, and `None` for a missing one. With
    /// `splits`, a collection is handed over member by member.
    pub fn geometries(
        &mut self,
        splits: bool,
        mut sink: impl FnMut(Option<FeatureGeometry>) -> Result<()>,
    ) -> Result<()> {
        loop {
            // Exports put quotes around geometries and separators between them.
            self.rest =
                self.rest.trim_start_matches(|c: char| c.is_whitespace() || "\",;".contains(c));
            let word = self.peek().trim_end_matches('"');
            if self.rest.is_empty() {
                return Ok(());
            } else if self.eat("#") || self.eat("--") {
                self.rest = self.rest.trim_start_matches(|c| c != '\n' && c != '\r');
                self.has_comments = true;
            } else if self.eat("SRID=") {
                let srid = self.peek().parse::<i32>().map_err(|_| self.expected("an SRID"))?;
                self.word();
                self.declare(srid.try_into().ok())?;
            } else if !word.is_empty() && is_null(word) {
                self.word();
                sink(None)?;
            } else if wkb::starts_hex(word) || word.starts_with("0101") {
                let (geometry, srid) = wkb::read_hex(word)?;
                self.declare(srid)?;
                self.word();
                sink(Some(geometry))?;
            } else if splits && kind(&word.to_ascii_uppercase()) == Some("GEOMETRYCOLLECTION") {
                self.kind(1)?;
                self.list(|parser| sink(Some(parser.geometry(2)?)))?;
            } else {
                sink(Some(self.geometry(1)?))?;
            }
        }
    }

    /// PostGIS gives 0, and once gave -1, for no SRID.
    fn declare(&mut self, srid: Option<u32>) -> Result<()> {
        match (self.srid, srid.filter(|srid| *srid != 0)) {
            (Some(first), Some(other)) if first != other => {
                fail!("the SRID is {other}, and {first} before; transform the geometries to one")
            }
            (first, other) => self.srid = first.or(other),
        }
        Ok(())
    }

    /// Reads a type's name and dimensions.
    fn kind(&mut self, depth: usize) -> Result<&'static str> {
        limits::check_nesting(depth)?;
        let word = self.peek().to_ascii_uppercase();
        let Some(kind) = kind(&word) else {
            return Err(self.expected("POLYGON, LINESTRING, POINT or a collection of them"));
        };
        self.word();
        let [has_heights, has_measures] =
            ["Z", "M"].map(|axis| word[kind.len()..].contains(axis) || self.eat(axis));
        self.has_only_measures = has_measures && !has_heights;
        Ok(kind)
    }

    fn geometry(&mut self, depth: usize) -> Result<FeatureGeometry> {
        Ok(match self.kind(depth)? {
            "POINT" => self.lone_point()?,
            "POLYGON" | "TRIANGLE" => self.polygon()?,
            "CURVEPOLYGON" => curve::surface(self.list(|parser| parser.curve(depth + 1))?)?,
            "MULTIPOINT" => FeatureGeometry::MultiPoint(self.list(Self::lone_point)?),
            "MULTILINESTRING" | "MULTICURVE" => {
                FeatureGeometry::MultiLine(self.list(|parser| {
                    parser.curve(depth + 1)?.into_positions().map(FeatureGeometry::Line)
                })?)
            }
            "MULTIPOLYGON" => FeatureGeometry::MultiPolygon(self.list(Self::polygon)?),
            "MULTISURFACE" => curve::surfaces(self.list(|parser| match parser.is_at_list() {
                true => parser.polygon(),
                false => parser.geometry(depth + 1),
            })?),
            "GEOMETRYCOLLECTION" => {
                FeatureGeometry::Collection(self.list(|parser| parser.geometry(depth + 1))?)
            }
            kind => FeatureGeometry::Line(self.curve_of(kind, depth)?.into_positions()?),
        })
    }

    fn polygon(&mut self) -> Result<FeatureGeometry> {
        self.list(Self::positions).map(FeatureGeometry::Polygon)
    }

    /// Where a curve may stand, a straight one has no name.
    fn curve(&mut self, depth: usize) -> Result<Curve> {
        let kind = if self.is_at_list() { "LINESTRING" } else { self.kind(depth)? };
        self.curve_of(kind, depth)
    }

    fn curve_of(&mut self, kind: &str, depth: usize) -> Result<Curve> {
        match kind {
            "LINESTRING" | "LINEARRING" => self.positions().map(Curve::Straight),
            "CIRCULARSTRING" => self.positions().map(Curve::Arcs),
            "COMPOUNDCURVE" => Curve::joined(self.list(|parser| parser.curve(depth + 1))?),
            _ => fail!("found a {kind} where a curve belongs"),
        }
    }

    /// The points of a MULTIPOINT may be with or without brackets.
    fn lone_point(&mut self) -> Result<FeatureGeometry> {
        let mut list = Positions::default();
        if self.is_at_list() {
            list = self.positions()?;
        } else {
            self.position(&mut list)?;
        }
        if list.points.len() > 1 {
            fail!("a POINT has one position; write its numbers with decimal points");
        }
        Ok(FeatureGeometry::Point(list))
    }

    fn positions(&mut self) -> Result<Positions> {
        let (mut list, mut first) = (Positions::default(), None);
        self.list(|parser| {
            let count = parser.position(&mut list)?;
            let first = *first.get_or_insert(count);
            if count != first {
                fail!("one position has {first} numbers and another {count}; is a comma missing?");
            }
            Ok(())
        })?;
        Ok(list)
    }

    /// Adds a position, with a height and a measure that are announced or not. Returns how many
    /// numbers it has.
    fn position(&mut self, list: &mut Positions) -> Result<usize> {
        let (point, mut ordinates) = (Point::new(self.number()?, self.number()?), [None; 2]);
        for ordinate in &mut ordinates[usize::from(self.has_only_measures)..] {
            if !self.peek().is_empty() {
                *ordinate = Some(self.number()?);
            }
        }
        list.push(point, ordinates);
        Ok(2 + ordinates.iter().flatten().count())
    }

    fn number(&mut self) -> Result<f64> {
        let number = self.peek().parse().map_err(|_| self.expected("a number"))?;
        self.word();
        Ok(number)
    }

    fn is_at_list(&mut self) -> bool {
        self.peek().is_empty() || self.peek().eq_ignore_ascii_case("EMPTY")
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if self.eat("EMPTY") {
            return Ok(Vec::new());
        }
        if !self.eat("(") {
            return Err(self.expected("`(`"));
        }
        let mut items = Vec::new();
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
