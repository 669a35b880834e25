//! The YAML file of a ROS map, as loosely as Nav2's reader takes it.

use std::collections::HashMap;

use taut::MAX_COORDINATE;
use yaml_rust2::parser::{Event, Parser};

use crate::error::{Error, Result, counted, fail, quoted};
use crate::limits;

/// The keys that are read.
const KEYS: [&str; 7] =
    ["image", "resolution", "origin", "occupied_thresh", "free_thresh", "negate", "mode"];

/// The scalars under each top-level key, in lower case, with the key's line.
pub(super) struct Settings(HashMap<String, (usize, Vec<String>)>);

impl Settings {
    /// Reads events rather than a tree, in which a few nested aliases could fill the memory.
    pub fn parse(text: &str) -> Result<Self> {
        // OpenCV's first line is not a directive of YAML's, and this parser takes no tab for a space.
        let text = text.replacen("%YAML:", "#", 1).replace('\t', " ");
        let mut parser = Parser::new_from_str(&text);
        let mut settings = HashMap::<_, (usize, Vec<String>)>::new();
        let (mut depth, mut key) = (0, None);
        loop {
            let (event, place) = parser.next_token().map_err(|e| Error::new(e).at("not YAML"))?;
            match event {
                Event::StreamEnd => return Ok(Self(settings)),
                Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                Event::Scalar(name, ..) if depth == 1 && key.is_none() => {
                    let (name, line) = (name.to_lowercase(), place.line());
                    let earlier = settings.insert(name.clone(), (line, Vec::new()));
                    if let Some((first, _)) = earlier.filter(|_| KEYS.contains(&&*name)) {
                        fail!("line {line}: {name} is given again, after line {first}");
                    }
                    key = Some(name);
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

    pub fn text(&self, key: &str) -> Result<&str> {
        self.values(key).map(|(_, [value])| value.as_str())
    }

    pub fn numbers<const N: usize>(&self, key: &str) -> Result<[f64; N]> {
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

    /// A whole number, or one of YAML 1.1's words for true and false. It is false by default.
    pub fn flag(&self, key: &str) -> Result<bool> {
        if let Some(number) = self.text(key).ok().and_then(|value| value.parse::<i64>().ok()) {
            return Ok(number != 0);
        }
        let words = ["false", "true", "no", "yes", "off", "on", "n", "y"];
        self.choice(key, &Vec::from_iter(words.into_iter().zip([false, true].into_iter().cycle())))
    }

    pub fn has_other_keys(&self) -> bool {
        self.0.keys().any(|key| !KEYS.contains(&key.as_str()))
    }

    /// The first choice is the default.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<T> {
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
