//! Arithmetic on eight floats at once, which the compiler does not reliably find by itself.
//!
//! Every back end rounds alike, since none fuses a product with a sum.

use super::{FLOATS, Floats, Portable};

#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn pairwise(mut a: [f32; FLOATS], b: [f32; FLOATS], of: impl Fn(f32, f32) -> f32) -> [f32; FLOATS] {
    for index in 0..FLOATS {
        a[index] = of(a[index], b[index]);
    }
    a
}

#[cfg(not(target_feature = "simd128"))]
impl Floats for Portable {
    type Register = [f32; FLOATS];

    #[inline(always)]
    fn load(self, floats: [f32; FLOATS]) -> Self::Register {
        floats
    }

    #[inline(always)]
    fn store(self, register: Self::Register) -> [f32; FLOATS] {
        register
    }

    #[inline(always)]
    fn add(self, a: Self::Register, b: Self::Register) -> Self::Register {
        pairwise(a, b, |a, b| a + b)
    }

    #[inline(always)]
    fn mul(self, a: Self::Register, b: Self::Register) -> Self::Register {
        pairwise(a, b, |a, b| a * b)
    }

    #[inline(always)]
    fn max(self, a: Self::Register, b: Self::Register) -> Self::Register {
        pairwise(a, b, |a, b| if a > b { a } else { b })
    }
}

#[cfg(target_feature = "simd128")]
#[allow(unsafe_code)]
mod simd128 {
    use std::arch::wasm32::*;
    use std::mem::transmute;

    use super::{FLOATS, Floats, Portable};

    impl Floats for Portable {
        type Register = [v128; 2];

        #[inline(always)]
        fn load(self, floats: [f32; FLOATS]) -> [v128; 2] {
            // SAFETY: both types are 32 bytes in which every pattern is valid.
            unsafe { transmute::<[f32; FLOATS], [v128; 2]>(floats) }
        }

        #[inline(always)]
        fn store(self, register: [v128; 2]) -> [f32; FLOATS] {
            // SAFETY: both types are 32 bytes in which every pattern is valid.
            unsafe { transmute::<[v128; 2], [f32; FLOATS]>(register) }
        }

        #[inline(always)]
        fn add(self, a: [v128; 2], b: [v128; 2]) -> [v128; 2] {
            [f32x4_add(a[0], b[0]), f32x4_add(a[1], b[1])]
        }

        #[inline(always)]
        fn mul(self, a: [v128; 2], b: [v128; 2]) -> [v128; 2] {
            [f32x4_mul(a[0], b[0]), f32x4_mul(a[1], b[1])]
        }

        #[inline(always)]
        fn max(self, a: [v128; 2], b: [v128; 2]) -> [v128; 2] {
            // `pmax` takes its second operand where that is greater.
            [f32x4_pmax(b[0], a[0]), f32x4_pmax(b[1], a[1])]
        }

        #[inline(always)]
        fn splat(self, float: f32) -> [v128; 2] {
            [f32x4_splat(float); 2]
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{FLOATS, Floats};
    use crate::engine::x86::{Avx2, Avx512};

    macro_rules! floats {
        ($cpu:ty) => {
            floats!($cpu: add _mm256_add_ps, mul _mm256_mul_ps, max _mm256_max_ps);
        };
        ($cpu:ty: $($method:ident $intrinsic:ident),*) => {
            impl Floats for $cpu {
                type Register = __m256;

                #[inline(always)]
                fn load(self, floats: [f32; FLOATS]) -> __m256 {
                    // SAFETY: both types are 32 bytes in which every pattern is valid.
                    unsafe { transmute::<[f32; FLOATS], __m256>(floats) }
                }

                #[inline(always)]
                fn store(self, register: __m256) -> [f32; FLOATS] {
                    // SAFETY: both types are 32 bytes in which every pattern is valid.
                    unsafe { transmute::<__m256, [f32; FLOATS]>(register) }
                }

                $(
                    #[inline(always)]
                    fn $method(self, a: __m256, b: __m256) -> __m256 {
                        // SAFETY: `self` proves that the CPU has this instruction.
                        unsafe { $intrinsic(a, b) }
                    }
                )*
            }
        };
    }

    floats!(Avx2);
    floats!(Avx512);
}
