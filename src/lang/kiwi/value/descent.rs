//! The guard of each recursion over values.

use heddle::*;

use super::raise;

/// How deep a walk may go, however large the native stack is.
const MAX_DEPTH: u32 = 100_000;
/// The same for a format that nests. Indentation grows with the square of the depth.
const MAX_NESTING: usize = 1000;

pub(crate) fn check_nesting(cx: &Context, depth: usize) -> Result<()> {
    if depth >= MAX_NESTING {
        return Err(raise(cx, "RuntimeError", format!("The value is cyclic, or over {MAX_NESTING} levels deep.")));
    }
    cx.check_depth()
}

/// The way down to a container. It notices a cycle by Brent's method, within a few turns, so a
/// large cyclic value is not printed or copied thousands of times before the stack runs out.
#[derive(Clone, Copy)]
pub(crate) struct Descent {
    depth: u32,
    /// The state at the last depth that was a power of two.
    landmark: [u64; 2],
}

impl Descent {
    pub const TOP: Self = Self { depth: 0, landmark: [0; 2] };

    /// Goes into a container. `beside` is whatever else decides what is visited in it.
    #[inline]
    pub fn enter(self, cx: &mut Context, container: Value, beside: Value) -> Result<Self> {
        let (depth, state) = (self.depth + 1, [container.bits(), beside.bits()]);
        if state == self.landmark {
            return Err(raise(cx, "RuntimeError", "The value contains itself."));
        } else if depth > MAX_DEPTH {
            return Err(raise(cx, "RuntimeError", format!("The value is over {MAX_DEPTH} levels deep.")));
        }
        cx.check_depth()?;
        cx.poll()?;
        Ok(Self { depth, landmark: if depth.is_power_of_two() { state } else { self.landmark } })
    }
}
