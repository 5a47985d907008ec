//! Where a program's time goes, and why a site is slow, for any language.
//!
//! [`Context::start_profile`] begins a recording, and [`Context::profile`] reads it at any time, even
//! after a limit. [`Context::set_trace_hook`] tells a host of each call, line and return.
//!
//! Counts are exact. Times come from samples of the guest's stack, which a thread asks for once a
//! millisecond, and are wall-clock times.

mod allocations;
mod data;
mod event;
mod sampler;
mod site;
mod totals;

use std::io;
use std::time::Instant;

use self::allocations::Census;
use self::sampler::Sampler;
use crate::object::Context;

pub use data::*;
pub use event::{Event, EventKind};
pub(crate) use sampler::Gate;
pub use site::{CaseCount, Operands, SiteProfile, Trouble};
pub(crate) use totals::Functions;

/// How much a profile records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// Only times and stacks. The program runs at its full tier.
    Samples,
    /// Also exact counts of sites, calls and allocations. Sites run one by one, as at tier 1.
    #[default]
    Counts,
}

/// A recording that is under way.
pub(crate) struct Recorder {
    detail: Detail,
    started: Instant,
    sampler: Sampler,
    collector: CollectorProfile,
    census: Census,
}

impl Context<'_> {
    /// Starts to record a profile. It fails if the thread that paces the samples cannot be started.
    ///
    /// With [`Detail::Counts`], code that has run is never freed, and nor are its globals.
    ///
    /// # Panics
    /// If a profile has been started, or if it is to have counts and any code has run.
    pub fn start_profile(&mut self, detail: Detail) -> io::Result<()> {
        assert!(self.recorder.is_none(), "a VM records one profile");
        if detail == Detail::Counts {
            self.count_opcodes();
            // The census counts all that is newer than the last collection.
            self.collect();
        }
        self.recorder = Some(Box::new(Recorder {
            detail,
            started: Instant::now(),
            sampler: Sampler::start(self.counting_gate())?,
            collector: CollectorProfile::default(),
            census: Census::default(),
        }));
        Ok(())
    }

    /// All that has been recorded since [`Context::start_profile`].
    pub fn profile(&self) -> Option<Profile> {
        let recorder = self.recorder.as_ref()?;
        let (elapsed, mut functions) = (recorder.started.elapsed(), Functions::default());
        let (mut census, mut sites) = (recorder.census.clone(), Vec::new());
        if recorder.detail == Detail::Counts {
            census.count_new_objects(self);
            sites = self.site_profiles(&mut functions);
        }
        let stacks = recorder.sampler.stacks(&mut functions);
        let lines = totals::share_out(&mut functions.all, &sites, &stacks);
        Some(Profile {
            detail: recorder.detail,
            tier: self.tier(),
            elapsed,
            functions: functions.all,
            lines,
            opcodes: totals::opcodes(&sites),
            pairs: totals::pairs(&sites),
            sites,
            allocations: census.commonest_first(),
            collector: recorder.collector,
            stacks,
        })
    }

    /// Notes the guest's stack, if a profile wants it now.
    #[inline]
    pub(crate) fn sample_if_due(&self) {
        if let Some(recorder) = &self.recorder {
            recorder.sampler.sample_if_due(self, false);
        }
    }

    /// How many safepoints may pass before the next look at the clock.
    #[inline]
    pub(crate) fn safepoints_between_looks(&self, most: u64) -> u64 {
        self.recorder.as_ref().map_or(most, |recorder| recorder.sampler.stride(most))
    }

    /// Runs a collection, and records it if there is a profile.
    #[inline]
    pub(crate) fn record_collection(&mut self, collect: impl FnOnce(&mut Self)) {
        let Some(mut recorder) = self.recorder.take() else { return collect(self) };
        recorder.sampler.sample_if_due(self, false);
        if recorder.detail == Detail::Counts {
            recorder.census.count_new_objects(self);
        }
        let started = Instant::now();
        collect(self);
        let (pause, totals) = (started.elapsed(), &mut recorder.collector);
        totals.runs += 1;
        totals.time += pause;
        totals.longest = totals.longest.max(pause);
        totals.most_live_bytes = totals.most_live_bytes.max(self.heap.live_bytes());

        recorder.sampler.sample_if_due(self, true);
        self.recorder = Some(recorder);
    }
}
