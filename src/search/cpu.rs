//! Choosing instructions at run time, so that a plain `cargo install` gets full speed, and cache hints.
//!
//! Nothing else asks what the processor has, or compiles code for it.

/// Sets of instructions. On one architecture, each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Portable,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Vbmi2,
}

/// Instructions that this processor has. A kernel gives the same result on any.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instructions(Level);

impl Instructions {
    pub(crate) const PORTABLE: Self = Self(Level::Portable);

    /// From the portable ones to the fastest.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let levels = [
            Some(Level::Portable),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Level::Neon),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(|_| Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(|_| Level::Avx512),
            #[cfg(target_arch = "x86_64")]
            Vbmi2::detect().map(|_| Level::Vbmi2),
        ];
        levels.into_iter().map_while(|level| level.map(Self))
    }

    pub(crate) fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }

    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    pub(crate) fn has_neon(self) -> bool {
        self.0 >= Level::Neon
    }
}

/// Defines a token and a macro for each level of x86-64, from the one list of its features. `$d` is
/// a dollar sign, which a macro cannot write itself.
macro_rules! tokens {
    ($d:tt $($token:ident, $name:ident: [$($feature:tt),+];)*) => {$(
        /// Proof that the processor has the features of this level.
        #[cfg(target_arch = "x86_64")]
        #[derive(Clone, Copy)]
        pub(crate) struct $token(());

        #[cfg(target_arch = "x86_64")]
        impl $token {
            #[inline]
            pub(crate) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }
        }

        #[cfg(target_arch = "x86_64")]
        impl Instructions {
            pub(crate) fn $name(self) -> Option<$token> {
                (self.0 >= Level::$token).then_some($token(()))
            }
        }

        /// Takes a token, and calls a closure compiled for its features. Only code that is inlined
        /// into the closure gains. This is a macro so that a profile names the caller.
        #[cfg(target_arch = "x86_64")]
        macro_rules! $name {
            ($d token:expr, $d work:expr) => {{
                $(#[target_feature(enable = $feature)])+
                fn $name<R>(_: $crate::search::cpu::$token, work: impl FnOnce() -> R) -> R {
                    work()
                }
                let (token, work) = ($d token, $crate::search::cpu::once(#[inline(always)] $d work));
                // SAFETY: a token is made only once its features have been found.
                unsafe { $name(token, work) }
            }};
        }
        #[cfg(target_arch = "x86_64")]
        pub(crate) use $name;
    )*};
}

tokens! {
    $
    Avx2, avx2: ["avx2", "bmi1", "bmi2", "lzcnt", "popcnt"];
    Avx512, avx512: ["avx512f", "avx512cd", "bmi1", "bmi2", "lzcnt", "popcnt"];
    Vbmi2, vbmi2: ["avx512bw", "avx512vbmi2", "popcnt"];
}

/// Calls a closure compiled for AVX2, BMI and `popcnt` where the processor has them.
///
/// Only code that is inlined into it gains, so mark the hot functions under it
/// `#[inline(always)]`. Both versions come from the same source and give the same result.
macro_rules! tuned {
    ($work:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match $crate::search::cpu::Avx2::detect() {
            Some(token) => $crate::search::cpu::avx2!(token, $work),
            None => $crate::search::cpu::once(
                #[inline(always)]
                $work,
            )(),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = $crate::search::cpu::once(
            #[inline(always)]
            $work,
        )();
        result
    }};
}
pub(crate) use tuned;

/// Makes a closure `FnOnce` alone. Any other is called through a shim, which may not be inlined.
#[inline(always)]
pub(crate) fn once<R, F: FnOnce() -> R>(work: F) -> F {
    work
}

/// Hints that `items[index]` will soon be used. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    hint::<3>(items.as_ptr().wrapping_add(index).cast());
}

/// The same for an item that is probably in memory, and is not needed for a while. It goes only to
/// the outer caches, which can wait for about twice as many lines at once.
#[inline(always)]
pub(crate) fn prefetch_far<T>(items: &[T], index: usize) {
    hint::<1>(items.as_ptr().wrapping_add(index).cast());
}

/// `LOCALITY` is 3 for every cache, and 1 for the outermost.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn hint<const LOCALITY: i32>(address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and every x86-64 processor has the instruction.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<LOCALITY>(address);
    }
}
