//! The state of one VM: roots, errors, limits and collection.

mod collect;
mod context;
mod error;
mod language;
mod limits;
mod statics;
mod watch;

pub use context::{Context, Key, Root};
pub(crate) use error::Pending;
pub use error::{AttributeError, Exception, Halt, NameError, Result, StopIteration, Thrown, Traceback};
pub use language::{CallRefusal, Dialect, Interop, Language};
pub use limits::{InterruptHandle, Limits};
pub(crate) use statics::StaticMap;
pub(crate) use watch::Watcher;
