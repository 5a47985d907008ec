//! Functions written in Rust.

use crate::object::*;

/// How a native behaves as a member of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It takes no receiver.
    Function,
    /// It binds to an instance.
    Method,
    /// It binds to a class.
    ClassMethod,
    /// It computes the attribute with its name.
    Getter,
    /// It stores that attribute. If its value is optional, it deletes the attribute too.
    Setter,
}

/// A promise that a native does something that the core can do without calling it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Intrinsic {
    /// A special method that does what the core does when there is none.
    Default,
    /// A special method that the class disowns, as a list does `__hash__`. The member is none.
    Absent,
    /// An `__eq__` that never holds against a number, a string or none.
    Structural,
    /// A `__bool__` or a `__len__` that makes every instance true.
    AlwaysTrue,
    /// One that makes every instance false.
    AlwaysFalse,
    /// A `__next__` that returns [`Value::UNBOUND`] at the end, and so raises nothing.
    Next,
    /// [`Context::len`], as a function or as a method.
    Len,
    /// [`List::push`].
    Append,
    /// [`List::push`] of an item that is no list or dict, which gives the list.
    AppendScalar,
    /// With no argument, taking the last item of a list.
    Pop,
    /// [`Dict::get`], with an optional default.
    DictGet,
    /// Whether an object is an instance of a class.
    IsInstance,
    /// The same, for a native whose [fixed](Native::bind) first argument is the class.
    HasInstance,
    /// What gives back a coroutine that has not started, to be awaited.
    Await,
    /// The square root of a float.
    Sqrt,
    /// The magnitude of a number.
    Abs,
    /// The smallest of its arguments.
    Min,
    /// The largest of its arguments.
    Max,
    /// The code point of a string of one.
    Ord,
    /// A `__call__` of a record. While its first field is a [`Continuation`] with no marks, and its second is
    /// none or false, a call with one argument is [`Continuation::start_resume`].
    Resume,
    /// The same for [`Continuation::start_jump`].
    Jump,
    /// A result that resumable code takes as it comes.
    Domestic,
    /// An instance of the native's owner, a built-in class with no payload and no finalizer. Its first
    /// fields are the arguments, and the others are none.
    Construct,
}

/// A native, as `#[natives]` declares it.
pub struct NativeDef {
    /// Its name and parameters.
    pub signature: &'static Signature,
    /// Its documentation.
    pub doc: &'static str,
    /// How it binds.
    pub role: Role,
    /// What the core may do in its place.
    pub intrinsic: Option<Intrinsic>,
    /// Its code.
    pub entry: for<'v> fn(&mut Context<'v>, Args<'_, 'v>) -> Result<Step<'v>>,
}

impl NativeDef {
    /// Whether it may give any object at all, for an [`Interop`] to see.
    #[inline]
    pub(crate) fn gives_any_object(&self) -> bool {
        use Intrinsic::*;
        matches!(self.intrinsic, None | Some(Next | Pop | DictGet | Resume | Jump))
    }
}

pub(crate) struct NativeBody {
    pub definition: &'static NativeDef,
    /// Passed before the arguments, unless it is unbound.
    pub receiver: Raw,
    owner: Raw,
}

impl Body for NativeBody {
    fn trace(&self, _: Raw, _: &Context, marker: &mut Marker) {
        marker.mark_all(&[self.receiver, self.owner]);
    }
}

handle! {
    /// A native as a value. It never changes.
    Native(NativeBody) = "built-in function"
}

impl<'v> Native<'v> {
    /// A native that belongs to a class, a module's name, or none.
    pub fn new(cx: &Context<'v>, definition: &'static NativeDef, owner: Value) -> Self {
        let shape = match definition.role {
            Role::Method => ShapeId::NATIVE_METHOD,
            Role::ClassMethod => ShapeId::NATIVE_CLASS_METHOD,
            Role::Function | Role::Getter | Role::Setter => ShapeId::NATIVE,
        };
        Self(cx.pin(cx.allocate(shape, NativeBody { definition, receiver: Value::UNBOUND, owner: owner.raw() })))
    }

    /// The same native with its first argument fixed.
    pub fn bind<'w>(self, cx: &Context<'w>, receiver: Value) -> Native<'w> {
        Native(cx.pin(cx.allocate(ShapeId::NATIVE, NativeBody { receiver: receiver.raw(), ..*self.fixed() })))
    }

    #[inline(always)]
    pub(crate) fn fixed(self) -> &'v NativeBody {
        // SAFETY: the handle proves the kind, and the body never changes.
        unsafe { &*self.0.body_pointer() }
    }

    /// What declares it.
    #[inline(always)]
    pub fn definition(self) -> &'static NativeDef {
        self.fixed().definition
    }

    /// Its fixed first argument.
    #[inline(always)]
    pub fn receiver(self) -> Option<Value<'v>> {
        self.fixed().receiver.bound()
    }

    /// What it belongs to.
    pub fn owner(self) -> Value<'v> {
        self.fixed().owner
    }
}

impl Value<'_> {
    /// What this value promises, if it is a native with no fixed argument.
    #[inline]
    pub fn intrinsic(self) -> Option<Intrinsic> {
        Native::exact(self).filter(|native| native.receiver().is_none())?.definition().intrinsic
    }
}
