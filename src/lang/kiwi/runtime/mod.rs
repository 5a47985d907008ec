//! What compiled Kiwi relies on as it runs.

mod callback;

pub(super) use callback::call_leniently;
