//! The arguments of a call.

use crate::object::*;

/// Positional arguments, followed by named ones.
#[derive(Clone, Copy)]
pub struct Args<'a, 'v> {
    pub(crate) values: &'a [Value<'v>],
    /// A tuple of distinct names for the last values, or none.
    pub(crate) names: Value<'v>,
}

impl<'a, 'v> Args<'a, 'v> {
    /// Positional arguments alone.
    #[inline(always)]
    pub const fn new(values: &'a [Value<'v>]) -> Self {
        Self { values, names: Value::NONE }
    }

    /// Arguments of which the last have these distinct names.
    ///
    /// # Panics
    /// If there are more names than values.
    pub fn with_names(cx: &Context<'v>, values: &'a [Value<'v>], names: &[Name]) -> Self {
        assert!(names.len() <= values.len(), "each name needs a value");
        let names: Vec<_> = names.iter().map(|name| **name).collect();
        Self { values, names: if names.is_empty() { Value::NONE } else { *Tuple::new(cx, &names) } }
    }

    #[inline(always)]
    pub(crate) fn names(self) -> &'v [Value<'v>] {
        Tuple::exact(self.names).map_or(&[], Tuple::items)
    }

    /// The positional arguments.
    #[inline(always)]
    pub fn positional(self) -> &'a [Value<'v>] {
        &self.values[..self.values.len() - self.names().len()]
    }

    /// The named arguments.
    #[inline]
    pub fn keywords(self) -> Keywords<'a, 'v> {
        Keywords { names: self.names(), values: &self.values[self.positional().len()..], except: &[] }
    }

    /// Whether there are no arguments of either kind.
    pub fn is_empty(self) -> bool {
        self.values.is_empty()
    }

    /// The arguments without the first positional ones.
    #[inline]
    pub fn skip(self, count: usize) -> Self {
        Self { values: &self.values[count.min(self.positional().len())..], ..self }
    }

    /// Runs an action on the arguments with some more in front.
    #[inline]
    pub fn prepended<T>(self, first: &[Value<'v>], action: impl FnOnce(Args<'_, 'v>) -> T) -> T {
        let (mut few, many);
        let count = first.len() + self.values.len();
        let values: &[Value] = if count <= 8 {
            few = [Value::NONE; 8];
            few[..first.len()].copy_from_slice(first);
            // A fixed number of steps, so that it does not become a call of `memcpy`.
            (0..8).for_each(|index| {
                if let (Some(slot), Some(&value)) = (few.get_mut(first.len() + index), self.values.get(index)) {
                    *slot = value;
                }
            });
            &few[..count]
        } else {
            many = [first, self.values].concat();
            &many
        };
        action(Args { values, names: self.names })
    }

    /// The arguments as two values, to keep for a continuation.
    pub fn pack(self, cx: &Context<'v>) -> [Value<'v>; 2] {
        [*Tuple::new(cx, self.values), self.names]
    }
}

impl<'v> Args<'v, 'v> {
    /// The reverse of [`Args::pack`].
    ///
    /// # Panics
    /// If the values did not come from there.
    pub fn unpack([values, names]: [Value<'v>; 2]) -> Self {
        Self { values: Tuple::from_slot(values).items(), names }
    }
}

/// Named arguments, in the order that they were given.
#[derive(Clone, Copy)]
pub struct Keywords<'a, 'v> {
    names: &'v [Value<'v>],
    values: &'a [Value<'v>],
    except: &'static [Parameter],
}

impl<'v> Keywords<'_, 'v> {
    /// Those that no parameter of a signature takes.
    pub fn except(self, signature: &Signature) -> Self {
        Self { except: signature.parameters, ..self }
    }

    /// Each name and its value.
    pub fn iter(self) -> impl Iterator<Item = (Name<'v>, Value<'v>)> {
        let names = self.names.iter().map(|&name| Name::exact(name).expect("argument names are interned"));
        names
            .zip(self.values.iter().copied())
            .filter(move |(name, _)| !self.except.iter().any(|taken| taken.takes(*name)))
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.names.is_empty() || self.iter().next().is_none()
    }

    /// A new dict of them.
    pub fn to_dict(self, cx: &mut Context<'v>) -> Dict<'v> {
        let dict = Dict::new(cx);
        self.iter().for_each(|(name, value)| dict.set_name(cx, name, value));
        dict
    }
}
