//! What every other part of tilefall builds on: boards, moves and certificates as plain data,
//! validated once; their text forms; and the limits that a job runs under.

#![forbid(unsafe_code)]

mod certificate;
mod choice;
mod dice;
mod error;
pub mod formats;
mod frame;
mod game;
pub mod host;
mod id;
mod json;
mod level;
mod limits;
pub mod mayan;
mod origin;
mod piles;
pub mod pipeline;
pub mod same;
pub mod sort;
mod span;

pub use certificate::{Certificate, MayanCertificate, SameCertificate};
pub use choice::Choice;
pub use dice::Dice;
pub use error::{Error, OutOfBudget, Result};
pub use frame::Frame;
pub use game::Game;
pub use id::Id;
pub use json::{FORMAT, LineError, UserFields};
pub use level::Level;
pub use limits::Limits;
pub use origin::Origin;
pub use piles::Piles;
pub use span::Span;
