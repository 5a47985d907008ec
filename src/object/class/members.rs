//! A class object, and the search for its members.
//!
//! Invariant: a class's memo, and every site that watches it, is cleared when a member of it or of
//! a base comes, goes, or changes how it binds. Until then the address of a member stays valid.

use std::cell::{Cell, OnceCell, RefCell};

use foldhash::HashMap;

use crate::object::*;

/// A memo that has grown this large is mostly of names that were asked for once.
const MAX_MEMO: usize = 4096;

pub(crate) struct ClassBody {
    pub name: Str<'static>,
    pub(super) bases: Tuple<'static>,
    /// The resolution order, from the class itself.
    pub(super) order: Cell<Tuple<'static>>,
    /// A built-in class installs its members when they are first searched.
    pub(super) members: OnceCell<Dict<'static>>,
    pub annex: Raw,
    pub(super) definition: Option<&'static ClassDef>,
    /// The built-in class whose fields its instances have.
    pub native: &'static ClassDef,
    /// The class that last added to the reserved slots: this one, or a base.
    pub(super) layout: Cell<Raw>,
    pub(super) reserved: u16,
    pub(super) has_attributes: bool,
    pub(super) is_abstract: bool,
    pub(super) shapes: super::shape::Family,
    /// Whether [`Class::is_candid`] has been found true since the last flush.
    pub(super) is_candid: Cell<bool>,
    /// Whether [`Class::has_identity_equality`] has been found true since the last flush.
    pub equals_itself_only: Cell<bool>,
    /// Whether [`Class::equals_no_atom`] has been found true since the last flush.
    pub equals_no_atom: Cell<bool>,
    /// What [`Class::fixed_truth`] has found since the last flush.
    pub fixed_truth: Cell<Option<bool>>,
    /// Whether [`Class::has_identity_equality`] has been found false.
    pub(super) has_own_equality: Cell<bool>,
    /// A bit for each special method that has been found to be that of its instances' payloads.
    pub(super) left_to_payload: Cell<u128>,
    /// Whether [`Class::keys_as_tuple`] has been found true since the last flush.
    pub(super) keys_as_tuple: Cell<bool>,
    /// The memo for special methods. An entry is null until it is known, and dangling if there is none.
    pub(super) specials: OnceCell<Box<[Cell<*const Raw>; Special::COUNT]>>,
    /// Weak.
    pub(super) subclasses: RefCell<Vec<Class<'static>>>,
    /// By the bits of a name, the address of the member, or null.
    pub(super) memo: RefCell<HashMap<u64, *const Raw>>,
}

impl Body for ClassBody {
    fn trace(&self, object: Raw, cx: &Context, marker: &mut Marker) {
        marker.mark_all(&[*self.name, *self.bases, *self.order.get(), self.annex, *cx.unrooted_class_of(object)]);
        self.members.get().inspect(|members| marker.mark(***members));
        marker.count(
            self.memo.borrow().capacity() * 16 + self.specials.get().map_or(0, |specials| size_of_val(&**specials)),
        );
        self.memo.borrow().keys().for_each(|&name| marker.mark(Value::from_bits(name)));
        self.shapes.trace(cx, marker);
    }
}

handle! {
    /// A class.
    Class(ClassBody) = "type"
}

fn as_classes<'v>(tuple: Tuple<'v>) -> impl DoubleEndedIterator<Item = Class<'v>> + Clone {
    // SAFETY: bases and resolution orders are made of classes.
    tuple.items().iter().map(|&class| unsafe { Class::assume(class) })
}

impl<'v> Class<'v> {
    /// Its name.
    pub fn name<'w>(self, cx: &Context<'w>) -> Str<'w> {
        self.body(cx).name.pin(cx)
    }

    /// Its name as messages give it: after its module, if it is built in and that is not `builtins`.
    pub fn full_name<'w>(self, cx: &Context<'w>) -> Str<'w> {
        match self.definition(cx).filter(|definition| definition.module != ClassDef::ROOT.module) {
            Some(definition) => cx.str(format!("{}.{}", definition.module, definition.name())),
            None => self.name(cx),
        }
    }

    /// Renames it.
    pub fn set_name(self, cx: &mut Context, name: Str) {
        self.body_mut(cx).name = name.erase();
    }

    /// What declares it, if it is built in.
    pub fn definition(self, cx: &Context) -> Option<&'static ClassDef> {
        self.body(cx).definition
    }

    /// The built-in class whose layout its instances have.
    pub fn native_base(self, cx: &Context) -> &'static ClassDef {
        self.body(cx).native
    }

    /// How many slots of its instances are fields, or are declared by it or its bases.
    pub(crate) fn reserved_slots(self, cx: &Context) -> usize {
        self.body(cx).reserved.into()
    }

    /// Whether its instances can take any attribute.
    pub fn has_attributes(self, cx: &Context) -> bool {
        self.body(cx).has_attributes
    }

    /// Its direct bases.
    pub fn bases<'w>(self, cx: &Context<'w>) -> Tuple<'w> {
        self.body(cx).bases.pin(cx)
    }

    /// [`Class::bases`] as classes.
    pub fn direct_bases<'w>(self, cx: &Context<'w>) -> Vec<Class<'w>> {
        as_classes(self.bases(cx)).collect()
    }

    /// Its resolution order, as a tuple.
    pub fn order<'w>(self, cx: &Context<'w>) -> Tuple<'w> {
        self.body(cx).order.get().pin(cx)
    }

    /// It and all its bases, in resolution order.
    pub fn ancestry<'w>(self, cx: &Context<'w>) -> impl DoubleEndedIterator<Item = Class<'w>> + Clone + use<'w> {
        as_classes(self.order(cx))
    }

    /// Its living direct subclasses.
    pub fn subclasses<'w>(self, cx: &Context<'w>) -> Vec<Class<'w>> {
        let is_direct = |class: &&Class| class.body(cx).bases.items().iter().any(|base| base.is(*self));
        self.body(cx).subclasses.borrow().iter().filter(is_direct).map(|class| class.pin(cx)).collect()
    }

    /// Whether it is, or descends from, another class.
    #[inline(always)]
    pub fn is_subclass(self, cx: &Context, base: Class) -> bool {
        self.body(cx).order.get().items().iter().any(|class| class.is(*base))
    }

    /// Whether it is, or descends from, a built-in class.
    #[inline]
    pub fn extends(self, cx: &Context, base: &'static ClassDef) -> bool {
        as_classes(self.body(cx).order.get()).any(|class| class.body(cx).definition == Some(base))
    }

    /// A dict for whatever else the language keeps about it.
    pub fn annex<'w>(self, cx: &mut Context<'w>) -> Dict<'w> {
        if self.body(cx).annex.is_none() {
            self.body_mut(cx).annex = Dict::new(cx).raw();
        }
        Dict::from_slot(cx.pin(self.body(cx).annex))
    }

    /// The [annex](Class::annex), if anything has asked for one.
    #[inline]
    pub fn existing_annex<'w>(self, cx: &Context<'w>) -> Option<Dict<'w>> {
        Dict::exact(cx.pin(self.body(cx).annex))
    }

    /// Whether [`Context::new_object`] refuses it.
    pub fn is_abstract(self, cx: &Context) -> bool {
        self.body(cx).is_abstract
    }

    /// Sets [`Class::is_abstract`].
    pub fn set_abstract(self, cx: &mut Context, is_abstract: bool) {
        self.body_mut(cx).is_abstract = is_abstract;
        self.flush(cx);
    }

    pub(super) fn members(self, cx: &Context) -> Dict<'static> {
        *self.body(cx).members.get_or_init(|| {
            cx.heap.note_store(*self);
            cx.install_members(self).erase()
        })
    }

    /// The names and values of its own members, in order.
    pub fn own_members<'w>(self, cx: &Context<'w>) -> Vec<(Value<'w>, Value<'w>)> {
        self.members(cx).entries(cx).map(|(name, member)| (cx.pin(name), cx.pin(member))).collect()
    }

    /// A copy of its own members. The original stays private, since caches point into it.
    pub fn copy_members<'w>(self, cx: &mut Context<'w>) -> Result<Dict<'w>> {
        self.members(cx).copy(cx)
    }

    /// A member of its own.
    pub fn own_member<'w>(self, cx: &Context<'w>, name: Name) -> Option<Value<'w>> {
        self.members(cx).get_name(cx, name)
    }

    /// Where the first member with this name lies, along the resolution order.
    #[inline]
    pub(crate) fn address_of(self, cx: &Context, name: Name) -> Option<*const Raw> {
        let known = self.body(cx).memo.borrow().get(&name.bits()).copied();
        Some(known.unwrap_or_else(|| self.search(cx, name))).filter(|address| !address.is_null())
    }

    #[cold]
    fn search(self, cx: &Context, name: Name) -> *const Raw {
        let address = self.find_address(cx, name).unwrap_or(std::ptr::null());
        let mut memo = self.body(cx).memo.borrow_mut();
        if memo.len() == MAX_MEMO {
            memo.clear();
        }
        memo.insert(name.bits(), address);
        cx.heap.note_store(*self);
        address
    }

    #[inline]
    pub(crate) fn unrooted_lookup(self, cx: &Context, name: Name) -> Option<Raw> {
        // SAFETY: by the module's invariant.
        self.address_of(cx, name).map(|address| unsafe { *address })
    }

    /// The first member with this name, along the resolution order.
    #[inline]
    pub fn lookup<'w>(self, cx: &Context<'w>, name: Name) -> Option<Value<'w>> {
        self.unrooted_lookup(cx, name).map(|member| cx.pin(member))
    }

    /// The first member with this name that comes after `start` in the resolution order.
    pub fn lookup_after<'w>(self, cx: &Context<'w>, start: Class, name: Name) -> Option<Value<'w>> {
        let mut rest = as_classes(self.body(cx).order.get()).skip_while(|class| !class.is(*start)).skip(1);
        rest.find_map(|class| class.own_member(cx, name))
    }

    #[inline(always)]
    pub(crate) fn special(self, cx: &Context, special: Special) -> Option<Raw> {
        let known = self.body(cx).specials.get().map_or(std::ptr::null(), |specials| specials[special as usize].get());
        let address = if known.is_null() { self.search_special(cx, special) } else { known };
        // SAFETY: by the module's invariant.
        (address != std::ptr::dangling()).then(|| unsafe { *address })
    }

    #[cold]
    fn search_special(self, cx: &Context, special: Special) -> *const Raw {
        let address = self.find_address(cx, cx.special(special)).unwrap_or(std::ptr::dangling());
        self.body(cx).specials.get_or_init(|| Box::new([const { Cell::new(std::ptr::null()) }; _]))[special as usize]
            .set(address);
        address
    }

    fn find_address(self, cx: &Context, name: Name) -> Option<*const Raw> {
        as_classes(self.body(cx).order.get())
            .find_map(|class| class.members(cx).address_of(cx, name))
            .map(<*mut Raw>::cast_const)
    }

    /// Whether each of its instances is equal only to itself.
    #[inline]
    pub(crate) fn has_identity_equality(self, cx: &Context) -> bool {
        #[cold]
        fn find(class: Class, cx: &Context) -> bool {
            // A primitive class that the language has given no methods may still compare by value.
            let is_opaque = !class.native_base(cx).is_wrapper
                || matches!(class.root_shape(cx), ShapeId::NONE_TYPE | ShapeId::TYPE | ShapeId::FUNCTION);
            let holds = is_opaque && class.overridden(cx, Special::Eq).is_none() && class.derives_inequality(cx);
            class.body(cx).equals_itself_only.set(holds);
            class.body(cx).has_own_equality.set(!holds);
            holds
        }
        self.body(cx).equals_itself_only.get() || !self.body(cx).has_own_equality.get() && find(self, cx)
    }

    /// Whether its `!=` is the opposite of its `==`.
    fn derives_inequality(self, cx: &Context) -> bool {
        let inequality = |class: Class| class.special(cx, Special::Ne).map(Value::bits);
        inequality(self) == inequality(cx.classes.core(ShapeId::OBJECT))
    }

    /// Whether none of its instances is equal to a number, a string or none.
    pub(crate) fn equals_no_atom(self, cx: &Context) -> bool {
        let is_structural = |equal: Value| equal.intrinsic() == Some(Intrinsic::Structural);
        let holds = matches!(self.root_shape(cx), ShapeId::TUPLE | ShapeId::LIST | ShapeId::DICT)
            || self.has_identity_equality(cx)
            || self.special(cx, Special::Eq).is_some_and(is_structural) && self.derives_inequality(cx);
        self.body(cx).equals_no_atom.set(holds);
        holds
    }

    /// The truth of all its instances, if they are sure to agree.
    pub(crate) fn fixed_truth(self, cx: &Context) -> Option<bool> {
        let known = &self.body(cx).fixed_truth;
        known.set(
            match self.special(cx, Special::Bool).or_else(|| self.special(cx, Special::Len)).map(Value::intrinsic) {
                None | Some(Some(Intrinsic::AlwaysTrue)) => Some(true),
                Some(Some(Intrinsic::AlwaysFalse)) => Some(false),
                _ => None,
            },
        );
        known.get()
    }

    /// Whether it has the `__hash__` and the `__eq__` of tuples.
    #[inline(always)]
    pub(crate) fn keys_as_tuple(self, cx: &Context) -> bool {
        #[cold]
        fn find(class: Class, cx: &Context) -> bool {
            let methods =
                |class: Class| [Special::Hash, Special::Eq].map(|special| class.special(cx, special).map(Value::bits));
            class.body(cx).keys_as_tuple.set(methods(class) == methods(cx.classes.core(ShapeId::TUPLE)));
            class.body(cx).keys_as_tuple.get()
        }
        self.body(cx).keys_as_tuple.get() || find(self, cx)
    }

    /// A special method, unless it is missing or is an [`Intrinsic::Default`].
    #[inline]
    pub fn overridden<'w>(self, cx: &Context<'w>, special: Special) -> Option<Value<'w>> {
        let member = self.special(cx, special)?;
        (member.intrinsic() != Some(Intrinsic::Default)).then(|| cx.pin(member))
    }

    /// Whether the `__class__` of its instances is sure to be itself.
    #[inline]
    pub(super) fn is_candid(self, cx: &Context) -> bool {
        let known = &self.body(cx).is_candid;
        if !known.get() {
            let member = |class: Class, special| class.special(cx, special);
            let is_default =
                member(self, Special::GetAttribute).is_none_or(|hook| hook.intrinsic() == Some(Intrinsic::Default));
            let inherited = member(cx.classes.core(ShapeId::OBJECT), Special::Class);
            known.set(is_default && member(self, Special::Class).map(Value::bits) == inherited.map(Value::bits));
        }
        known.get()
    }

    /// Stores a member of its own.
    pub fn set_member(self, cx: &mut Context, name: Name, member: Value) {
        let is_plain = |cx: &Context, value| matches!(Binding::of(cx, value), Binding::Plain) && !cx.is_callable(value);
        // A site watches the class of the member that it found, in case that gains a `__get__`.
        let is_watched =
            |old: Value| old.shape() == member.shape() || !matches!(member.kind(), Kind::Instance | Kind::Class);
        let keeps_caches =
            self.own_member(cx, name).is_some_and(|old| is_plain(cx, old) && is_plain(cx, member) && is_watched(old));
        self.members(cx).set_name(cx, name, member);
        if !keeps_caches {
            self.flush(cx);
        }
    }

    /// Removes a member of its own, and returns it.
    pub fn remove_member<'w>(self, cx: &mut Context<'w>, name: Name) -> Option<Value<'w>> {
        self.members(cx).remove_name(cx, name).inspect(|_| self.flush(cx))
    }

    /// Forgets all that is cached about this class and its descendants.
    pub(super) fn flush(self, cx: &mut Context) {
        let (mut unvisited, mut seen) = (vec![self.erase()], foldhash::HashSet::default());
        while let Some(class) = unvisited.pop() {
            class.body(cx).memo.borrow_mut().clear();
            class.body(cx).is_candid.set(false);
            class.body(cx).equals_itself_only.set(false);
            class.body(cx).equals_no_atom.set(false);
            class.body(cx).has_own_equality.set(false);
            class.body(cx).fixed_truth.set(None);
            class.body(cx).left_to_payload.set(0);
            class.body(cx).keys_as_tuple.set(false);
            class.body_mut(cx).specials.take();
            unvisited.extend(class.body(cx).subclasses.borrow().iter().filter(|class| seen.insert(class.bits())));
            cx.changed(*class);
        }
        cx.heap.note_store(*self);
        cx.spend(seen.len() * 16);

        cx.engine.forget_shared_lookups();
    }
}
