//! All that the data model asks of the interpreter, beside the public methods in `inspect`.

use super::counters::Counters;
use super::elect::Tier;
pub(crate) use super::image::Image;
use super::ops::shared::SharedLookups;
pub(crate) use super::routine::Routines;
pub(crate) use super::site::Site;
use super::stack::Stack;
pub(crate) use super::task::{Depth, Pause};
use super::waiting::Recent;
use crate::object::*;

/// The interpreter's part of a context.
pub(crate) struct Engine {
    pub(super) stack: Stack,
    pub(super) tasks: super::task::Tasks,
    pub(super) tier: Tier,
    pub(super) has_code: std::cell::Cell<bool>,
    /// Whether the exception that is about to unwind has the innermost frame in its traceback already.
    pub(super) is_reraising: bool,
    pub(super) shared: SharedLookups,
    pub(super) recent: Recent,
    pub(super) counters: Option<Box<Counters>>,
    /// No frame with more calls left than this is handling an exception. None if no frame is.
    pub(super) outermost_handler: Option<u32>,
    /// The dynamic chain: the marks of the extents that the frames are in, outermost first.
    pub(crate) marks: Vec<Raw>,
    /// The class of escapes, once there has been one.
    pub(crate) escape_class: Raw,
}

impl Engine {
    pub fn new() -> Self {
        Self {
            stack: Stack::new(),
            tasks: Default::default(),
            tier: Tier::default(),
            has_code: false.into(),
            is_reraising: false,
            shared: SharedLookups::default(),
            recent: Recent::default(),
            counters: None,
            outermost_handler: None,
            marks: Vec::new(),
            escape_class: Value::NONE,
        }
    }

    /// Sends a site back to its elector, because something that its cache relies on has changed.
    pub fn reset(&mut self, site: Site) {
        self.await_election(site, 0);
    }

    /// Empties the tables that sites share.
    pub fn forget_shared_lookups(&mut self) {
        self.shared.clear();
        self.recent = Recent::default();
    }
}

impl Context<'_> {
    /// Runs the staged call to its end. The result is not rooted.
    pub(crate) fn run_staged(&mut self) -> Result<Raw> {
        super::hidden::run_staged(self.unscoped())
    }

    /// Runs a generator to its next yield, if that takes no staging. The result is not rooted.
    #[inline(always)]
    pub(crate) fn run_generator(&mut self, generator: Generator) -> Option<Result<Raw>> {
        super::hidden::run_generator(self.unscoped(), generator, |exit| super::hidden::Hidden::Exit.position(exit))
    }

    /// The same, to the next yield whose item an outlet does not take.
    #[inline(always)]
    pub(crate) fn run_generator_into(&mut self, generator: Generator, outlet: Outlet) -> Option<Result<Raw>> {
        super::outlet::run_generator(self.unscoped(), generator, outlet)
    }

    /// Marks what the frames hold.
    pub(crate) fn trace_frames(&mut self, marker: &mut Marker) {
        let top = self.engine.stack.position.live_end(self);
        self.engine.stack.trace(top, marker);
        self.trace_tasks(marker);
        marker.mark_all(&self.engine.marks);
        marker.count(size_of_val(&*self.engine.marks));
        self.engine.counters.iter().for_each(|counters| marker.mark_all(&counters.codes));
    }

    /// The context as handlers have it. They root values in frames, and not in a scope.
    pub(super) fn unscoped(&mut self) -> &mut Context<'static> {
        // SAFETY: the types differ only in a phantom lifetime.
        unsafe { &mut *std::ptr::from_mut(self).cast() }
    }
}
