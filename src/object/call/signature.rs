//! Binding arguments to a native's parameters. `#[natives]` writes the calls.

use std::fmt;

use crate::object::*;

/// A parameter of a native that takes one argument.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// Its name.
    pub name: &'static str,
    /// Whether it may be left out.
    pub optional: bool,
    /// Whether it may be given by name.
    pub named: bool,
}

impl Parameter {
    pub(super) fn takes(&self, name: Name) -> bool {
        self.named && name.text() == self.name
    }
}

/// What a native asks of a call.
#[derive(Debug)]
pub struct Signature {
    /// The native's name.
    pub name: &'static str,
    /// Its parameters, positional ones first.
    pub parameters: &'static [Parameter],
    /// How many can be given by position.
    pub positional: usize,
    /// How many must be given.
    pub required: usize,
    /// Whether the first is the object or class that the native is a method of.
    pub receiver: bool,
    /// Whether it takes surplus positional arguments.
    pub rest: bool,
    /// Whether it takes surplus named arguments.
    pub named_rest: bool,
}

/// Why a native cannot take the arguments of a call.
#[derive(Clone, Copy)]
pub enum Refusal<'v> {
    /// They do not bind to its parameters. This many were given by position, the receiver included.
    Count(usize),
    /// One is of the wrong type.
    Type {
        /// The position of its parameter.
        index: usize,
        /// The argument.
        value: Value<'v>,
        /// What the parameter takes.
        expected: &'static str,
    },
}

/// What a complaint about a call names: for a constructor its class, and otherwise the native. The
/// alternate form puts a method's class in front. It is worked out only when it is shown.
#[derive(Clone, Copy)]
struct Title<'a, 'c, 'v> {
    signature: &'a Signature,
    cx: &'a Context<'c>,
    args: Args<'a, 'v>,
}

impl fmt::Display for Title<'_, '_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { signature, cx, args } = *self;
        let receiver = args.positional().first().filter(|_| signature.receiver);
        let classes = receiver
            .into_iter()
            .flat_map(|&receiver| Class::exact(receiver).into_iter().chain([cx.class_of(receiver)]));
        let owner = classes.flat_map(|class| class.ancestry(cx)).find(|class| {
            let member = class.own_member(cx, cx.name(signature.name)).and_then(Native::exact);
            member.is_some_and(|native| std::ptr::eq(native.definition().signature, signature))
        });
        match owner.map(|owner| owner.name(cx)) {
            Some(class) if matches!(signature.name, "__new__" | "__init__") => write!(f, "{class}"),
            Some(class) if f.alternate() => write!(f, "{class}.{}", signature.name),
            _ => f.write_str(signature.name),
        }
    }
}

fn arguments(count: usize) -> String {
    format!("{count} argument{}", if count == 1 { "" } else { "s" })
}

impl Signature {
    /// The argument for each parameter, or [`Value::UNBOUND`].
    #[inline(always)]
    pub fn bind<'v, const N: usize>(&self, cx: &Context, args: Args<'_, 'v>) -> Result<[Value<'v>; N]> {
        let given = args.values.len();
        let fits = self.required <= given.min(self.positional) && (self.rest || given <= self.positional);
        if args.names.is_none() && fits && self.parameters[self.positional..].iter().all(|named| named.optional) {
            let positional = &args.values[..given.min(self.positional)];
            return Ok(std::array::from_fn(|index| positional.get(index).copied().unwrap_or(Value::UNBOUND)));
        }
        let mut bound = [Value::UNBOUND; N];
        self.bind_slowly(cx, args, &mut bound).map(|()| bound)
    }

    #[inline(never)]
    fn bind_slowly<'v>(&self, cx: &Context, args: Args<'_, 'v>, bound: &mut [Value<'v>]) -> Result<()> {
        let (name, given) = (Title { signature: self, cx, args }, args.positional().len());
        let refuse = |complaint: String| match cx.dialect {
            Some(dialect) => Err((dialect.refuse_arguments)(cx, self, Refusal::Count(given))),
            None => Err(cx.type_error(complaint)),
        };
        if given > self.positional && !self.rest {
            return refuse(self.wrong_count(name, given));
        }
        bound[..self.positional].iter_mut().zip(args.positional()).for_each(|(slot, &value)| *slot = value);
        for (keyword, value) in args.keywords().iter() {
            let complaint = match self.parameters.iter().position(|parameter| parameter.takes(keyword)) {
                Some(index) if bound[index].is(Value::UNBOUND) => {
                    bound[index] = value;
                    continue;
                }
                Some(index) => {
                    format!("argument for {name}() given by name ('{keyword}') and position ({})", index + 1)
                }
                None if self.named_rest => continue,
                None if self.parameters.iter().any(|parameter| parameter.named) => {
                    format!("{name}() got an unexpected keyword argument '{keyword}'")
                }
                None => format!("{name:#}() takes no keyword arguments"),
            };
            return refuse(complaint);
        }
        match self.parameters.iter().zip(bound).position(|(wanted, value)| !wanted.optional && value.is(Value::UNBOUND))
        {
            None => Ok(()),
            Some(index) if self.parameters[index].named => {
                let (missing, position) = (self.parameters[index].name, index + usize::from(!self.receiver));
                refuse(format!("{name}() missing required argument '{missing}' (pos {position})"))
            }
            Some(_) => refuse(self.wrong_count(name, given)),
        }
    }

    fn wrong_count(&self, name: Title, given: usize) -> String {
        let hidden = usize::from(self.receiver);
        let Some(given) = given.checked_sub(hidden) else {
            return format!("unbound method {name}() needs an argument");
        };
        let least = self.parameters[hidden..self.positional].iter().filter(|parameter| !parameter.optional).count();
        match (least, self.positional - hidden) {
            (0, 0) => format!("{name:#}() takes no arguments ({given} given)"),
            (1, 1) if !self.rest => format!("{name:#}() takes exactly one argument ({given} given)"),
            (least, most) if least == most && !self.rest => format!("{name} expected {}, got {given}", arguments(most)),
            (least, _) if given < least => format!("{name} expected at least {}, got {given}", arguments(least)),
            (_, most) => format!("{name} expected at most {}, got {given}", arguments(most)),
        }
    }

    /// Converts the argument of one parameter.
    #[inline(always)]
    pub fn convert<'v, T: FromValue<'v>>(&self, cx: &mut Context<'v>, index: usize, value: Value<'v>) -> Result<T> {
        T::from_value(cx, value)?.ok_or_else(|| self.wrong_type(cx, index, value, T::expected()))
    }

    #[cold]
    fn wrong_type(&self, cx: &Context, index: usize, value: Value, expected: &'static str) -> Thrown {
        if let Some(dialect) = cx.dialect {
            return (dialect.refuse_arguments)(cx, self, Refusal::Type { index, value, expected });
        }
        let (name, found, hidden) = (self.name, cx.type_name(value), usize::from(self.receiver));
        if index < hidden {
            return cx.type_error(format!(
                "descriptor '{name}' for '{expected}' objects doesn't apply to a '{found}' object"
            ));
        }
        let which = match self.parameters[index] {
            Parameter { named: true, name, .. } => format!(" '{name}'"),
            _ if self.parameters.len() == hidden + 1 => String::new(),
            _ => format!(" {}", index + 1 - hidden),
        };
        let found = if value.is_none() { "None".to_owned() } else { found.to_string() };
        cx.type_error(format!("{name}() argument{which} must be {expected}, not {found}"))
    }
}
