//! Properties of the library.

mod architecture;
mod exhaustive;
mod par;
mod properties;
