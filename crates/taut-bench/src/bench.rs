//! What every section needs: the choice of rows, the corpus, a clock and a check of answers.

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use taut_cli::answers::Outcome;
use taut_formats::{Map, MapExt, QueryRow};

/// How often a measurement is repeated. Noise only ever adds time, so the least one counts.
pub const ROUNDS: usize = 5;

pub struct Bench<'a> {
    section: &'a str,
    words: &'a [String],
    rows_run: Cell<usize>,
}

impl<'a> Bench<'a> {
    pub fn new(section: &'a str, words: &'a [String]) -> Self {
        Self { section, words, rows_run: Cell::new(0) }
    }

    /// Whether the user asked for a row, which is named by its table and its map.
    pub fn wants(&self, row: &str) -> bool {
        let name = format!("{} {row}", self.section);
        let is_wanted = self.words.iter().all(|word| name.contains(word.as_str()));
        self.rows_run.set(self.rows_run.get() + usize::from(is_wanted));
        is_wanted
    }

    /// Whether every row is being run, as for the docs, rather than a few for a quick look.
    pub fn is_complete(&self) -> bool {
        self.words.is_empty()
    }

    pub fn rows_run(&self) -> usize {
        self.rows_run.get()
    }
}

/// The path of a file in the corpus, such as `meshes/aurora-merged.mesh`.
pub fn corpus(file: &str) -> Result<PathBuf> {
    let folder =
        std::env::var_os("TAUT_CORPUS").context("set TAUT_CORPUS to the corpus's folder")?;
    Ok(PathBuf::from(folder).join(file))
}

/// A map and its queries from the corpus.
pub fn open(map: &str, queries: &str) -> Result<(Map, Vec<QueryRow>)> {
    Ok((Map::open(corpus(map)?)?, taut_formats::open_queries(corpus(queries)?)?))
}

/// Fails unless every outcome is the one that its row expects.
pub fn check(rows: &[QueryRow], outcomes: &[Outcome]) -> Result<()> {
    for (row, outcome) in rows.iter().zip(outcomes) {
        let expected = row.expected.context("a query has no expected answer")?;
        if !expected.with_tolerance(1e-9).accepts(*outcome) {
            bail!("line {}: expected {expected}, but taut gave {outcome:?}", row.line);
        }
    }
    Ok(())
}

/// The microseconds that some work takes, and its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (start.elapsed().as_secs_f64() * 1e6, result)
}

/// The least of each figure over [`ROUNDS`] rounds. Measuring rivals within one round keeps
/// drift in the machine's speed out of their ratio.
pub fn best<const N: usize>(round: impl FnMut() -> Result<[f64; N]>) -> Result<[f64; N]> {
    best_of(ROUNDS, round)
}

/// As [`best`], over another number of rounds.
pub fn best_of<const N: usize>(
    rounds: usize,
    mut round: impl FnMut() -> Result<[f64; N]>,
) -> Result<[f64; N]> {
    let mut least = [f64::INFINITY; N];
    for _ in 0..rounds {
        least.iter_mut().zip(round()?).for_each(|(least, figure)| *least = least.min(figure));
    }
    Ok(least)
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
