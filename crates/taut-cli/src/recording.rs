//! Where a crowd's agents have been, for drawing.

use std::collections::BTreeMap;

use anyhow::Result;
use taut::Point;
use taut_cli::simulation::Simulation;
use taut_crowd::AgentId;
use taut_formats::Walk;

/// Past either of these, every other frame is dropped. They are plenty for a picture.
const MOST_FRAMES: usize = 400;
const MOST_POINTS: usize = 1 << 20;

#[derive(Default)]
pub struct Recording {
    /// Each has every agent that was present, with how many links it had crossed and its floor.
    frames: Vec<Vec<(AgentId, usize, i32, Point)>>,
    crossings: BTreeMap<AgentId, usize>,
    steps: usize,
    halvings: u32,
}

impl Recording {
    /// The steps from one frame to the next.
    pub fn stride(&self) -> usize {
        1 << self.halvings
    }

    /// Notes the state after a step, or at the start.
    pub fn add(&mut self, Simulation { crowd, crossed, .. }: &Simulation) -> Result<()> {
        crossed.iter().for_each(|id| *self.crossings.entry(*id).or_default() += 1);
        if self.steps.is_multiple_of(self.stride()) {
            let entry = |(id, at): (&AgentId, &Point)| {
                Ok((*id, self.crossings.get(id).copied().unwrap_or(0), crowd.floor(*id)?, *at))
            };
            self.frames
                .push(crowd.ids().iter().zip(crowd.positions()).map(entry).collect::<Result<_>>()?);
            if self.frames.len() > MOST_FRAMES.min(MOST_POINTS / crowd.len().max(1)).max(16) {
                self.frames = self.frames.drain(..).step_by(2).collect();
                self.halvings += 1;
            }
        }
        self.steps += 1;
        Ok(())
    }

    /// Each agent's walk, cut at its links.
    pub fn walks(self, radius_of: impl Fn(usize) -> f64) -> Vec<Walk> {
        let mut walks = BTreeMap::new();
        for (first_frame, frame) in self.frames.into_iter().enumerate() {
            for (id, leg, floor, point) in frame {
                let new = || Walk {
                    floor,
                    radius: radius_of(id.0 as usize),
                    first_frame,
                    points: Vec::new(),
                };
                walks.entry((id, leg)).or_insert_with(new).points.push(point);
            }
        }
        walks.into_values().collect()
    }
}
