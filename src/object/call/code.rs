//! Bytecode that has been given its globals.

use std::cell::{OnceCell, RefCell};

use crate::bytecode::{Constant, FunctionKind, Verified};
use crate::exec::bridge::{Routines, Site};
use crate::object::*;

/// A number of positional arguments, and above that whether the call is one that only resumable code makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Arity(u16);

impl Arity {
    /// That of no call. Code has it until it is lowered, and if its parameters or its frame need more care.
    const NONE: Self = Self(u16::MAX);

    #[inline(always)]
    pub fn new(count: usize, is_guarded: bool) -> Option<Self> {
        (count < 1 << 14).then_some(Self(count as u16 | u16::from(is_guarded) << 15))
    }

    #[inline(always)]
    pub fn with_receiver(self, has_receiver: bool) -> Self {
        Self(self.0 + u16::from(has_receiver))
    }
}

#[repr(C)]
pub(crate) struct CodeBody {
    /// Where a call starts, once `arity` says that it may.
    pub entry: std::cell::Cell<Site>,
    /// The [`Arity`] of the calls that can go straight to `entry`.
    pub arity: std::cell::Cell<Arity>,
    /// Whether only resumable code may call it directly.
    pub is_guarded: bool,
    pub is_demanded: bool,

    /// Its demanded twin, which it retains.
    twin: std::cell::Cell<Option<Code<'static>>>,
    pub bytecode: Verified,
    pub globals: Dict<'static>,
    pub builtins: Dict<'static>,
    pub routines: Routines,
    /// The constants, names and nested code that the routines hold.
    retained: RefCell<Vec<Raw>>,
    parameter_names: OnceCell<Box<[Name<'static>]>>,
}

impl Body for CodeBody {
    fn trace(&self, _: Raw, _: &Context, marker: &mut Marker) {
        let bytecode = &self.bytecode;
        marker.count(self.routines.bytes() + size_of_val(&*bytecode.statements));
        marker.mark_all(&[*self.globals, *self.builtins]);
        marker.mark_all(&self.retained.borrow());
    }
}

handle! {
    /// A function's bytecode, with the globals and builtins that its names refer to.
    Code(CodeBody) = "code"
}

impl<'v> Code<'v> {
    /// Links bytecode. It is lowered when first called.
    pub fn new(cx: &Context<'v>, bytecode: Verified, globals: Dict, builtins: Dict) -> Self {
        Self::link(cx, bytecode, globals, builtins, false)
    }

    pub(super) fn demanded(self, cx: &Context<'v>) -> Self {
        let twin = self.fixed().twin.get().unwrap_or_else(|| {
            let twin = Self::link(cx, self.bytecode().clone(), self.globals(), self.builtins(), true);
            self.retain(cx, *twin);
            twin.erase()
        });
        self.fixed().twin.set(Some(twin));
        twin
    }

    fn link(cx: &Context<'v>, bytecode: Verified, globals: Dict, builtins: Dict, is_demanded: bool) -> Self {
        cx.heap.charge(size_of_val(&*bytecode.statements));
        let is_guarded = bytecode.is_resumable && bytecode.kind == FunctionKind::Plain && !is_demanded;
        let body = CodeBody {
            entry: Site::NOWHERE.into(),
            arity: Arity::NONE.into(),
            is_guarded,
            is_demanded,

            twin: None.into(),
            bytecode,
            globals: globals.erase(),
            builtins: builtins.erase(),
            routines: Routines::default(),
            retained: RefCell::default(),
            parameter_names: OnceCell::new(),
        };
        Self(cx.pin(cx.allocate(ShapeId::CODE, body)))
    }

    #[inline(always)]
    pub(crate) fn fixed(self) -> &'v CodeBody {
        // SAFETY: the handle proves the kind, and the body changes only through its cells.
        unsafe { &*self.0.body_pointer() }
    }

    /// The bytecode.
    #[inline(always)]
    pub fn bytecode(self) -> &'v Verified {
        &self.fixed().bytecode
    }

    /// The globals.
    pub fn globals(self) -> Dict<'v> {
        self.fixed().globals
    }

    /// Where a name that is no global is looked for.
    pub fn builtins(self) -> Dict<'v> {
        self.fixed().builtins
    }

    /// Keeps a value alive for as long as the code is.
    pub(crate) fn retain(self, cx: &Context, value: Value) -> Raw {
        cx.heap.note_store(*self);
        self.fixed().retained.borrow_mut().extend(Some(value.raw()).filter(|value| value.is_object()));
        value.raw()
    }

    /// The names of the parameters that can have defaults.
    pub(crate) fn parameter_names(self, cx: &Context) -> &'v [Name<'v>] {
        self.fixed().parameter_names.get_or_init(|| {
            let names = &self.bytecode().locals[..self.bytecode().parameters.declared()];
            names.iter().map(|name| cx.name(name).erase()).inspect(|name| _ = self.retain(cx, **name)).collect()
        })
    }
}

impl<'v> Context<'v> {
    /// The value of a constant.
    pub fn constant(&self, constant: &Constant) -> Result<Value<'v>> {
        let values = |items: &[Constant]| items.iter().map(|item| self.constant(item)).collect::<Result<Vec<_>>>();
        Ok(match constant {
            Constant::None => Value::NONE,
            Constant::Ellipsis => Value::ELLIPSIS,
            Constant::Bool(truth) => Value::bool(*truth),
            Constant::Int(int) => *self.big_int(int.clone()),
            Constant::Float(bits) => Value::float(f64::from_bits(*bits)),
            Constant::Str(text) => *self.name(text),
            Constant::Bytes(bytes) => *Bytes::new(self, bytes),
            Constant::Tuple(items) => *Tuple::new(self, &values(items)?),
            Constant::FrozenSet(keys) => *Set::of_simple_keys(self, &values(keys)?)
                .ok_or_else(|| self.error(&classes::SYSTEM_ERROR, "a constant set has a key that is not simple"))?,
            Constant::Helper(name) => {
                let missing =
                    || self.error(&classes::SYSTEM_ERROR, format!("{} has no helper '{name}'", self.language.name));
                *Native::new(
                    self,
                    (self.language.helper)(name).or_else(|| Reference::helper(name)).ok_or_else(missing)?,
                    Value::NONE,
                )
            }
        })
    }
}
