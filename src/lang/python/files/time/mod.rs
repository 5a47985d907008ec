//! The module `time`.

mod calendar;
mod format;

use std::time::Duration;

use heddle::*;

pub(crate) use self::calendar::{Moment, seasons};
use super::descriptors::{self, numbered_error};
use super::os::ask;
use crate::lang::python::ModuleDef;
use crate::lang::python::datetime::parse_moment;
use crate::lang::python::objects::SIMPLE_NAMESPACE;

/// The longest that a sleep goes without checking the limits.
const NAP: Duration = Duration::from_millis(20);

/// The clocks of `clock_gettime`, by their ids.
const CLOCKS: [(&str, Clock); 4] = [
    ("CLOCK_REALTIME", Clock::Wall),
    ("CLOCK_MONOTONIC", Clock::Monotonic),
    ("CLOCK_PROCESS_CPUTIME_ID", Clock::Processor),
    ("CLOCK_THREAD_CPUTIME_ID", Clock::Processor),
];

pub(super) static MODULE: ModuleDef = ModuleDef {
    functions: &[Readings::ALL, Functions::ALL, calendar::Calendar::ALL],
    classes: &[&calendar::STRUCT_TIME],
    finish: |cx, globals| {
        CLOCKS.iter().enumerate().for_each(|(id, (name, _))| globals.set_str(cx, name, id));
        Ok(())
    },
    ..ModuleDef::new("time", "Clocks, sleeping, and calendar times.")
};

pub(crate) fn read(cx: &mut Context, clock: Clock) -> Result<Duration> {
    ask(cx, |host| host.time(clock))
}

/// An argument that is a number of seconds.
#[derive(Clone, Copy)]
struct Seconds(f64);

impl<'v> FromValue<'v> for Seconds {
    fn expected() -> &'static str {
        "float"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        match cx.try_real(value)? {
            Some(seconds) if seconds.is_nan() => Err(cx.value_error("Invalid value NaN (not a number)")),
            Some(seconds) => Ok(Some(Self(seconds))),
            None => {
                let found = cx.type_name(value);
                Err(cx.type_error(format!("'{found}' object cannot be interpreted as an integer or float")))
            }
        }
    }
}

fn numbered_clock(cx: &mut Context, id: i64) -> Result<Clock> {
    CLOCKS.get(id as usize).map(|&(_, clock)| clock).ok_or_else(|| numbered_error(cx, libc::EINVAL, None))
}

macro_rules! readings {
    ($($seconds:ident $nanoseconds:ident $clock:ident $doc:tt;)*) => {
        const NAMED_CLOCKS: &[(&str, Clock)] = &[$((stringify!($seconds), Clock::$clock)),*];

        #[natives]
        impl Readings {
            $(#[doc = $doc]
            fn $seconds(cx: &mut Context) -> Result<f64> {
                Ok(read(cx, Clock::$clock)?.as_secs_f64())
            }

            /// Reads the same clock in nanoseconds.
            fn $nanoseconds(cx: &mut Context) -> Result<i128> {
                Ok(read(cx, Clock::$clock)?.as_nanos() as i128)
            })*
        }
    };
}

readings! {
    time time_ns Wall "Gives the seconds since 1970 began in UTC.";
    monotonic monotonic_ns Monotonic "Gives the seconds on a clock that never goes back.";
    perf_counter perf_counter_ns Monotonic "Gives the seconds on the clock that is best for timing.";
    process_time process_time_ns Processor "Gives the seconds of processor time that have been used.";
    thread_time thread_time_ns Processor "Gives the same as `process_time`, since a program has one thread.";
}

#[natives]
impl Functions {
    /// Waits for some seconds.
    fn sleep(cx: &mut Context, seconds: Seconds) -> Result<()> {
        if seconds.0 < 0.0 {
            return Err(cx.value_error("sleep length must be non-negative"));
        } else if seconds.0 * 1e9 >= i64::MAX as f64 {
            return Err(cx.error(&classes::OVERFLOW_ERROR, "timestamp out of range for C PyTime_t"));
        }
        // Another process may be waiting for a file that was never closed.
        descriptors::settle(cx);
        let end = read(cx, Clock::Monotonic)? + Duration::from_secs_f64(seconds.0);
        while let Some(left) = end.checked_sub(read(cx, Clock::Monotonic)?).filter(|left| !left.is_zero()) {
            ask(cx, |host| host.sleep(left.min(NAP))).and_then(|()| cx.check_time_or_pause())?;
        }
        Ok(())
    }

    /// Reads the clock with an id, in seconds.
    fn clock_gettime(cx: &mut Context, id: i64) -> Result<f64> {
        numbered_clock(cx, id).and_then(|clock| read(cx, clock)).map(|time| time.as_secs_f64())
    }

    /// Reads the clock with an id, in nanoseconds.
    fn clock_gettime_ns(cx: &mut Context, id: i64) -> Result<i128> {
        numbered_clock(cx, id).and_then(|clock| read(cx, clock)).map(|time| time.as_nanos() as i128)
    }

    /// Gives the resolution of the clock with an id, in seconds.
    fn clock_getres(cx: &mut Context, id: i64) -> Result<f64> {
        numbered_clock(cx, id).map(|_| 1e-9)
    }

    /// Describes the clock behind the function with this name.
    fn get_clock_info<'v>(cx: &mut Context<'v>, name: Str<'v>) -> Result<Value<'v>> {
        let found = NAMED_CLOCKS.iter().find(|(known, _)| name.text() == *known);
        let &(_, clock) = found.ok_or_else(|| cx.value_error("unknown clock"))?;
        let facts = Dict::new(cx);
        facts.set_str(cx, "implementation", format!("clock_gettime({})", CLOCKS[clock as usize].0));
        facts.set_str(cx, "monotonic", clock != Clock::Wall);
        facts.set_str(cx, "adjustable", clock == Clock::Wall);
        facts.set_str(cx, "resolution", 1e-9);
        cx.call(*cx.class(&SIMPLE_NAMESPACE), &[*facts])
    }

    /// Reads a calendar time from a string, by a format.
    fn strptime<'v>(cx: &mut Context<'v>, text: Str<'v>, format: Option<Str<'v>>) -> Result<Value<'v>> {
        parse_moment(cx, text, format.unwrap_or_else(|| cx.str("%a %b %d %H:%M:%S %Y")))?.into_struct(cx)
    }
}
