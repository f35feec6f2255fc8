use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// An implementation of the rules that this CPU can run. All of them give the same results.
///
/// ```
/// use tilefall::Backend;
///
/// assert!(Backend::available().contains(&Backend::PORTABLE));
/// assert_eq!("auto".parse::<Backend>()?, Backend::best());
/// # Ok::<(), tilefall::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(pub(crate) Isa);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Isa {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Backend {
    /// Plain integer code, which runs everywhere.
    pub const PORTABLE: Self = Self(Isa::Portable(Portable));

    /// The back ends that this CPU can run, fastest first.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return vec![Self(Isa::Avx2(avx2)), Self::PORTABLE];
        }
        vec![Self::PORTABLE]
    }

    /// The fastest back end that this CPU can run.
    pub fn best() -> Self {
        Self::available()[0]
    }

    /// The name that `--backend` takes.
    pub fn name(self) -> &'static str {
        match self.0 {
            Isa::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(_) => "avx2",
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let available = Self::available();
        let found = available.iter().find(|backend| name == "auto" || name == backend.name());
        found.copied().ok_or_else(|| {
            let names: Vec<_> = available.iter().map(|backend| backend.name()).collect();
            Error::Invalid(format!("this CPU has the back ends auto, {}", names.join(", ")))
        })
    }
}

/// Proof that the CPU has a set of instructions.
pub(crate) trait Cpu: Copy + Send + Sync {
    /// Compiles `job` for those instructions. Only code that is inlined into it benefits, so hot
    /// closures and the functions they call are `#[inline(always)]`.
    fn run<R>(self, job: impl FnOnce() -> R) -> R;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        job()
    }
}

/// AVX2 with the bit instructions of its time. PEXT and PDEP stay unused: Zen 1 and 2 microcode them.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx2 {
    #[inline(always)]
    #[allow(unsafe_code)]
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(job: impl FnOnce() -> R) -> R {
            job()
        }
        // SAFETY: only `detect` makes an `Avx2`, and it has seen each of these features.
        unsafe { with_features(job) }
    }
}

/// Evaluates `$body` with `$cpu` bound to the back end's [`Cpu`], compiled once for each.
macro_rules! with_cpu {
    ($backend:expr, $cpu:ident => $body:expr) => {
        match $backend.0 {
            $crate::engine::Isa::Portable($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::engine::Isa::Avx2($cpu) => $crate::engine::Cpu::run(
                $cpu,
                #[inline(always)]
                || $body,
            ),
        }
    };
}
pub(crate) use with_cpu;
