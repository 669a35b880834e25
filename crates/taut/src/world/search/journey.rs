use super::rescue::Rescue;
use super::shore::Shore;
use super::{Context, Explored, Hunt, Memory, Reused, Shelf};
use crate::world::clearance::Spot;
use crate::world::scene::Scene;
use crate::{Error, Path, Point, Query};

thread_local!(static JOURNEY: Shelf<Journey> = const { Shelf::new(None) });

/// The point if the agent fits there, or else one of the closest where it does.
pub(crate) fn closest_free(scene: &Scene, point: Point, radius: f64) -> Option<Point> {
    if Spot::locate(scene, point, radius).is_some() {
        return Some(point);
    }
    let mut shore = Shore::new(scene, &[point], point, radius);
    Context::with(scene, None, |context| {
        loop {
            if let Some(landings) = shore.step(context) {
                return landings.first().map(|landing| landing.spot.at);
            }
        }
    })
}

/// All the state of one query, whether it runs in one call or in slices.
#[derive(Clone, Debug, Default)]
pub(crate) struct Journey {
    hunt: Hunt,
    /// Only if the query asks for the nearest reachable point.
    rescue: Option<Rescue>,
    max_length: f64,
}

impl Journey {
    /// Starts on a query that has been checked. Fails if the start, or every goal, is blocked.
    pub fn start(scene: &Scene, query: Query) -> Result<Reused<Self>, Error> {
        let mut journey = Reused::from(&JOURNEY);
        let Self { hunt, rescue, max_length } = &mut *journey;
        (*rescue, *max_length) = (None, query.max_length);
        if query.nearest {
            *rescue = Some(Rescue::new(scene, hunt, query));
        } else {
            let start = Spot::locate(scene, query.from, query.radius).ok_or(Error::StartBlocked)?;
            hunt.start(scene, start, query.goals(), query.radius, *max_length)?;
        }
        Ok(journey)
    }

    /// Takes steps until there is an answer, or `stop` says so after one.
    #[inline]
    pub fn run(
        &mut self,
        context: &mut Context<'_>,
        memory: Memory<'_>,
        mut stop: impl FnMut() -> bool,
    ) -> Option<Result<Path, Error>> {
        let outcome = match &mut self.rescue {
            None => self.hunt.run(context, memory, stop)?,
            Some(rescue) => loop {
                match rescue.step(context, &mut self.hunt) {
                    Some(outcome) => break outcome,
                    None if stop() => return None,
                    None => {}
                }
            },
        };
        Some(match outcome {
            Ok(path) if path.length > self.max_length => Err(Error::TooLong),
            outcome => outcome,
        })
    }

    pub fn explored(&self) -> &Explored {
        &self.hunt.main.explored
    }
}
