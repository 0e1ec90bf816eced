//! The window on a breeding world: the generations as they come, and any of their best at play.

mod breeder;
mod chase;
mod foraging;
mod game_view;
mod playback;
mod progress;
mod screen;
mod solitaire;
mod values;
mod view;
mod viewer;

pub(crate) use self::game_view::still;
pub(crate) use self::screen::BreedingScreen;
