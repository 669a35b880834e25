//! The workloads of `taut bench` that stand for a game, against polyanya's mean query on a still mesh.

use anyhow::{Context, Result, ensure};
use taut_cli::workload::{Answer, Fixture, Workload};
use taut_formats::Travel;

use crate::bench::{Bench, best_of, open};
use crate::grids::sample;
use crate::peer::Baked;
use crate::polygons::{MESHES, STATIC_TARGETS};
use crate::table::Target::{AtLeast, AtMost};
use crate::table::{Table, figure, times};

/// Fewer than elsewhere, as a round asks some twenty thousand queries.
const ROUNDS: usize = 2;
/// polyanya answers one query in so many.
const POLYANYA_STEP: usize = 5;
/// So many of a workload's answers are compared with those of a world that is built afresh.
const REBUILT: usize = 12;
/// How far apart two lengths of one path may be, as a share of either.
const TOLERANCE: f64 = 1e-9;

/// A workload, and its targets on each of [`MESHES`].
struct Case {
    workload: Workload,
    movers: usize,
    /// The least that P over the mean should be.
    mean: Option<[f64; 2]>,
    /// The most that the 99th percentile should be, in P.
    p99: Option<[f64; 2]>,
}

const CASES: [Case; 9] = [
    Case { workload: Workload::Static, movers: 0, mean: Some(STATIC_TARGETS), p99: None },
    Case { workload: Workload::Play, movers: 0, mean: Some([7.0, 3.0]), p99: Some([1.0, 3.0]) },
    Case { workload: Workload::Radii, movers: 0, mean: Some([4.0, 2.0]), p99: None },
    Case { workload: Workload::Movers, movers: 100, mean: Some([3.0, 1.5]), p99: None },
    Case { workload: Workload::Movers, movers: 1000, mean: Some([0.35, 1.0]), p99: None },
    Case { workload: Workload::Building, movers: 0, mean: Some([1.5, 1.0]), p99: None },
    Case { workload: Workload::Cold, movers: 0, mean: Some([1.0, 0.5]), p99: None },
    Case { workload: Workload::Clicks, movers: 0, mean: None, p99: Some([2.0, 4.0]) },
    Case { workload: Workload::CutOff, movers: 0, mean: None, p99: Some([2.0, 2.5]) },
];

impl Case {
    fn name(&self) -> String {
        match self.movers {
            0 => self.workload.to_string(),
            movers => format!("{}, {movers}", self.workload),
        }
    }
}

/// What was measured of a case on a mesh. Times are in microseconds.
struct Row {
    case: &'static Case,
    mesh: usize,
    polyanya: f64,
    mean: f64,
    p99: f64,
    expansions: f64,
}

pub fn run(bench: &Bench) -> Result<()> {
    let mut rows = Vec::new();
    for mesh in 0..MESHES.len() {
        rows.extend(measure(bench, mesh)?);
    }
    rows.sort_by_key(|row| CASES.iter().position(|case| case.name() == row.case.name()));

    let mut means = Table::new(
        "P over the mean query (`workloads`)",
        format!(
            "The workloads of `taut bench`, each from a fresh load and with its edits, best of \
             {ROUNDS}. P is polyanya's mean on its baked mesh, over one in {POLYANYA_STEP} of the \
             file's queries. Answers at radius 0 are checked against the file's. Of the others, \
             {REBUILT} a workload are checked against a world that is built afresh."
        ),
        &["Workload", "Map", "P µs", "taut µs", "Expansions", "Speed"],
    );
    for Row { case, mesh, polyanya, mean, expansions, .. } in &rows {
        let Some(targets) = case.mean else { continue };
        let ([p, ours, work], ratio) =
            ([polyanya, mean, expansions].map(|x| figure(*x)), polyanya / mean);
        let target = AtLeast(targets[*mesh]);
        means.row(
            &[&case.name(), &MESHES[*mesh][0], &p, &ours, &work, &times(ratio)],
            ratio,
            target,
        );
    }

    let mut tails = Table::new(
        "The 99th percentile, in P (`workloads`)",
        "From the same runs.",
        &["Workload", "Map", "Mean µs", "99th percentile µs", "In P"],
    );
    for Row { case, mesh, polyanya, mean, p99, .. } in &rows {
        let Some(targets) = case.p99 else { continue };
        let ratio = p99 / polyanya;
        let [mean, p99, in_p] = [*mean, *p99, ratio].map(figure);
        tails.row(
            &[&case.name(), &MESHES[*mesh][0], &mean, &p99, &in_p],
            ratio,
            AtMost(targets[*mesh]),
        );
    }
    Ok(())
}

fn measure(bench: &Bench, mesh: usize) -> Result<Vec<Row>> {
    let [name, file, queries] = MESHES[mesh];
    let is_wanted = |case: &&Case| bench.wants(&format!("{} {name}", case.name()));
    let cases: Vec<&Case> = CASES.iter().filter(is_wanted).collect();
    if cases.is_empty() {
        return Ok(Vec::new());
    }
    let (map, queries) = open(file, queries)?;
    let (baked, some) = (Baked::open(file)?, sample(&queries, queries.len() / POLYANYA_STEP));
    let time_polyanya = || best_of(ROUNDS, || Ok([baked.run(&some).mean_micros]));
    let mut fixture = Fixture::new(&map, Travel::new(), &queries)?;

    let [before] = time_polyanya()?;
    let mut rows = Vec::new();
    for case in cases {
        fixture.movers = case.movers;
        let mut is_checked = false;
        let [mean, p99, expansions] = best_of(ROUNDS, || {
            let inspect = |answer: Answer<'_>| if is_checked { Ok(()) } else { check(&answer) };
            let timings = fixture.run_with(case.workload, inspect);
            let timings = timings.with_context(|| format!("{} on {name}", case.name()))?;
            is_checked = true;
            let expansions = timings.counters.expansions() as f64 / timings.times.len() as f64;
            Ok([timings.mean_micros(), timings.p99_micros(), expansions])
        })?;
        rows.push(Row { case, mesh, polyanya: before, mean, p99, expansions });
    }
    // The machine's speed may have drifted meanwhile.
    let [after] = time_polyanya()?;
    rows.iter_mut().for_each(|row| row.polyanya = before.min(after));
    Ok(rows)
}

fn check(answer: &Answer<'_>) -> Result<()> {
    let Answer { index, count, row, outcome, .. } = *answer;
    if row.radius.is_none_or(|radius| radius == 0.0) {
        return crate::bench::check(std::slice::from_ref(row), &[outcome]);
    }
    if (count - 1 - index).is_multiple_of(count.div_ceil(REBUILT)) {
        let afresh = answer.afresh()?;
        let is_close =
            matches!((outcome, afresh), (Ok(a), Ok(b)) if (a - b).abs() <= TOLERANCE * b);
        ensure!(is_close || outcome == afresh, "query {index}: {outcome:?}, but afresh {afresh:?}");
    }
    Ok(())
}
