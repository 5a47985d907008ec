//! Making classes: their layout, their resolution order, and the members of built-in ones.

use std::cell::{Cell, OnceCell, RefCell};

use foldhash::HashMap;

use crate::object::*;

/// The most slots that a class may reserve. A header counts slots in 16 bits.
const MAX_RESERVED: usize = 60_000;

/// What a class that guest code defines is made from.
pub struct ClassSpec<'a, 'v> {
    /// Its class, which descends from `type`.
    pub metaclass: Class<'v>,
    /// Its name.
    pub name: Str<'v>,
    /// Its direct bases. None means `object`.
    pub bases: &'a [Class<'v>],
    /// Its members, which are copied.
    pub members: Dict<'v>,
    /// The attributes that it reserves slots for.
    pub slots: &'a [Name<'v>],
    /// Whether its instances take any attribute, even if those of its bases do not.
    pub has_attributes: bool,
}

fn tuple_of<'v>(cx: &Context<'v>, classes: &[Class]) -> Tuple<'v> {
    Tuple::new(cx, &classes.iter().map(|class| **class).collect::<Vec<_>>())
}

impl<'v> Class<'v> {
    /// Makes a class. It runs no guest code.
    pub fn new(cx: &mut Context<'v>, spec: ClassSpec<'_, 'v>) -> Result<Self> {
        spec.metaclass.check_layout(cx, &classes::TYPE)?;
        let object = [cx.class(&classes::OBJECT)];
        let bases = if spec.bases.is_empty() { &object } else { spec.bases };
        let widest = widest_base(cx, bases)?.body(cx);
        let inherited = widest.definition.map_or(widest.reserved.into(), ClassDef::inherited_slots);
        let (native, layout) = (widest.native, widest.layout.get());
        if inherited + spec.slots.len() > MAX_RESERVED || (!spec.slots.is_empty() && native == &classes::TYPE) {
            return Err(cx.type_error(format!("cannot reserve these slots in a subtype of '{}'", native.name())));
        }
        let ancestors = linearize(cx, bases)?;
        let members = spec.members.copy(cx)?;
        let body = ClassBody {
            members: OnceCell::from(members.erase()),
            definition: None,
            layout: Cell::new(if spec.slots.is_empty() { layout } else { Value::NONE }),
            reserved: (inherited + spec.slots.len()) as u16,
            has_attributes: spec.has_attributes || bases.iter().any(|base| base.has_attributes(cx)),
            ..ClassBody::new(cx, spec.name, bases, native)
        };
        let class = Self::register(cx, spec.metaclass.root_shape(cx), body, &ancestors);
        for (index, &name) in spec.slots.iter().enumerate() {
            let slot = Slot::create(cx, &[*name, *class, *cx.int((inherited + index) as u64), Value::TRUE]);
            members.set_name(cx, name, *slot);
        }
        Ok(class)
    }

    pub(super) fn built_in(cx: &Context<'v>, definition: &'static ClassDef) -> Self {
        let base = definition.base.map(|base| cx.class(base));
        let mixin = definition.mixin.map(|mixin| cx.class(mixin));
        let both = base.zip(mixin).map(<[_; 2]>::from);
        let bases = both.as_ref().map_or(base.as_slice(), |both| both);
        let body = ClassBody::new(cx, cx.str(definition.name()), bases, definition);
        if let Some(base) = base.filter(|_| definition.fields.is_empty() && !definition.is_primitive) {
            body.layout.set(base.body(cx).layout.get());
        }
        let mut ancestors: Vec<_> = base.iter().flat_map(|base| base.ancestry(cx)).collect();
        if let Some(mixin) = mixin {
            ancestors.insert(ancestors.partition_point(|&ancestor| !mixin.is_subclass(cx, ancestor)), mixin);
        }
        let class = Self::register(cx, ShapeId::TYPE, body, &ancestors);
        class.root_shape(cx);
        class
    }

    fn register(cx: &Context<'v>, shape: ShapeId, body: ClassBody, ancestors: &[Class]) -> Self {
        let class = Class::from_slot(cx.pin(cx.allocate(shape, body)));
        let body = class.body(cx);
        body.order.set(tuple_of(cx, &[&[class], ancestors].concat()).erase());
        body.layout.set(body.layout.get().some().unwrap_or(class.raw()));
        body.bases
            .items()
            .iter()
            .for_each(|&base| Class::from_slot(base).body(cx).subclasses.borrow_mut().push(class.erase()));
        cx.classes.all.borrow_mut().push(class.erase());
        class
    }

    /// Gives it other bases with the same layout, and reorders its descendants.
    pub fn set_bases(self, cx: &mut Context, bases: &[Class]) -> Result<()> {
        if bases.iter().any(|base| base.is_subclass(cx, self)) {
            return Err(cx.type_error("a __bases__ item causes an inheritance cycle"));
        }
        let old = self.direct_bases(cx);
        let layout = |bases| widest_base(cx, bases).map(|base| base.body(cx).layout.get());
        if self.definition(cx).is_some() || bases.is_empty() || !layout(bases)?.is(layout(&old)?) {
            return Err(
                cx.type_error(format!("__bases__ assignment: the layout differs from that of '{}'", self.name(cx)))
            );
        }
        linearize(cx, bases)?;
        old.iter().for_each(|base| base.body(cx).subclasses.borrow_mut().retain(|class| !class.is(*self)));
        bases.iter().for_each(|base| base.body(cx).subclasses.borrow_mut().push(self.erase()));
        self.body_mut(cx).bases = tuple_of(cx, bases).erase();
        let outcome = self.reorder(cx);
        self.flush(cx);
        outcome
    }

    /// The base whose reserved slots it extends.
    pub fn widest_base<'w>(self, cx: &Context<'w>) -> Option<Class<'w>> {
        let bases = self.direct_bases(cx);
        if let [] | [_] = bases[..] { bases.first().copied() } else { widest_base(cx, &bases).ok() }
    }

    /// The resolution order that its bases give it.
    pub fn default_order<'w>(self, cx: &Context<'w>) -> Result<Vec<Class<'w>>> {
        let bases = self.direct_bases(cx);
        Ok([vec![self.pin(cx)], if bases.is_empty() { bases } else { linearize(cx, &bases)? }].concat())
    }

    /// Replaces the resolution order of a class that guest code defined.
    pub fn set_order(self, cx: &mut Context, order: &[Class]) -> Result<()> {
        let layout = |class: Class| Class::from_slot(class.body(cx).layout.get());
        let fits = |class: Class| self.definition(cx).is_none() && layout(self).is_subclass(cx, layout(class));
        if let Some(unfit) = order.iter().find(|&&class| !fits(class)) {
            return Err(cx.type_error(format!("mro() returned base with unsuitable layout ('{}')", unfit.name(cx))));
        }
        // A change to a class that is no base must reach this one's memo too.
        let strangers = order.iter().filter(|&&class| !self.is_subclass(cx, class));
        strangers.for_each(|class| class.body(cx).subclasses.borrow_mut().push(self.erase()));
        self.body(cx).order.set(tuple_of(cx, order).erase());
        self.flush(cx);
        Ok(())
    }

    /// Makes it an instance of another metaclass.
    pub fn set_metaclass(self, cx: &mut Context, metaclass: Class) -> Result<()> {
        metaclass.check_layout(cx, &classes::TYPE)?;
        self.header().inspect(|header| header.shape.set(metaclass.root_shape(cx)));
        self.flush(cx);
        Ok(())
    }

    fn reorder(self, cx: &Context) -> Result<()> {
        cx.check_depth()?;
        cx.check_time()?;
        self.body(cx).order.set(tuple_of(cx, &self.default_order(cx)?).erase());
        cx.heap.note_store(*self);
        self.subclasses(cx).iter().try_for_each(|subclass| subclass.reorder(cx))
    }

    /// Checks that its instances have the fields of a built-in class, as `__new__` must.
    pub fn check_layout(self, cx: &Context, base: &'static ClassDef) -> Result<()> {
        if self.native_base(cx).lineage().any(|definition| definition == base) {
            return Ok(());
        }
        let (name, base) = (self.name(cx), base.name());
        Err(cx.type_error(format!("{base}.__new__({name}): {name} is not a subtype of {base}")))
    }

    /// Checks that the constructor of a built-in class, which fills this many slots, can make its instances.
    #[inline]
    pub(super) fn check_maker(self, cx: &Context, maker: &'static ClassDef, filled: usize) -> Result<()> {
        let native = self.native_base(cx);
        if native == maker {
            return Ok(());
        }
        self.check_layout(cx, maker)?;
        let is_unfilled = |added: &ClassDef| {
            added.fields.iter().skip(filled.saturating_sub(added.first_field())).any(|field| field.is_required)
        };
        if native.lineage().take_while(|&added| added != maker).any(is_unfilled) {
            return Err(cx.unsafe_new(cx.class(maker), self));
        }
        Ok(())
    }
}

impl ClassBody {
    fn new(cx: &Context, name: Str, bases: &[Class], native: &'static ClassDef) -> Self {
        let bases = tuple_of(cx, bases).erase();
        Self {
            name: name.erase(),
            bases,
            order: Cell::new(bases),
            members: OnceCell::new(),
            annex: Value::NONE,
            definition: Some(native),
            native,
            layout: Cell::new(Value::NONE),
            reserved: (native.first_field() + native.fields.len()) as u16,
            has_attributes: native.has_attributes,
            is_abstract: false,
            is_candid: Cell::new(false),
            equals_itself_only: Cell::new(false),
            equals_no_atom: Cell::new(false),
            fixed_truth: Cell::new(None),
            has_own_equality: Cell::new(false),
            left_to_payload: Cell::new(0),
            keys_as_tuple: Cell::new(false),
            specials: OnceCell::new(),
            shapes: Default::default(),
            subclasses: RefCell::default(),
            memo: RefCell::default(),
        }
    }
}

/// The base whose reserved slots include those of all the others.
fn widest_base<'v>(cx: &Context, bases: &[Class<'v>]) -> Result<Class<'v>> {
    let layout = |class: Class| Class::from_slot(class.body(cx).layout.get());
    let mut widest = bases[0];
    for &base in bases {
        if base.definition(cx).is_some_and(|definition| definition.is_final) {
            return Err(cx.type_error(format!("type '{}' is not an acceptable base type", base.name(cx))));
        } else if layout(widest).is_subclass(cx, layout(base)) {
            continue;
        } else if !layout(base).is_subclass(cx, layout(widest)) {
            return Err(cx.type_error("multiple bases have instance lay-out conflict"));
        }
        widest = base;
    }
    Ok(widest)
}

/// The C3 merge of the bases' resolution orders.
fn linearize<'v>(cx: &Context<'v>, bases: &[Class]) -> Result<Vec<Class<'v>>> {
    if let [base] = bases {
        cx.spend(base.order(cx).items().len());
        return Ok(base.ancestry(cx).collect());
    }
    // Each list is reversed, so that its head is its last item.
    let mut lists: Vec<Vec<Class>> = bases.iter().map(|base| base.ancestry(cx).rev().collect()).collect();
    let mut in_tails = HashMap::<u64, usize>::default();
    if let Some(repeated) = bases.iter().find(|base| in_tails.insert(base.bits(), 0).is_some()) {
        return Err(cx.type_error(format!("duplicate base class {}", repeated.name(cx))));
    }
    lists.push(bases.iter().rev().map(|base| base.pin(cx)).collect());
    lists
        .iter()
        .flat_map(|list| list.iter().rev().skip(1))
        .for_each(|class| *in_tails.entry(class.bits()).or_default() += 1);
    let mut order = Vec::new();
    while !lists.is_empty() {
        cx.check_time()?;
        let heads = || lists.iter().filter_map(|list| list.last().copied());
        let Some(next) = heads().find(|head| in_tails.get(&head.bits()).is_none_or(|&count| count == 0)) else {
            let mut seen = foldhash::HashSet::default();
            let names: Vec<_> =
                heads().filter(|head| seen.insert(head.bits())).map(|head| head.name(cx).to_string()).collect();
            let problem = "Cannot create a consistent method resolution order (MRO) for bases";
            return Err(cx.type_error(format!("{problem} {}", names.join(", "))));
        };
        order.push(next);
        lists.retain_mut(|list| {
            if list.pop_if(|head| head.is(*next)).is_some() {
                list.last().inspect(|head| *in_tails.entry(head.bits()).or_default() -= 1);
            }
            !list.is_empty()
        });
    }
    Ok(order)
}

impl<'v> Context<'v> {
    /// Builds the members of a built-in class. Of two with one name, the first stands. Its
    /// documentation is its constructor's.
    pub(super) fn install_members(&self, class: Class) -> Dict<'v> {
        let definition = class.native_base(self);
        let tables = if definition.is_core { (self.language.members)(definition) } else { definition.members };
        let natives = || tables.iter().copied().flatten();
        let mut table = Table::default();
        table.rebuild(natives().count() + definition.fields.len() + 1);
        let mut add = |name: Name, member: Value| {
            if table.find_str(name.as_str()).is_none() {
                table.push(name.as_str().hash(), *name, member);
            }
        };
        for native in natives().filter(|native| native.role != Role::Setter) {
            let (name, mut member) = (self.name(native.signature.name), *Native::new(self, native, *class));
            if native.role == Role::Getter {
                let setter = natives().find(|other| other.role == Role::Setter && name.text() == other.signature.name);
                let setter = setter.map_or(Value::NONE, |setter| *Native::new(self, setter, *class));
                member = *Accessor::create(self, &[*name, *class, member, setter]);
            } else if native.intrinsic == Some(Intrinsic::Absent) {
                member = Value::NONE;
            }
            add(name, member);
        }
        for (index, field) in
            definition.fields.iter().enumerate().filter(|(_, field)| field.exposure != Exposure::Hidden)
        {
            let (name, index) = (self.name(field.name), self.int((definition.first_field() + index) as u64));
            add(name, *Slot::create(self, &[*name, *class, *index, Value::bool(field.exposure == Exposure::Writable)]));
        }
        let doc_of = |name| natives().find(|native| native.signature.name == name && !native.doc.is_empty());
        let constructor = doc_of("__new__").or_else(|| doc_of("__init__"));
        add(self.name("__doc__"), constructor.map(|native| native.doc).into_value(self));
        Dict::from_table(self, table)
    }
}
