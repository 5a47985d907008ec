//! The module `_weakref`.
//!
//! All the references to one target share its [`Referrers`], which the VM finds by the target's
//! identity, and which is the notice that the collector hands back when the target dies.

mod proxy;
mod reference;

use heddle::*;
use proxy::{CALLABLE_PROXY, PROXY, Proxy};
use reference::{REFERENCE, Reference};

use super::finalize::report;
use super::support::stored_dict;
use crate::lang::python::ModuleDef;

pub static WEAKREF: ModuleDef = ModuleDef {
    functions: &[WeakFunctions::ALL],
    finish: |cx, globals| {
        let names = [
            ("ref", &REFERENCE),
            ("ReferenceType", &REFERENCE),
            ("ProxyType", &PROXY),
            ("CallableProxyType", &CALLABLE_PROXY),
        ];
        names.into_iter().for_each(|(name, class)| globals.set_str(cx, name, cx.class(class)));
        Ok(())
    },
    ..ModuleDef::new("_weakref", "References that do not keep their targets alive.")
};

static BY_IDENTITY: Key = Key::new();
static REFERRERS: ClassDef = ClassDef::new("weak_referrers").fields(Referrers::FIELDS).sealed();

/// Whether the instances of a class can be referred to weakly.
pub fn takes_weak_references(cx: &Context, class: Class) -> bool {
    let refusing = [
        "object",
        "NoneType",
        "NotImplementedType",
        "ellipsis",
        "int",
        "float",
        "complex",
        "str",
        "bytes",
        "bytearray",
        "tuple",
        "list",
        "dict",
        "range",
        "slice",
        "cell",
        "property",
        "staticmethod",
        "classmethod",
        "super",
        "BaseException",
        "SimpleNamespace",
        "ReferenceType",
        "ProxyType",
        "mappingproxy",
        "traceback",
        "frame",
        "Generic",
    ];
    // The root of the native lineage below `object` decides, as its subclasses add no weak list.
    let lineage = class.native_base(cx).lineage().take_while(|&base| base != &classes::OBJECT);
    !refusing.contains(&lineage.last().unwrap_or(&classes::OBJECT).name())
        || class.lookup(cx, cx.name("__weakref__")).is_some()
}

/// The weak references and proxies that have one target.
#[record(REFERRERS)]
pub struct Referrers<'v> {
    identity: Value<'v>,
    /// A [`Weak`] on each, oldest first.
    all: List<'v>,
    target: Weak<'v>,
    /// The reference without a callback, which is shared.
    shared_reference: Option<Weak<'v>>,
    shared_proxy: Option<Weak<'v>>,
}

impl<'v> Referrers<'v> {
    fn find(cx: &mut Context<'v>, target: Value) -> Result<Option<Self>> {
        let found = stored_dict(cx, &BY_IDENTITY).get(cx, *cx.int(target.identity()))?.map(Self::from_slot);
        // The notice for an earlier object at this address may still be waiting.
        Ok(found.filter(|found| found.target(cx).get(cx).is_some()))
    }

    fn get(cx: &mut Context<'v>, target: Value) -> Result<Self> {
        if let Some(known) = Self::find(cx, target)? {
            return Ok(known);
        } else if !takes_weak_references(cx, cx.class_of(target)) {
            return Err(cx.type_error(format!("cannot create weak reference to '{}' object", cx.type_name(target))));
        }
        let identity = *cx.int(target.identity());
        let referrers = Self::create(cx, &[identity, *List::new(cx, &[])]);
        referrers.set_target(cx, Weak::new(cx, target, Some(*referrers)));
        stored_dict(cx, &BY_IDENTITY).insert(cx, identity, *referrers).map(|()| referrers)
    }

    fn living(self, cx: &Context<'v>) -> Vec<Value<'v>> {
        self.all(cx).items(cx).iter().filter_map(|&entry| Weak::from_slot(entry).get(cx)).collect()
    }

    fn add(self, cx: &mut Context<'v>, referrer: Value) -> Result<Weak<'v>> {
        let (all, entry) = (self.all(cx), Weak::new(cx, referrer, None));
        if all.len(cx).is_power_of_two() {
            let living: Vec<_> =
                all.items(cx).iter().filter(|&&entry| Weak::from_slot(entry).get(cx).is_some()).copied().collect();
            if living.len() * 2 < all.len(cx) {
                self.set_all(cx, List::new(cx, &living));
            }
        }
        self.all(cx).push(cx, *entry).map(|()| entry)
    }

    /// Calls the callbacks, newest first, now that the target has died.
    pub fn notify(self, cx: &mut Context<'v>) -> Result<()> {
        let (table, identity) = (stored_dict(cx, &BY_IDENTITY), self.identity(cx));
        if table.get(cx, identity)?.is_some_and(|current| current.is(*self)) {
            table.remove(cx, identity)?;
        }
        self.living(cx).into_iter().rev().try_for_each(|referrer| {
            let callback = match Reference::of(cx, referrer) {
                Some(reference) => reference.take_callback(cx),
                None => Proxy::from_slot(referrer).callback(cx),
            };
            let Some(callback) = callback.some() else { return Ok(()) };
            let outcome = cx.call(callback, &[referrer]);
            report(cx, outcome, "calling weakref callback", callback)
        })
    }
}

fn references_to<'v>(cx: &mut Context<'v>, target: Value) -> Result<Vec<Value<'v>>> {
    Ok(Referrers::find(cx, target)?.map(|referrers| referrers.living(cx)).unwrap_or_default())
}

#[natives]
impl WeakAttribute {
    /// The oldest weak reference to the object.
    #[getter]
    fn __weakref__<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<Option<Value<'v>>> {
        Ok(references_to(cx, this)?.first().copied())
    }
}

#[natives]
impl WeakFunctions {
    /// Makes an object that stands in for another without keeping it alive.
    fn proxy<'v>(cx: &mut Context<'v>, target: Value<'v>, callback: OrNone<Value<'v>>) -> Result<Value<'v>> {
        let referrers = Referrers::get(cx, target)?;
        if let (None, Some(shared)) = (callback.0, referrers.shared_proxy(cx).and_then(|shared| shared.get(cx))) {
            return Ok(shared);
        }
        let class = cx.class(if cx.is_callable(target) { &CALLABLE_PROXY } else { &PROXY });
        let proxy = Proxy::create_as(cx, class, &[*referrers.target(cx), callback.0.into_value(cx)])?;
        let entry = referrers.add(cx, *proxy)?;
        if callback.0.is_none() {
            referrers.set_shared_proxy(cx, entry);
        }
        Ok(*proxy)
    }

    /// Counts the weak references and proxies to an object.
    fn getweakrefcount<'v>(cx: &mut Context<'v>, target: Value<'v>) -> Result<usize> {
        references_to(cx, target).map(|references| references.len())
    }

    /// Lists the weak references and proxies to an object.
    fn getweakrefs<'v>(cx: &mut Context<'v>, target: Value<'v>) -> Result<Vec<Value<'v>>> {
        references_to(cx, target)
    }
}
