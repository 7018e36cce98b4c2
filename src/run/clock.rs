//! The clock that times searches. Bare WebAssembly has none, and `std`'s traps there.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(crate) use self::lent::Instant;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use self::lent::set_clock;

/// Whether time passes. In WebAssembly it does only once a clock has been lent.
pub(crate) fn has_clock() -> bool {
    #[cfg(all(target_family = "wasm", target_os = "unknown"))]
    return lent::CLOCK.get().is_some();
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    true
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod lent {
    use std::ops::{Add, Sub};
    use std::sync::OnceLock;
    use std::time::Duration;

    pub static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

    /// Lends the library a clock on `wasm32-unknown-unknown`, which has none of its own. `now` gives
    /// the time since any fixed moment. Only the first call counts.
    ///
    /// Without one, time stands still: searches run, their times are zero, and a timeout is an
    /// error. [`Limits::max_expanded`](crate::Limits::max_expanded) needs no clock.
    ///
    /// ```ignore
    /// statesearch::set_clock(|| Duration::from_secs_f64(js_sys::Date::now() / 1000.0));
    /// ```
    pub fn set_clock(now: fn() -> Duration) {
        CLOCK.get_or_init(|| now);
    }

    /// As much of `std::time::Instant` as the library uses.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) struct Instant(Duration);

    impl Instant {
        pub fn now() -> Self {
            Self(CLOCK.get().map_or(Duration::ZERO, |now| now()))
        }

        pub fn elapsed(&self) -> Duration {
            Self::now() - *self
        }
    }

    impl Sub for Instant {
        type Output = Duration;

        fn sub(self, earlier: Self) -> Duration {
            self.0.saturating_sub(earlier.0)
        }
    }

    impl Add<Duration> for Instant {
        type Output = Self;

        fn add(self, time: Duration) -> Self {
            Self(self.0.saturating_add(time))
        }
    }
}
