//! The chart of the run, and its controls. Dragging along it rewinds the run.

mod changes;
mod choices;
mod cycle;
mod families;
mod genotypes;
mod over_time;
mod panel;
mod rate_marks;
mod time_axis;
mod values;

pub use panel::ChartPanel;
