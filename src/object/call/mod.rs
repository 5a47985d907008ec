//! What can be called, and how arguments reach it.

mod arguments;
mod bind;
mod code;
mod continuation;
mod convert;
mod function;
mod generator;
mod invoke;
mod native;
mod resumable;
mod signature;
pub mod spelling;
mod step;

pub use arguments::{Args, Keywords};
pub use code::Code;
pub(crate) use code::{Arity, CodeBody};
pub use continuation::{Continuation, Detour, Escape, PromptSearch};
pub(crate) use continuation::{ContinuationBody, Delimited};
pub use convert::{Clamped, FromSlot, FromValue, Index, IntoStep, IntoValue, OrNone, Original};
pub use function::{Cell, Function, Method};
pub(crate) use function::{CellBody, FunctionBody, MethodBody};
pub(crate) use generator::GeneratorBody;
pub use generator::{Generator, GeneratorState};
pub(crate) use native::NativeBody;
pub use native::{Intrinsic, Native, NativeDef, Role};
pub use signature::{Parameter, Refusal, Signature};
pub use step::{Sequel, Step, Then};
pub(crate) use step::{Staged, Target};
