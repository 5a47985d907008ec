//! What a file defines, gathered before any of it is compiled.

use foldhash::{HashMap, HashSet};

use crate::lang::kiwi::syntax::tree::{Function, Kind, Node, Struct, Update, descend};

/// How many bases are searched for a method. Any beyond that are searched as the program runs.
const MAX_ANCESTORS: usize = 32;

pub(super) type Names<'t> = HashSet<&'t str>;

/// How a statement binds a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Binding {
    /// `x = …`, which prefers any variable that exists.
    Assigned,
    /// `x, y = …`, which prefers only a variable of an enclosing function.
    Unpacked,
    /// `var x`, which always makes a variable.
    Declared,
    /// The variable of a loop, a `catch` or an `as`. It too is always new.
    Temporary,
    Function,
    Constant,
}

/// The names that one node binds, leaving out those that its children do.
pub(super) fn bindings(node: &Node) -> Vec<(&str, Binding)> {
    fn all<'t>(names: impl IntoIterator<Item = &'t String>, binding: Binding) -> Vec<(&'t str, Binding)> {
        names.into_iter().filter(|name| !name.contains("::")).map(|name| (name.as_str(), binding)).collect()
    }
    match &node.kind {
        Kind::Assign(Update::Replace, pair) if let Kind::Name(name) = &pair[0].kind => all([name], Binding::Assigned),
        Kind::Unpack(names, _) => all(names, Binding::Unpacked),
        Kind::Var(variables) => all(variables.iter().map(|variable| &variable.name), Binding::Declared),
        Kind::For(names, ..) => all(names, Binding::Temporary),
        Kind::Repeat(alias, ..) => all(alias, Binding::Temporary),
        Kind::Case(case) => all(&case.alias, Binding::Temporary),
        Kind::Try(attempt) => all(attempt.catch.iter().flat_map(|(names, _)| names), Binding::Temporary),
        Kind::Function(function) => all([&function.name], Binding::Function),
        Kind::Const(name, _) => all([name], Binding::Constant),
        _ => Vec::new(),
    }
}

/// Visits the bindings of the code that runs in one call.
pub(super) fn each_binding<'t>(nodes: impl IntoIterator<Item = &'t Node>, mut visit: impl FnMut(&'t str, Binding)) {
    descend(nodes, |node| {
        bindings(node).into_iter().for_each(|(name, binding)| visit(name, binding));
        node.kind.operands()
    });
}

#[derive(Default)]
pub(super) struct Outline<'t> {
    /// The globals that `x = …` in a function assigns, where it would otherwise make a local.
    pub shared: Names<'t>,
    /// Every global that the file binds.
    pub globals: Names<'t>,
    pub functions: Names<'t>,
    pub structs: HashMap<&'t str, &'t Struct>,
    /// Each method, by its struct and its name. Two structs may have one name.
    methods: HashMap<(*const Struct, &'t str), &'t Function>,
    /// The methods that each struct's descendants have.
    methods_below: HashSet<(*const Struct, &'t str)>,
    pub method_names: Names<'t>,
    pub constants: Names<'t>,
    /// Whether it has an `eval`, an `include` or the like, which may define more.
    pub loads_code: bool,
}

impl<'t> Outline<'t> {
    pub fn of(program: &'t [Node]) -> Self {
        let mut outline = Self::default();
        each_binding(program, |name, binding| {
            outline.globals.insert(name);
            outline.functions.extend((binding == Binding::Function).then_some(name));
        });
        // What the top level assigns only within these three is not shared.
        descend(program, |node| {
            let variables = bindings(node).into_iter().filter(|&(_, binding)| binding != Binding::Function);
            outline.shared.extend(variables.map(|(name, _)| name));
            if matches!(node.kind, Kind::Try(_) | Kind::Case(_) | Kind::Do(_)) {
                Vec::new()
            } else {
                node.kind.operands()
            }
        });
        descend(program, |node| {
            outline.note_definition(node);
            node.kind.children()
        });
        let mut below = HashSet::default();
        for &definition in outline.structs.values() {
            for base in outline.lineage(definition).skip(1) {
                below.extend(definition.methods.iter().map(|method| (std::ptr::from_ref(base), method.name.as_str())));
            }
        }
        Self { methods_below: below, ..outline }
    }

    /// These are global wherever they stand.
    fn note_definition(&mut self, node: &'t Node) {
        match &node.kind {
            Kind::Struct(definition) => {
                self.globals.insert(&definition.name);
                self.structs.insert(&definition.name, definition);
                for method in &definition.methods {
                    self.methods.insert((&raw const **definition, &method.name), method);
                    self.method_names.insert(&method.name);
                }
            }
            Kind::Enum(name, _) => _ = self.globals.insert(name),
            Kind::Const(name, _) => {
                self.globals.insert(name);
                self.shared.insert(name);
                self.constants.insert(name);
            }
            Kind::Command("eval" | "include" | "import" | "export", _) => self.loads_code = true,
            _ => {}
        }
    }

    fn lineage(&self, owner: &'t Struct) -> impl Iterator<Item = &'t Struct> {
        std::iter::successors(Some(owner), |owner| self.structs.get(owner.base.as_deref()?).copied())
            .take(MAX_ANCESTORS)
    }

    /// A method that a struct has, as far as this file shows.
    pub fn method(&self, owner: &'t Struct, name: &'t str) -> Option<&'t Function> {
        self.lineage(owner).find_map(|owner| self.methods.get(&(std::ptr::from_ref(owner), name)).copied())
    }

    /// Whether a struct or one of its descendants has a method.
    pub fn is_in_family(&self, owner: &'t Struct, name: &'t str) -> bool {
        self.method(owner, name).is_some() || self.methods_below.contains(&(std::ptr::from_ref(owner), name))
    }

    pub fn overloads_equality(&self) -> bool {
        self.method_names.contains("==") || self.method_names.contains("!=")
    }
}
