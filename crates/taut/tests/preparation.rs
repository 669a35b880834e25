//! Slices, threads, progress, cancellation and the memory limit, for each kind of prepared map.

use std::ops::ControlFlow;

use taut::grid::{Grid, Moves};
use taut::{Error, Obstacle, Preparation, PreparedGrid, PreparedWorld, Progress, World};
use taut_scenes::Rng;

trait Map: Clone + Send + Sync + 'static {
    /// Some paths. Debug output stands in for their bits, since it prints each number exactly.
    fn answers(&self) -> Vec<String>;

    fn bytes(&self) -> usize;
}

impl Map for PreparedWorld {
    fn answers(&self) -> Vec<String> {
        let (bounds, mut rng) = (self.world().bounds().unwrap(), Rng::new(1));
        let mut point =
            || [rng.between(bounds.min.x, bounds.max.x), rng.between(bounds.min.y, bounds.max.y)];
        (0..100).map(|_| format!("{:?}", self.path(point(), point()))).collect()
    }

    fn bytes(&self) -> usize {
        self.memory_usage()
    }
}

impl Map for PreparedGrid {
    fn answers(&self) -> Vec<String> {
        let mut rng = Rng::new(1);
        let mut cell = || [rng.below(self.grid().width()), rng.below(self.grid().height())];
        (0..100).map(|_| format!("{:?}", self.path(cell(), cell()))).collect()
    }

    fn bytes(&self) -> usize {
        self.memory_usage()
    }
}

fn world(radius: f64) -> Preparation<PreparedWorld> {
    let polygons = taut_scenes::convex_polygons(60, 1).into_iter().map(Obstacle::polygon);
    polygons.map(Result::unwrap).collect::<World>().preparation(radius).unwrap()
}

/// Its many ties would show any dependence on the order of the work.
fn grid() -> Preparation<PreparedGrid> {
    let cells = taut_scenes::random_walls(60, 60, 0.15, 1);
    Grid::from_blocked(60, 60, &cells.blocked).unwrap().preparation(Moves::Eight).unwrap()
}

macro_rules! for_each_map {
    ($($test:ident),*) => {$(
        #[test]
        fn $test() {
            checks::$test(|| world(0.0));
            checks::$test(|| world(20.0));
            checks::$test(grid);
        }
    )*};
}

for_each_map!(
    gives_the_same_map_however_it_is_run,
    reports_rising_progress_and_can_be_cancelled,
    never_holds_more_than_its_limit
);

mod checks {
    use super::*;

    /// On the calling thread alone.
    fn in_slices<M: Map>(mut preparation: Preparation<M>) -> Result<M, Error> {
        match preparation.advance_until(|| false) {
            Progress::Done(result) => result,
            _ => panic!("it stopped unasked"),
        }
    }

    pub fn gives_the_same_map_however_it_is_run<M: Map>(start: fn() -> Preparation<M>) {
        let expected = start().finish().unwrap().answers();
        assert!(expected.iter().filter(|answer| answer.starts_with("Ok")).count() > 20);
        assert_eq!(in_slices(start()).unwrap().answers(), expected);

        let mut begun = start();
        assert!(matches!(begun.advance(100), Progress::Pending));
        let elsewhere = std::thread::spawn(|| begun.finish());
        assert_eq!(elsewhere.join().unwrap().unwrap().answers(), expected);

        #[cfg(feature = "parallel")]
        for threads in [1, 5] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert_eq!(pool.install(|| start().finish()).unwrap().answers(), expected);
        }
    }

    pub fn reports_rising_progress_and_can_be_cancelled<M: Map>(start: fn() -> Preparation<M>) {
        let (mut preparation, mut fractions) = (start(), vec![0.0]);
        while let Progress::Pending = preparation.advance(1) {
            fractions.push(preparation.fraction());
        }
        assert!(fractions.len() > 200 && fractions.is_sorted(), "{} steps", fractions.len());
        assert!((0.1..0.9).contains(&fractions[fractions.len() / 2]));
        assert_eq!(preparation.fraction(), 1.0);
        assert!(matches!(preparation.advance(0), Progress::Done(Ok(_))));

        let mut last = 0.0;
        let mut report = |fraction, limit| {
            last = fraction;
            if fraction > limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        assert_eq!(start().finish_with(|done| report(done, 0.0)).err(), Some(Error::Cancelled));
        assert!(start().finish_with(|done| report(done, 1.0)).is_ok());
        assert_eq!(last, 1.0);
    }

    pub fn never_holds_more_than_its_limit<M: Map>(start: fn() -> Preparation<M>) {
        const UNCOUNTED: u64 = 24 << 10;
        let mut kept = None;
        let held = allocation_counter::measure(|| kept = in_slices(start()).ok());
        let (held, peak) = (held.bytes_current as u64, held.bytes_max as usize);
        let reported = kept.unwrap().bytes() as u64;
        assert!(reported.abs_diff(held) <= UNCOUNTED, "it reports {reported} bytes, not {held}");

        assert!(start().memory_limit(2 * peak).finish().is_ok());
        for limit in [0, peak / 10, peak / 3, peak / 2, peak * 9 / 10] {
            let (preparation, mut error) = (start().memory_limit(limit), None);
            let most = allocation_counter::measure(|| error = in_slices(preparation).err());
            assert_eq!(error, Some(Error::MemoryLimit(limit)));
            assert!(most.bytes_max <= limit as u64 + UNCOUNTED, "{most:?} is over {limit}");
            assert_eq!(start().memory_limit(limit).finish().err(), error);
        }
    }
}

#[test]
fn a_preparation_can_be_kept_in_state_that_threads_share() {
    let shared = std::sync::Arc::new(grid());
    let fraction = std::thread::spawn(move || shared.fraction());
    assert_eq!(fraction.join().unwrap(), 0.0);
}
