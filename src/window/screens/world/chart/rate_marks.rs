//! The random and perfect rates of meals, measured in the background whenever the world's values change.

use std::time::Duration;

use crate::config::World;
use crate::study::reference_rates::{RateMeasurement, ReferenceRates};
use crate::window::platform::worker::{IDLE, Job, Worker};

#[derive(Default)]
pub struct RateMarks {
    /// The world that was last given to be measured.
    world: Option<World>,
    worker: Option<Worker<MeasuringJob>>,
    /// The latest result. It stays until the next comes, so that the axis does not jump.
    rates: Option<ReferenceRates>,
}

/// A copy is for another run, whose world may differ in any way, so it measures again.
impl Clone for RateMarks {
    fn clone(&self) -> Self {
        Self { rates: self.rates.clone(), ..Self::default() }
    }
}

impl RateMarks {
    /// The rates for `world`, once they are known. Call it in every frame that shows them.
    pub fn update(&mut self, ctx: &egui::Context, world: &World) -> Option<&ReferenceRates> {
        if self.world.as_ref().is_none_or(|measured| !measured.differences(world).is_empty()) {
            self.worker = Some(Worker::start(MeasuringJob::Waiting(Box::new(world.clone()))));
            self.world = Some(world.clone());
        }
        if let Some(rates) = self.worker.as_mut().and_then(Worker::poll) {
            (self.rates, self.worker) = (rates, None);
        }
        self.worker.iter().for_each(|worker| worker.keep_going(ctx));
        self.rates.as_ref()
    }
}

enum MeasuringJob {
    Waiting(Box<World>),
    Running(Box<RateMeasurement>),
    Done(Option<ReferenceRates>),
}

impl Job for MeasuringJob {
    type Command = ();
    type Report = Option<ReferenceRates>;

    fn obey(&mut self, (): ()) {}

    fn work(&mut self) -> Duration {
        match self {
            Self::Waiting(world) => {
                *self = RateMeasurement::new(world).map(Box::new).map_or(Self::Done(None), Self::Running)
            }
            Self::Running(measurement) => {
                if let Some(rates) = measurement.step() {
                    *self = Self::Done(Some(rates));
                }
            }
            Self::Done(_) => return IDLE,
        }
        Duration::ZERO
    }

    fn report(&mut self) -> Option<Self::Report> {
        if let Self::Done(rates) = self { Some(rates.clone()) } else { None }
    }
}
