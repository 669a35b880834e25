//! A follower's step in a still world.

use anyhow::{Result, ensure};
use taut_formats::Travel;
use taut_map::{Follower, Status};

use crate::bench::{Bench, best, open, timed};
use crate::polygons::MESHES;
use crate::table::Target::AtMost;
use crate::table::{Table, figure};

const AGENTS: usize = 200;
const STEPS: usize = 500;

pub fn run(bench: &Bench) -> Result<()> {
    let [name, file, queries] = MESHES[0];
    let mut table = Table::new(
        "A step along a path (`following`)",
        format_args!(
            "{AGENTS} followers on `{name}` take turns, each for {STEPS} steps of its path."
        ),
        &["Radius", "Step µs"],
    );
    for radius in [0.0, 0.4].into_iter().filter(|it| bench.wants(&format!("{name} {it}"))) {
        let ((map, rows), mut planned) = (open(file, queries)?, Vec::new());
        for row in rows.iter().rev() {
            let mut follower =
                Follower::new(row.to, Travel::new().radius(radius)).budget(usize::MAX);
            let at = follower.step(&map, row.from, 0.0)?;
            planned
                .extend(follower.remaining().map(|length| (follower, at, length / STEPS as f64)));
            if planned.len() == AGENTS {
                break;
            }
        }
        let [micros] = best(|| {
            let mut agents = planned.clone();
            let (micros, walked) = timed(|| -> Result<()> {
                for _ in 0..=STEPS {
                    for (follower, at, stride) in &mut agents {
                        *at = follower.step(&map, *at, *stride)?;
                    }
                }
                Ok(())
            });
            walked?;
            ensure!(agents.iter().all(|it| it.0.status() == Status::Arrived), "not all arrived");
            Ok([micros / (agents.len() * (STEPS + 1)) as f64])
        })?;
        table.row(&[&radius, &figure(micros)], micros, AtMost(1.0));
    }
    Ok(())
}
