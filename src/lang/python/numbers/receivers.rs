//! The receivers of methods of `bool` and `float`. As parameters, `bool` and `f64` would convert anything.

use heddle::*;

macro_rules! receiver {
    ($(#[$doc:meta])* $name:ident = $class:literal, $read:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(super) struct $name<'v>(Value<'v>);

        impl<'v> FromValue<'v> for $name<'v> {
            fn expected() -> &'static str {
                $class
            }

            #[inline]
            fn from_value(_: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
                Ok(value.payload().$read().map(|_| Self(value.payload())))
            }
        }

        impl<'v> std::ops::Deref for $name<'v> {
            type Target = Value<'v>;

            fn deref(&self) -> &Value<'v> {
                &self.0
            }
        }
    };
}

receiver! {
    /// `True` or `False`.
    Bool = "bool", as_bool
}

receiver! {
    /// A plain float, or the one inside an instance of a subclass.
    Float = "float", as_float
}

impl Float<'_> {
    pub fn get(self) -> f64 {
        f64::from_slot(self.0)
    }
}
