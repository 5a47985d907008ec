//! What binding came to at one call site: where each parameter's value is to be found.

use super::call::Call;
use crate::exec::frame::Vacancy;
use crate::exec::prelude::*;

/// A source below this is an offset from the receiver's slot, and any other is the address of a default.
const MAX_OFFSET: usize = 4096;

#[derive(Clone, Copy)]
pub struct Plan {
    /// The site's routine owns them.
    sources: *const usize,
    count: u32,
    pub has_receiver: bool,
}

impl Plan {
    /// The plan for calling a function that collects no surplus arguments, if the call is valid.
    pub fn new(
        cx: &Context<'static>,
        election: &Election,
        function: Function,
        call: Call,
        has_receiver: bool,
    ) -> Option<Self> {
        let code = function.code(cx);
        let (parameters, declared) = (code.bytecode().parameters, code.parameter_names(cx));
        let names = Args { values: call.values(), names: call.names }.names();
        let (first, first_named, positional) =
            (usize::from(!has_receiver), 1 + call.count - names.len(), parameters.positional as usize);
        if parameters.count() != declared.len() || first_named - first > positional || (call.count + 1) * 8 > MAX_OFFSET
        {
            return None;
        }
        let mut sources: Vec<_> = (first..first_named).map(|slot| Some(slot * 8)).collect();
        sources.resize(declared.len(), None);
        for (name, slot) in names.iter().zip(first_named..) {
            let index = declared
                .iter()
                .position(|declared| declared.is(*name))
                .filter(|&index| index >= parameters.positional_only as usize)?;
            if sources[index].replace(slot * 8).is_some() {
                return None;
            }
        }
        let default = |index: usize| {
            if index < positional {
                return Some(
                    std::ptr::from_ref(function.defaults(cx)?.items().iter().rev().nth(positional - 1 - index)?)
                        .expose_provenance(),
                );
            }
            let defaults = function.keyword_defaults(cx)?;
            election.watch_name(cx, defaults, declared[index]);
            Some(defaults.address_of(cx, declared[index])?.expose_provenance())
        };
        let sources: Box<[_]> = sources
            .iter()
            .enumerate()
            .map(|(index, source)| source.or_else(|| default(index)))
            .collect::<Option<_>>()?;
        election.watch(cx, *function);
        let mut plans = election.at.entered().locate(cx).1.plans.borrow_mut();
        let sources = plans.entry(election.at.site).insert_entry(sources).into_mut();
        Some(Self { sources: sources.as_ptr(), count: sources.len() as u32, has_receiver })
    }

    /// The parameters go above the arguments, so that none is overwritten before it is read.
    #[inline(always)]
    pub fn vacancy(self, call: Call) -> Fast<Vacancy> {
        call.at.vacancy(call.reach.plus_slots(self.count as usize)).ok_or(Bail::Slow)
    }

    #[inline(always)]
    pub fn fill(self, call: Call, vacancy: Vacancy) {
        let arguments = call.receiver_slot().0;
        let (mut parameter, end) = (vacancy.parameters(self.count as usize), vacancy.parameters(0));
        let mut sources = self.sources;
        while parameter < end {
            // SAFETY: the routine keeps the sources until the site's next plan, and the site is
            // reset before a default moves.
            parameter.set(0, unsafe {
                let source = *sources;
                *if source < MAX_OFFSET {
                    arguments.byte_add(source).cast_const()
                } else {
                    std::ptr::with_exposed_provenance(source)
                }
            });
            (parameter, sources) = (parameter.plus(1), sources.wrapping_add(1));
        }
    }
}
