//! The module `abc`: abstract base classes, with cached answers for `isinstance` and `issubclass`.

use heddle::*;

use super::super::patterns::Collection;
use super::super::support::{find, has_flag, runtime_error, set};
use super::subtype::{claimed_class, is_subclass, required_class};
use crate::lang::python::ModuleDef;

pub static ABC: ModuleDef = ModuleDef {
    functions: &[AbcFunctions::ALL],
    classes: &[&ABC_META, &ABSTRACT_CLASS_METHOD, &ABSTRACT_STATIC_METHOD, &ABSTRACT_PROPERTY],
    finish: |cx, globals| {
        let (namespace, empty) = (Dict::new(cx), Tuple::new(cx, &[]));
        namespace.set_str(cx, "__module__", "abc");
        namespace.set_str(cx, "__doc__", "A base that makes a class abstract.");
        namespace.set_str(cx, "__slots__", empty);
        let base = cx.call(*cx.class(&ABC_META), &[*cx.str("ABC"), *empty, *namespace])?;
        globals.set_str(cx, "ABC", base);
        Ok(())
    },
    ..ModuleDef::new("abc", "Abstract base classes.")
};

static ABC_META: ClassDef = ClassDef::new("ABCMeta").extends(&classes::TYPE).module("abc").members(&[MetaMembers::ALL]);
static ABSTRACT_CLASS_METHOD: ClassDef = always_abstract("abstractclassmethod", &classes::CLASS_METHOD);
static ABSTRACT_STATIC_METHOD: ClassDef = always_abstract("abstractstaticmethod", &classes::STATIC_METHOD);
static ABSTRACT_PROPERTY: ClassDef = always_abstract("abstractproperty", &classes::PROPERTY);
static STATE: ClassDef = ClassDef::new("_abc_data").fields(State::FIELDS).sealed();

const fn always_abstract(name: &'static str, base: &'static ClassDef) -> ClassDef {
    ClassDef::new(name).extends(base).module("abc").members(&[AlwaysAbstract::ALL])
}

/// How many classes have been registered. Each one may turn a cached "no" into a "yes".
#[derive(Default)]
struct Registrations(i64);

/// Classes that are not kept alive: weak references by the identities of their targets.
#[derive(Clone, Copy)]
struct WeakClasses<'v>(Dict<'v>);

impl<'v> FromSlot<'v> for WeakClasses<'v> {
    fn from_slot(value: Value<'v>) -> Self {
        Self(Dict::from_slot(value))
    }
}

impl WeakClasses<'_> {
    fn contains(self, cx: &mut Context, class: Value) -> Result<bool> {
        let entry = self.0.get(cx, *cx.int(class.identity()))?;
        Ok(entry.is_some_and(|entry| Weak::from_slot(entry).get(cx).is_some()))
    }

    fn living<'w>(self, cx: &Context<'w>) -> Vec<Value<'w>> {
        self.0.entries(cx).filter_map(|(_, entry)| Weak::from_slot(entry).get(cx)).collect()
    }

    fn add(self, cx: &mut Context, class: Value) -> Result<()> {
        let insert =
            |cx: &mut Context, class: Value| self.0.insert(cx, *cx.int(class.identity()), *Weak::new(cx, class, None));
        if self.0.len(cx).is_power_of_two() {
            let living = self.living(cx);
            if living.len() * 2 < self.0.len(cx) {
                self.0.clear(cx);
                living.into_iter().try_for_each(|class| insert(cx, class))?;
            }
        }
        insert(cx, class)
    }
}

/// What an abstract class knows of its subclasses.
#[record(STATE)]
struct State<'v> {
    registered: WeakClasses<'v>,
    accepted: WeakClasses<'v>,
    refused: WeakClasses<'v>,
    /// The number of [`Registrations`] for which `refused` holds.
    version: i64,
}

impl<'v> State<'v> {
    fn of_class(cx: &mut Context<'v>, class: Class) -> Self {
        // A special name is a key that costs no hashing.
        let (annex, key) = (class.annex(cx), cx.special(Special::SubclassCheck));
        annex.get_name(cx, key).map(Self::from_slot).unwrap_or_else(|| {
            let state = Self::create(cx, &[*Dict::new(cx), *Dict::new(cx), *Dict::new(cx), Value::int(0)]);
            annex.set_name(cx, key, *state);
            state
        })
    }

    fn cached(self, cx: &mut Context<'v>, class: Value) -> Result<Option<bool>> {
        if self.accepted(cx).contains(cx, class)? {
            return Ok(Some(true));
        }
        let version = cx.state::<Registrations>().0;
        if self.version(cx) != version {
            self.refused(cx).0.clear(cx);
            self.set_version(cx, version);
        }
        Ok(self.refused(cx).contains(cx, class)?.then_some(false))
    }

    fn decide(self, cx: &mut Context<'v>, class: Class, subclass: Class) -> Result<bool> {
        let hint = cx.call_method(*class, "__subclasshook__", &[*subclass])?;
        if !hint.is(Value::NOT_IMPLEMENTED) {
            let complaint = "__subclasshook__ must return either False, True, or NotImplemented";
            return hint.as_bool().ok_or_else(|| cx.error(&classes::ASSERTION_ERROR, complaint));
        } else if subclass.is_subclass(cx, class) {
            return Ok(true);
        }
        let descendants = List::of(cx.call_method(*class, "__subclasses__", &[])?);
        let descendants = descendants.ok_or_else(|| cx.type_error("__subclasses__() must return a list"))?;
        let candidates = Tuple::new(cx, &[&self.registered(cx).living(cx)[..], descendants.items(cx)].concat());
        for &candidate in candidates.items() {
            // A protocol refuses some checks that a program asks for, but must not fail a search of its bases.
            let protocol = Class::exact(candidate).and_then(|class| class.own_member(cx, cx.name("_is_protocol")));
            let is_found = if protocol.is_some_and(|flag| flag.is(Value::TRUE)) {
                cx.call_method(*cx.class(&ABC_META), "__subclasscheck__", &[candidate, *subclass])?.is(Value::TRUE)
            } else {
                cx.poll()?;
                is_subclass(cx, *subclass, candidate)?
            };
            if is_found {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Finds the abstract methods that a class defines, or inherits without overriding.
fn compute_abstract_methods(cx: &mut Context, class: Class) -> Result<()> {
    let names = Set::new(cx, true);
    for (name, member) in class.own_members(cx) {
        if has_flag(cx, member, "__isabstractmethod__")? {
            names.insert(cx, name)?;
        }
    }
    for &base in class.bases(cx).items() {
        let Some(inherited) = find(cx, base, "__abstractmethods__")? else { continue };
        cx.for_each(inherited, |cx, name| {
            let member = Name::from_value(cx, name)?.map(|name| cx.find_attr(*class, name)).transpose()?.flatten();
            match member {
                Some(member) if has_flag(cx, member, "__isabstractmethod__")? => names.insert(cx, name).map(drop),
                _ => Ok(()),
            }
        })?;
    }
    set(cx, *class, "__abstractmethods__", *names)
}

#[natives]
impl MetaMembers {
    /// Makes a class, and finds its abstract methods.
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, args: Args<'_, 'v>) -> Result<Value<'v>> {
        // A metaclass with several bases has other `__new__` methods between this one and that of `type`.
        let next = cls.lookup_after(cx, cx.class(&ABC_META), cx.special(Special::New));
        let made = match next {
            Some(next) => {
                let next = cx.start_bind(next, None, cls).and_then(|step| cx.finish(step))?;
                args.prepended(&[*cls], |args| cx.call_with(next, args))?
            }
            None => return Err(cx.type_error(format!("{0} is not a subtype of ABCMeta", cls.name(cx)))),
        };
        let Some(class) = Class::exact(made).filter(|class| class.definition(cx).is_none()) else { return Ok(made) };
        let flags = class.remove_member(cx, cx.name("__abc_tpflags__")).and_then(Value::as_small_int);
        flags.and_then(Collection::from_flags).inspect(|kind| kind.mark(cx, class));
        compute_abstract_methods(cx, class).map(|()| made)
    }

    /// Makes a class count as a subclass, and gives it back.
    fn register<'v>(cx: &mut Context<'v>, this: Class<'v>, #[named] subclass: Value<'v>) -> Result<Class<'v>> {
        let subclass = Class::exact(subclass).ok_or_else(|| cx.type_error("Can only register classes"))?;
        if is_subclass(cx, *subclass, *this)? {
            return Ok(subclass);
        } else if is_subclass(cx, *this, *subclass)? {
            return Err(runtime_error(cx, "Refusing to create an inheritance cycle"));
        }
        State::of_class(cx, this).registered(cx).add(cx, *subclass)?;
        cx.state::<Registrations>().0 += 1;
        Collection::of(cx, this).inspect(|kind| kind.mark(cx, subclass));
        Ok(subclass)
    }

    /// Tells whether an object's class counts as a subclass.
    fn __instancecheck__<'v>(cx: &mut Context<'v>, this: Class<'v>, instance: Value<'v>) -> Result<bool> {
        let (state, actual) = (State::of_class(cx, this), *cx.class_of(instance));
        let claimed = claimed_class(cx, instance)?.filter(|claimed| !claimed.is(actual));
        for class in claimed.into_iter().chain([actual]) {
            let is_accepted = match state.cached(cx, class)? {
                Some(known) => known,
                None => cx.call_method(*this, "__subclasscheck__", &[class]).and_then(|answer| cx.is_true(answer))?,
            };
            if is_accepted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tells whether a class descends from this one, is registered with it, or satisfies its hook.
    fn __subclasscheck__<'v>(cx: &mut Context<'v>, this: Class<'v>, subclass: Value<'v>) -> Result<bool> {
        let (state, subclass) = (State::of_class(cx, this), required_class(cx, subclass)?);
        if let Some(known) = state.cached(cx, *subclass)? {
            return Ok(known);
        }
        let is_accepted = state.decide(cx, this, subclass)?;
        if is_accepted { state.accepted(cx) } else { state.refused(cx) }.add(cx, *subclass).map(|()| is_accepted)
    }

    /// Forgets the registered classes.
    fn _abc_registry_clear<'v>(cx: &mut Context<'v>, this: Class<'v>) {
        State::of_class(cx, this).registered(cx).0.clear(cx);
    }

    /// Forgets the cached answers.
    fn _abc_caches_clear<'v>(cx: &mut Context<'v>, this: Class<'v>) {
        let state = State::of_class(cx, this);
        [state.accepted(cx), state.refused(cx)].into_iter().for_each(|cache| cache.0.clear(cx));
    }
}

#[natives]
impl AlwaysAbstract {
    #[getter]
    fn __isabstractmethod__(_this: Value) -> bool {
        true
    }
}

#[natives]
impl AbcFunctions {
    /// Marks a method that subclasses have to override.
    fn abstractmethod<'v>(cx: &mut Context<'v>, #[named] funcobj: Value<'v>) -> Result<Value<'v>> {
        set(cx, funcobj, "__isabstractmethod__", Value::TRUE).map(|()| funcobj)
    }

    /// Gives a number that changes whenever a class is registered.
    fn get_cache_token(cx: &mut Context) -> i64 {
        cx.state::<Registrations>().0
    }

    /// Finds a class's abstract methods again, after its members have changed.
    fn update_abstractmethods<'v>(cx: &mut Context<'v>, class: Value<'v>) -> Result<Value<'v>> {
        if let (Some(class), Some(_)) = (Class::exact(class), find(cx, class, "__abstractmethods__")?) {
            compute_abstract_methods(cx, class)?;
        }
        Ok(class)
    }
}
