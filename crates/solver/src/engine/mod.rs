//! The rules on bitboards. All `unsafe` code of the solver is here.
//!
//! WebAssembly cannot ask for its instructions as it runs. So where its vectors are enabled, they
//! stand in for the words of the portable back end.

mod backend;
mod cpu;
mod floats;
pub mod mayan;
pub mod same;
#[cfg(target_arch = "x86_64")]
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use backend::{Backend, Isa, with_cpu};
pub use cpu::{Cpu, Portable};
pub(crate) use cpu::{FLOATS, Floats};

/// Starts to load `item` into the cache, where the CPU has a way to.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(item);
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
