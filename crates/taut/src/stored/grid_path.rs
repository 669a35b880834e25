use serde::{Deserialize, Serialize};

use super::{Stored, Version};
use crate::Error;
use crate::grid::{Agent, Cell, MAX_SIDE, Moves, Path};

serde_by_record!(Path, Agent, Moves, Cell);

#[derive(Serialize, Deserialize)]
#[serde(rename = "GridPath")]
pub(super) struct PathRecord {
    version: Version,
    points: Vec<Cell>,
    length: f64,
    agent: Agent,
    goal_index: usize,
    start_moved: bool,
    goal_moved: bool,
}

impl Stored for Path {
    type Record = PathRecord;

    fn to_record(&self) -> PathRecord {
        let Self { cost: length, agent, goal_index, start_moved, goal_moved, .. } = *self;
        let (version, points) = (Version, self.points.clone());
        PathRecord { version, points, length, agent, goal_index, start_moved, goal_moved }
    }

    fn from_record(record: PathRecord) -> Result<Self, Error> {
        let PathRecord { points, length, agent, goal_index, start_moved, goal_moved, .. } = record;
        let is_outside = |cell: &&Cell| [cell.x, cell.y].iter().any(|&at| at as usize >= MAX_SIDE);
        let is_crooked = |leg: &&[Cell]| {
            let (across, down) = (leg[0].x.abs_diff(leg[1].x), leg[0].y.abs_diff(leg[1].y));
            leg[0] == leg[1] || (across != down && across != 0 && down != 0)
        };
        let fault = if points.is_empty() {
            "the path has no cells".to_owned()
        } else if let Some(cell) = points.iter().find(is_outside) {
            format!("cell {cell} of the path is outside every grid")
        } else if let Some([from, to]) = points.windows(2).find(is_crooked) {
            format!("the path goes from {from} to {to}, which is neither straight nor diagonal")
        } else if length.is_nan() || length < 0.0 {
            format!("the path's length is {length:?}, but must be 0 or more")
        } else {
            return Ok(Self {
                goal_index,
                start_moved,
                goal_moved,
                ..Self::new(points, length, agent)
            });
        };
        Err(Error::invalid(fault))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Agent")]
pub(super) struct AgentRecord {
    /// The rule's name. For hexagons that are not regular, the step between rows follows a space.
    moves: String,
    size: usize,
}

impl Stored for Agent {
    type Record = AgentRecord;

    fn to_record(&self) -> AgentRecord {
        let moves = match self.row_step_length() {
            1.0 => self.moves.to_string(),
            length => format!("{} {length}", self.moves),
        };
        AgentRecord { moves, size: self.size }
    }

    fn from_record(AgentRecord { moves, size }: AgentRecord) -> Result<Self, Error> {
        let (name, row_step) = moves.split_once(' ').unwrap_or((&moves, "1"));
        Self::new(name.parse()?).size(size).row_step(row_step.parse().unwrap_or(f64::NAN)).checked()
    }
}

impl Stored for Moves {
    type Record = String;

    fn to_record(&self) -> String {
        self.name().to_owned()
    }

    fn from_record(name: String) -> Result<Self, Error> {
        name.parse()
    }
}

impl Stored for Cell {
    type Record = [i32; 2];

    fn to_record(&self) -> [i32; 2] {
        (*self).into()
    }

    fn from_record(record: [i32; 2]) -> Result<Self, Error> {
        Ok(record.into())
    }
}
