//! Rust types as guest classes.

use std::any::TypeId;
use std::marker::PhantomData;

use foldhash::HashMap;

use super::convert::{self, for_each_arity};
use super::function::{self, Erased, Parameter};
use super::{FromGuest, Handle, HostFunction, IntoGuest};
use crate::object::*;
use crate::{natives, record};

/// A Rust type that guest code sees as a class.
///
/// A value of it moves into the guest as an instance, and is dropped when that is collected. It comes
/// back as a clone, or through a [`Handle`] and [`Vm::borrow`](super::Vm::borrow).
///
/// ```
/// use heddle::embed::{ClassBuilder, HostType};
///
/// struct Counter(i64);
///
/// impl HostType for Counter {
///     const NAME: &str = "Counter";
///
///     fn define(class: &mut ClassBuilder<Self>) {
///         class.constructor(|start: Option<i64>| Counter(start.unwrap_or(0)));
///         class.method("add", |this: &mut Self, step: i64| this.0 += step);
///         class.getter("count", |this: &Self| this.0);
///     }
/// }
///
/// # #[cfg(feature = "python")] {
/// # let mut vm = heddle::Vm::with(&heddle::lang::python::Python);
/// vm.register_class::<Counter>()?;
/// assert_eq!(vm.eval::<i64>("counter = Counter(40)\ncounter.add(2)\ncounter.count")?, 42);
/// # }
/// # Ok::<(), heddle::embed::Error>(())
/// ```
pub trait HostType: Sized + Send + 'static {
    /// The name of the class.
    const NAME: &str;

    /// Gives the class its members. Each VM asks once, when it first meets the type.
    fn define(class: &mut ClassBuilder<Self>);

    /// The bytes that a value owns beyond its own size, which count against the memory limit.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A closure that can be a method of `T`. It takes `&T` or `&mut T`, and is otherwise like a [`HostFunction`].
pub trait HostMethod<T, Signature>: Send + 'static {
    #[doc(hidden)]
    fn erase(self) -> Erased;
}

/// Collects the members of a [`HostType`].
pub struct ClassBuilder<T> {
    members: Vec<(String, Member)>,
    owner: PhantomData<fn(T)>,
}

enum Member {
    Function(Erased),
    Method(Erased),
    Getter(Erased),
    Setter(Erased),
}

impl<T: HostType> ClassBuilder<T> {
    fn add(&mut self, name: &str, member: Member) -> &mut Self {
        self.members.push((name.to_owned(), member));
        self
    }

    /// Lets guest code call the class. The closure returns a `T`, or a `Result` of one.
    pub fn constructor<Signature>(&mut self, constructor: impl HostFunction<Signature>) -> &mut Self {
        let construct = constructor.erase();
        let new: Erased = Box::new(move |cx, given| {
            let class = given.receiver(cx)?;
            let class = Class::of(class).ok_or_else(|| convert::mismatch(cx, "a class", class))?;
            given.rename(T::NAME);
            let made = construct(cx, given)?;
            let data = data_of::<T>(cx, made)?;
            // A guest's subclass needs an instance of its own.
            if cx.class_of(made).is(*class) { Ok(made) } else { Ok(*HostObject::create_as(cx, class, &[*data])?) }
        });
        self.add("__new__", Member::Function(new))
    }

    /// Adds a method. A special name, such as `__len__` or `__repr__`, has its usual meaning.
    pub fn method<Signature>(&mut self, name: &str, method: impl HostMethod<T, Signature>) -> &mut Self {
        self.add(name, Member::Method(method.erase()))
    }

    /// Adds a function that takes no instance.
    pub fn function<Signature>(&mut self, name: &str, function: impl HostFunction<Signature>) -> &mut Self {
        self.add(name, Member::Function(function.erase()))
    }

    /// Adds an attribute that can be read.
    pub fn getter<Signature>(&mut self, name: &str, getter: impl HostMethod<T, Signature>) -> &mut Self {
        self.add(name, Member::Getter(getter.erase()))
    }

    /// Lets an attribute be assigned. The closure takes the new value.
    pub fn setter<Signature>(&mut self, name: &str, setter: impl HostMethod<T, Signature>) -> &mut Self {
        self.add(name, Member::Setter(setter.erase()))
    }
}

static HOST_OBJECT: ClassDef = ClassDef::new("HostObject").fields(HostObject::FIELDS).members(&[Members::ALL]);

#[record(HOST_OBJECT)]
struct HostObject<'v> {
    /// A [`Data`] that holds a [`Hosted`], unless guest code went round the constructor.
    data: Value<'v>,
}

#[natives]
impl Members {
    fn __new__<'v>(cx: &Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<()> {
        Err(cx.type_error(format!("cannot create '{}' instances", cls.name(cx))))
    }

    fn __reduce__<'v>(cx: &Context<'v>, this: HostObject<'v>) -> Result<()> {
        Err(cx.type_error(format!("cannot copy or pickle '{}' objects", cx.type_name(*this))))
    }
}

struct Hosted<T>(T);

impl<T: HostType> Opaque for Hosted<T> {
    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}

#[derive(Default)]
struct KnownClasses(HashMap<TypeId, Handle>);

/// The class of a type, which is made on first use.
pub(super) fn class_of<'v, T: HostType>(cx: &mut Context<'v>) -> Result<Class<'v>> {
    if let Some(known) = cx.state::<KnownClasses>().0.get(&TypeId::of::<T>()).cloned() {
        return known.value(cx).map(Class::from_slot);
    }
    let mut builder = ClassBuilder { members: Vec::new(), owner: PhantomData };
    T::define(&mut builder);
    let class = build(cx, T::NAME, builder.members)?;
    let handle = Handle::new(cx, *class);
    cx.state::<KnownClasses>().0.insert(TypeId::of::<T>(), handle);
    Ok(class)
}

fn build<'v>(cx: &mut Context<'v>, name: &str, members: Vec<(String, Member)>) -> Result<Class<'v>> {
    let spec = ClassSpec {
        metaclass: cx.class(&classes::TYPE),
        name: cx.str(name),
        bases: &[cx.class(&HOST_OBJECT)],
        members: Dict::new(cx),
        slots: &[],
        has_attributes: false,
    };
    spec.members.set_str(cx, "__module__", "builtins");
    let class = Class::new(cx, spec)?;
    for (text, member) in members {
        let name = cx.name(&text);
        let property = class.own_member(cx, name).and_then(|member| Property::of(cx, member));
        let (get, set) = property.map_or((Value::NONE, Value::NONE), |property| (property.fget(cx), property.fset(cx)));
        let property = |get, set| *Property::create(cx, &[get, set, Value::NONE, Value::NONE, *name]);
        let member = match member {
            Member::Function(code) => *function::native(cx, &text, code),
            Member::Method(code) => *function::method(cx, class, &text, code),
            Member::Getter(code) => property(*function::native(cx, &text, code), set),
            Member::Setter(code) => property(get, *function::native(cx, &text, code)),
        };
        class.set_member(cx, name, member);
    }
    Ok(class)
}

#[inline]
fn data_of<'v, T: HostType>(cx: &Context<'v>, value: Value<'v>) -> Result<Data<'v, Hosted<T>>> {
    let data = HostObject::of(cx, value).and_then(|object| Data::of(object.data(cx)));
    data.ok_or_else(|| convert::mismatch(cx, T::NAME, value))
}

/// Lends an instance's value to an action, and counts what that makes it grow by.
#[inline]
pub(super) fn lend<'v, T: HostType, R>(
    cx: &mut Context<'v>,
    object: Value<'v>,
    action: impl FnOnce(&mut T) -> R,
) -> Result<R> {
    let Hosted(this) = data_of::<T>(cx, object)?.get_mut(cx);
    let before = this.heap_bytes();
    let result = action(this);
    let growth = this.heap_bytes().saturating_sub(before);
    if growth > 0 {
        cx.charge(growth);
    }
    Ok(result)
}

impl<T: HostType> IntoGuest for T {
    fn into_guest<'v>(self, cx: &mut Context<'v>) -> Result<Value<'v>> {
        let class = class_of::<T>(cx)?;
        HostObject::create_as(cx, class, &[*Data::new(cx, Hosted(self))]).map(|object| *object)
    }
}

impl<T: HostType + Clone> FromGuest for T {
    fn from_guest<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Self> {
        let data = data_of::<T>(cx, value)?;
        convert::count(cx, data.get(cx).heap_bytes())?;
        Ok(data.get(cx).0.clone())
    }
}

/// Marks the signature of a method that takes `&T`.
pub struct Shared;
/// Marks the signature of a method that takes `&mut T`.
pub struct Exclusive;

macro_rules! host_method {
    (@ $access:ty, $this:ty, $($type:ident $argument:ident)*) => {
        impl<T, Code, R, $($type),*> HostMethod<T, ($access, fn($($type),*) -> R)> for Code
        where
            T: HostType,
            Code: Fn($this, $($type),*) -> R + Send + 'static,
            R: IntoGuest,
            $($type: Parameter,)*
        {
            fn erase(self) -> Erased {
                Box::new(move |cx, given| {
                    let object = given.receiver(cx)?;
                    $(let $argument = $type::take(cx, given)?;)*
                    given.finish(cx)?;
                    lend(cx, object, |this| self(this, $($argument),*))?.into_guest(cx)
                })
            }
        }
    };
    ($($type:ident $argument:ident)*) => {
        host_method!(@ Shared, &T, $($type $argument)*);
        host_method!(@ Exclusive, &mut T, $($type $argument)*);
    };
}

host_method!();
for_each_arity!(host_method);
