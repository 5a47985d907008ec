//! Classes, their instances, and the shapes that say where an instance's attributes lie.

pub mod classes;
mod create;
mod definition;
mod instance;
mod members;
mod registry;
mod shape;

pub use create::ClassSpec;
pub use definition::{ClassDef, Exposure, Field, ListPart, Record};
pub use instance::Instance;
pub(crate) use instance::{InstanceBody, Place};
pub use members::Class;
pub(crate) use members::ClassBody;
pub(crate) use registry::Classes;
