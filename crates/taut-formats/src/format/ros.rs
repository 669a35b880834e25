//! ROS occupancy maps: a YAML file that places an image in metres.

use std::collections::HashMap;
use std::path::Path;

use taut::grid::Grid;
use taut::{MAX_COORDINATE, Point, Pose};
use taut_map::{Map, Scale};
use yaml_rust2::parser::{Event, Parser};

use super::image::{Pixels, WHITE};
use crate::error::{Error, Result, counted, fail, quoted};
use crate::source::Source;
use crate::{cells, limits};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

pub(crate) fn read(text: &str, source: &Source) -> Result<Map> {
    let settings = Settings::parse(text)?;
    let [resolution] = settings.numbers("resolution")?;
    let [x, y, yaw] = settings.numbers("origin")?;
    let [occupied] = settings.numbers("occupied_thresh")?;
    let [free] = settings.numbers("free_thresh")?;
    let negate = settings
        .choice("negate", &[("0", false), ("false", false), ("1", true), ("true", true)])?;
    let mode = settings.choice(
        "mode",
        &[("trinary", Mode::Trinary), ("scale", Mode::Scale), ("raw", Mode::Raw)],
    )?;
    if resolution <= 0.0 {
        fail!("resolution must be above 0: it is the side of a cell in metres");
    }
    if !(0.0 <= free && free <= occupied && occupied <= 1.0) {
        fail!("the thresholds must be in order: 0 ≤ free_thresh ≤ occupied_thresh ≤ 1");
    }
    let image = source.name.with_file_name("").join(Path::new(settings.text("image")?));
    let pixels =
        Pixels::decode(&source.companion(&image)?).map_err(|error| error.in_file(&image))?;

    let options = source.options;
    let is_graded = options.costs && mode != Mode::Trinary;
    // How likely a cell is to be occupied, or `None` if that is unknown.
    let occupancy = |x, y: usize| {
        let (grey, opacity) = pixels.at(x, pixels.height - 1 - y);
        let occupancy = match mode {
            Mode::Raw => Some(grey.round() / 100.0).filter(|occupancy| *occupancy <= 1.0)?,
            _ if opacity < 1.0 => return None,
            _ if negate => grey / WHITE,
            _ => (WHITE - grey) / WHITE,
        };
        (is_graded || occupancy <= free || occupancy >= occupied).then_some(occupancy)
    };
    let mut unknown = 0;
    let mut cost = |x, y| match occupancy(x, y) {
        None => {
            unknown += 1;
            options.unknown_free.then_some(1.0)
        }
        Some(occupancy) if occupancy >= occupied => None,
        Some(occupancy) => Some(1.0 / (1.0 - ((occupancy - free) / (occupied - free)).max(0.0))),
    };
    let grid = if is_graded {
        cells::from_costs(pixels.width, pixels.height, cost)?
    } else {
        Grid::from_fn(pixels.width, pixels.height, |x, y| cost(x, y).is_none())?
    };

    let mut map = Map::scaled(grid, Scale::new(resolution, Pose::new([x, y], yaw))?);
    if unknown > 0 && !options.unknown_free {
        map.note(format!(
            "blocked {} (--unknown-free opens them)",
            counted(unknown, "unknown cell")
        ));
    }
    if options.costs && !is_graded {
        map.note("--costs needs the mode scale or raw, and this map is trinary");
    }
    Ok(map)
}

/// The YAML for an image in which black is blocked and white is free.
pub(crate) fn write(image: &str, scale: Option<Scale>) -> String {
    let resolution = scale.map_or(1.0, |scale| scale.cell_size());
    let pose = scale.map_or(Pose::IDENTITY, |scale| scale.pose());
    let (Point { x, y }, yaw) = (pose.translation(), pose.angle());
    format!(
        "image: {}\nmode: trinary\nresolution: {resolution}\norigin: [{x}, {y}, {yaw}]\n\
         negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
        serde_json::Value::from(image)
    )
}

/// The scalars under each top-level key, in lower case, with the key's line.
struct Settings(HashMap<String, (usize, Vec<String>)>);

impl Settings {
    /// Reads events rather than a tree, in which a few nested aliases could fill the memory.
    fn parse(text: &str) -> Result<Self> {
        let mut parser = Parser::new_from_str(text);
        let mut settings = HashMap::<_, (usize, Vec<String>)>::new();
        let (mut depth, mut key) = (0, None);
        loop {
            let (event, place) = parser.next_token().map_err(|e| Error::new(e).at("not YAML"))?;
            match event {
                Event::StreamEnd => return Ok(Self(settings)),
                Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                Event::Scalar(name, ..) if depth == 1 && key.is_none() => {
                    settings.insert(name.to_lowercase(), (place.line(), Vec::new()));
                    key = Some(name.to_lowercase());
                    continue;
                }
                Event::Scalar(value, ..) => {
                    if let Some((_, values)) = key.as_ref().and_then(|key| settings.get_mut(key)) {
                        values.push(value);
                    }
                }
                _ => {}
            }
            limits::check_nesting(depth).map_err(|error| error.on_line(place.line()))?;
            key = key.filter(|_| depth > 1);
        }
    }

    fn values<const N: usize>(&self, key: &str) -> Result<(usize, &[String; N])> {
        let Some((line, values)) = self.0.get(key) else {
            fail!("there is no `{key}:`, which a ROS map needs");
        };
        match values.as_slice().try_into() {
            Ok(values) => Ok((*line, values)),
            Err(_) => fail!("line {line}: {key} needs {}", counted(N, "value")),
        }
    }

    fn text(&self, key: &str) -> Result<&str> {
        self.values(key).map(|(_, [value])| value.as_str())
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<[f64; N]> {
        let (line, values) = self.values::<N>(key)?;
        let mut numbers = [0.0; N];
        for (number, value) in numbers.iter_mut().zip(values) {
            *number = match value.parse::<f64>() {
                Ok(number) if number.abs() <= MAX_COORDINATE => number,
                _ => fail!("line {line}: {key} needs a number like 0.05, not {}", quoted(value)),
            };
        }
        Ok(numbers)
    }

    /// The first choice is the default.
    fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<T> {
        if !self.0.contains_key(key) {
            return Ok(choices[0].1);
        }
        let (line, [value]) = self.values(key)?;
        let Some((_, choice)) = choices.iter().find(|(name, _)| value.eq_ignore_ascii_case(name))
        else {
            let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
            fail!("line {line}: {key} is one of {}, not {}", names.join(", "), quoted(value));
        };
        Ok(*choice)
    }
}
