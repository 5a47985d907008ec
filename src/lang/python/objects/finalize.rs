//! What happens when an object dies, and the module `gc`.

use heddle::*;

use super::{generator, weak};
use crate::lang::python::ModuleDef;
use crate::lang::python::errors::report_unraisable;
use crate::lang::python::text::repr;

/// Closes an abandoned generator, calls the callbacks of weak references, or calls `__del__`.
pub fn finalize<'v>(cx: &mut Context<'v>, object: Value<'v>) -> Result<()> {
    if let Some(abandoned) = Generator::exact(object) {
        let outcome = generator::finalize(cx, abandoned);
        report(cx, outcome, &format!("closing {}", abandoned.noun()), object)
    } else if let Some(referrers) = weak::Referrers::of(cx, object) {
        referrers.notify(cx)
    } else if let Some(method) = cx.lookup_special(object, Special::Del) {
        let outcome = cx.call_special(object, Special::Del, &[]);
        report(cx, outcome, "calling deallocator", method)
    } else {
        Ok(())
    }
}

/// Shows an exception that no guest code is there to catch.
pub fn report<T>(cx: &mut Context, outcome: Result<T>, activity: &str, subject: Value) -> Result<()> {
    let Err(thrown) = outcome else { return Ok(()) };
    let exception = cx.catch_any(thrown)?;
    let shown = repr(cx, subject);
    let shown = cx.tolerate(shown, &classes::BASE_EXCEPTION)?.unwrap_or_else(|| cx.str("<object repr() failed>"));
    report_unraisable(cx, cx.reraise(exception), &format!("while {activity} {shown}"))
}

pub static GC: ModuleDef = ModuleDef {
    functions: &[GcFunctions::ALL],
    finish: |cx, globals| {
        ["garbage", "callbacks"].into_iter().for_each(|name| globals.set_str(cx, name, List::new(cx, &[])));
        let flags = [("STATS", 1), ("COLLECTABLE", 2), ("UNCOLLECTABLE", 4), ("SAVEALL", 32), ("LEAK", 38)];
        flags.into_iter().for_each(|(name, flag)| globals.set_str(cx, format!("DEBUG_{name}"), flag));
        Ok(())
    },
    ..ModuleDef::new("gc", "The garbage collector.")
};

/// What a program has asked of the collector. It is only read back: with no reference counts to
/// fall back on, a collector that obeyed `disable` would free nothing at all.
struct Settings {
    is_enabled: bool,
    thresholds: (i64, i64, i64),
    debug: i64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { is_enabled: true, thresholds: (2000, 10, 0), debug: 0 }
    }
}

/// The collector counts bytes, and `collect` reports objects.
const TYPICAL_OBJECT_SIZE: usize = 48;

#[natives]
impl GcFunctions {
    /// Collects, runs the finalizers, and estimates how many objects were freed.
    fn collect(cx: &mut Context, #[named] generation: Option<i64>) -> Result<usize> {
        if generation.is_some_and(|generation| !(0..=2).contains(&generation)) {
            return Err(cx.value_error("invalid generation"));
        }
        let before = cx.heap_bytes();
        cx.collect_garbage()?;
        Ok(before.saturating_sub(cx.heap_bytes()) / TYPICAL_OBJECT_SIZE)
    }

    /// Makes `isenabled` true.
    fn enable(cx: &mut Context) {
        cx.state::<Settings>().is_enabled = true;
    }

    /// Makes `isenabled` false. The collector still runs, since nothing else frees memory.
    fn disable(cx: &mut Context) {
        cx.state::<Settings>().is_enabled = false;
    }

    /// Tells whether `enable` was called since `disable`.
    fn isenabled(cx: &mut Context) -> bool {
        cx.state::<Settings>().is_enabled
    }

    /// Gives what `set_threshold` was given.
    fn get_threshold(cx: &mut Context) -> (i64, i64, i64) {
        cx.state::<Settings>().thresholds
    }

    /// Records thresholds. The collector paces itself by the size of the heap.
    fn set_threshold(cx: &mut Context, first: i64, second: Option<i64>, third: Option<i64>) {
        let thresholds = &mut cx.state::<Settings>().thresholds;
        *thresholds = (first, second.unwrap_or(thresholds.1), third.unwrap_or(thresholds.2));
    }

    /// Gives what `set_debug` was given.
    fn get_debug(cx: &mut Context) -> i64 {
        cx.state::<Settings>().debug
    }

    /// Records debugging flags.
    fn set_debug(cx: &mut Context, flags: i64) {
        cx.state::<Settings>().debug = flags;
    }

    /// Tells whether an object can refer to others.
    fn is_tracked(cx: &Context, object: Value) -> bool {
        let atoms = ["NoneType", "bool", "int", "float", "complex", "str", "bytes", "bytearray", "range", "object"];
        cx.class_of(object).definition(cx).is_none_or(|class| !atoms.contains(&class.name()))
    }
}
