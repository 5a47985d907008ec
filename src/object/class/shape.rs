//! Shapes map attribute names to slots.
//!
//! Invariant: a shape fixes an object's kind and class. For an instance it also fixes the number of
//! inline slots, and the instance holds a value for each of its names. A shape never changes, and
//! its number is reused only after its class has died, which resets the sites that knew it.

use std::cell::{Cell, RefCell, UnsafeCell};

use crate::bytecode::{Instruction, Local};
use crate::object::*;

/// An instance with more attributes than this keeps them in a dict.
const MAX_NAMES: usize = 96;
/// So does one that would need a shape beyond this many for its class.
const MAX_SHAPES: usize = 512;

#[derive(Default)]
struct Layout {
    /// In the order of their slots, which follow the reserved ones.
    names: Box<[Name<'static>]>,
    /// The shapes that have one more name.
    successors: Vec<(Name<'static>, ShapeId)>,
}

#[derive(Default)]
pub(crate) struct Shapes {
    /// Apart from the layouts, because fast paths and the collector read it.
    classes: UnsafeCell<Vec<Class<'static>>>,
    layouts: RefCell<Vec<Layout>>,
    unused: RefCell<Vec<ShapeId>>,
}

impl Shapes {
    #[inline(always)]
    pub fn class(&self, shape: ShapeId) -> Class<'static> {
        // SAFETY: shapes come from `add`, which holds its borrow only while it runs.
        unsafe { *(&*self.classes.get()).get_unchecked(shape.0 as usize) }
    }

    fn add(&self, class: Class, names: Box<[Name<'static>]>) -> ShapeId {
        // SAFETY: `class` holds its borrow only while it runs.
        let (classes, mut layouts) = (unsafe { &mut *self.classes.get() }, self.layouts.borrow_mut());
        let shape = self.unused.borrow_mut().pop().unwrap_or_else(|| {
            classes.push(class.erase());
            layouts.push(Layout::default());
            ShapeId(classes.len() as u32 - 1)
        });
        (classes[shape.0 as usize], layouts[shape.0 as usize].names) = (class.erase(), names);
        shape
    }

    /// The position of a name among a shape's.
    #[inline]
    pub fn position(&self, shape: ShapeId, name: Name) -> Option<usize> {
        self.layouts.borrow()[shape.0 as usize].names.iter().position(|known| known.is(*name))
    }

    pub fn names(&self, shape: ShapeId) -> Box<[Name<'static>]> {
        self.layouts.borrow()[shape.0 as usize].names.clone()
    }
}

/// The shapes of one class.
#[derive(Default)]
pub(super) struct Family {
    all: RefCell<Vec<ShapeId>>,
    /// The shape of a new instance, and its number of inline slots.
    root: Cell<Option<(ShapeId, u16)>>,
    /// The shape of the instances that keep their attributes in a dict.
    with_dict: Cell<Option<ShapeId>>,
    /// The most attributes that an instance has had.
    most_names: Cell<usize>,
}

impl Family {
    pub fn trace(&self, cx: &Context, marker: &mut Marker) {
        let layouts = cx.classes.shapes.layouts.borrow();
        for layout in self.all.borrow().iter().map(|shape| &layouts[shape.0 as usize]) {
            marker.count(size_of::<Layout>() + size_of_val(&*layout.names));
            layout.names.last().inspect(|name| marker.mark(***name));
        }
    }

    pub fn release(&self, cx: &Context) {
        for shape in self.all.take() {
            cx.classes.shapes.layouts.borrow_mut()[shape.0 as usize] = Layout::default();
            cx.classes.shapes.unused.borrow_mut().push(shape);
        }
    }
}

impl Class<'_> {
    fn add_shape(self, cx: &Context, names: Box<[Name<'static>]>) -> ShapeId {
        let shape = cx.classes.shapes.add(self, names);
        self.body(cx).shapes.all.borrow_mut().push(shape);
        cx.heap.note_store(*self);
        shape
    }

    pub(crate) fn root_shape(self, cx: &Context) -> ShapeId {
        self.root(cx).0
    }

    /// The shape of a new instance, and its number of inline slots.
    #[inline]
    pub(crate) fn root(self, cx: &Context) -> (ShapeId, u16) {
        self.body(cx).shapes.root.get().unwrap_or_else(|| self.choose_root(cx))
    }

    #[cold]
    fn choose_root(self, cx: &Context) -> (ShapeId, u16) {
        let body = self.body(cx);
        let is_open = body.has_attributes && body.definition.is_none();
        let names = if is_open { self.expected_names(cx).max(body.shapes.most_names.get()).min(MAX_NAMES) } else { 0 };
        let root = (self.add_shape(cx, Box::default()), (body.reserved + names as u16).next_multiple_of(2));
        body.shapes.root.set(Some(root));
        root
    }

    /// A guess, from the attributes that its initializers store, and its other methods store on their first parameter.
    fn expected_names(self, cx: &Context) -> usize {
        let mut names = foldhash::HashSet::default();
        let defined = self.ancestry(cx).filter(|class| class.definition(cx).is_none());
        let members = defined.flat_map(|class| class.members(cx).entries(cx));
        for (member, function) in members.filter_map(|(name, member)| Some((name, Function::exact(member)?))) {
            let (bytecode, is_initializer) = (function.body(cx).code.bytecode(), member.is(*cx.special(Special::Init)));
            names.extend(bytecode.statements.array_windows().filter_map(|[load, store]| {
                match (load.instruction, store.instruction) {
                    (load, Instruction::SetAttr(name, _))
                        if is_initializer || load == Instruction::LoadLocal(Local(0)) =>
                    {
                        Some(&bytecode.names[name.index()])
                    }
                    _ => None,
                }
            }));
        }
        // A class with many attributes tends to be given a few more from outside.
        names.len() + names.len() / 8
    }

    /// Notes that an instance has outgrown its inline slots, so that later ones get more.
    pub(super) fn outgrown(self, cx: &mut Context, names: usize) {
        let ClassBody { shapes, definition, reserved, .. } = self.body(cx);
        if definition.is_none() && usize::from(*reserved) + names > self.root(cx).1.into() {
            shapes.most_names.set(names + names / 4);
            shapes.root.set(None);
            cx.changed(*self);
        }
    }

    pub(super) fn dict_shape(self, cx: &Context) -> ShapeId {
        let known = &self.body(cx).shapes.with_dict;
        known.get().unwrap_or_else(|| {
            let shape = self.add_shape(cx, Box::default());
            known.set(Some(shape));
            shape
        })
    }

    /// The shape that has one more name than another, and that name's position, unless a dict is better.
    pub(crate) fn successor(self, cx: &Context, shape: ShapeId, name: Name) -> Option<(ShapeId, usize)> {
        let layouts = cx.classes.shapes.layouts.borrow();
        let Layout { names, successors } = &layouts[shape.0 as usize];
        let position = names.len();
        if let Some(&(_, known)) = successors.iter().find(|(added, _)| added.is(*name)) {
            return Some((known, position));
        } else if position == MAX_NAMES || self.body(cx).shapes.all.borrow().len() >= MAX_SHAPES {
            return None;
        }
        let names = names.iter().copied().chain([name.erase()]).collect();
        drop(layouts);
        let successor = self.add_shape(cx, names);
        cx.classes.shapes.layouts.borrow_mut()[shape.0 as usize].successors.push((name.erase(), successor));
        Some((successor, position))
    }
}
