//! Conversions through `serde`.

mod read;
mod write;

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{FromGuest, IntoGuest};
use crate::object::{Context, Result, Thrown, Value};

/// Passes any `Serialize` type to the guest, or takes any `Deserialize` type from it.
///
/// The shapes are JSON's: a struct is a dict, a unit variant is its name, and any other variant is a
/// dict of one entry. Tuples, bytes and keys keep their types. A struct can also be read from an
/// object's own attributes. What is read may nest 128 deep.
///
/// ```
/// # #[cfg(feature = "python")] {
/// use heddle::embed::Serde;
///
/// # let mut vm = heddle::Vm::with(&heddle::lang::python::Python);
/// vm.set("span", Serde(2..5))?;
/// let Serde(wider): Serde<std::ops::Range<u32>> = vm.eval("span | {'end': 2 * span['end']}")?;
/// assert_eq!(wider, 2..10);
/// # }
/// # Ok::<(), heddle::embed::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Serde<T>(pub T);

impl<T: Serialize + Send> IntoGuest for Serde<T> {
    fn into_guest<'v>(self, cx: &mut Context<'v>) -> Result<Value<'v>> {
        write::write(cx, &self.0).map_err(|fault| fault.raise(cx))
    }
}

impl<T: DeserializeOwned + Send> FromGuest for Serde<T> {
    fn from_guest<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Self> {
        let read = T::deserialize(read::Reader::new(cx, value)).map_err(|fault| fault.raise(cx))?;
        // A type may have dropped an error and tried another way.
        cx.check_halt().map(|()| Self(read))
    }
}

#[derive(Debug)]
enum Fault {
    Thrown(Thrown),
    Mismatch(String),
}

impl Fault {
    fn raise(self, cx: &Context) -> Thrown {
        match self {
            Self::Thrown(thrown) => thrown,
            Self::Mismatch(message) => cx.type_error(message),
        }
    }
}

impl From<Thrown> for Fault {
    fn from(thrown: Thrown) -> Self {
        Self::Thrown(thrown)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if let Self::Mismatch(message) = self { message } else { "the guest raised an exception" })
    }
}

impl std::error::Error for Fault {}

impl serde::ser::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Mismatch(message.to_string())
    }
}

impl serde::de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Mismatch(message.to_string())
    }
}
