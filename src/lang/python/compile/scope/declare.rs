//! Recording what the current scope does with a name, and the rules for doing so.

use ruff_python_ast::{Expr, Identifier};
use ruff_text_size::{Ranged, TextRange};

use super::future::Futures;
use super::{Declaration, Scope, ScopeId, ScopeKind, Scopes, Symbol, Variable};
use crate::lang::python::compile::unparse::describe;
use crate::lang::python::compile::{NAMESPACE, SyntaxError};

/// How deep scopes may nest. Qualified names and name lookups grow with the depth.
const MAX_NESTING: usize = 500;

/// Where in its scope the walk is.
#[derive(Clone, Copy, Default)]
pub(super) struct Position<'a> {
    /// Inside a statement that may skip or repeat its body.
    pub conditional: bool,
    /// Inside the iterable of a comprehension.
    pub in_iterable: bool,
    /// The comprehension that opened the scope.
    pub comprehension: Option<&'a Expr>,
    nesting: usize,
}

pub(super) struct Collector<'a> {
    pub scopes: Scopes<'a>,
    pub current: ScopeId,
    pub position: Position<'a>,
    pub futures: Futures,
    /// The first error. Once there is one, the walk goes no deeper.
    pub error: Option<SyntaxError>,
}

impl<'a> Collector<'a> {
    pub fn new(module: TextRange, futures: Futures) -> Self {
        let scopes = Scopes { annotations_are_text: futures.annotations, ..Scopes::default() };
        let mut collector =
            Self { scopes, current: Scopes::MODULE, position: Position::default(), futures, error: None };
        collector.find_or_add_scope(module, ScopeKind::Module);
        collector
    }

    pub fn fail(&mut self, at: impl Ranged, message: impl Into<String>) {
        self.error.get_or_insert_with(|| SyntaxError::new(at, message));
    }

    pub fn scope(&mut self) -> &mut Scope<'a> {
        &mut self.scopes[self.current]
    }

    fn find_or_add_scope(&mut self, node: TextRange, kind: ScopeKind) -> ScopeId {
        let Scopes { scopes, by_node, .. } = &mut self.scopes;
        *by_node.entry((node, kind)).or_insert_with(|| {
            let (id, parent) = (ScopeId(scopes.len()), scopes.get(self.current.0));
            scopes.push(Scope {
                kind,
                parent: parent.map(|_| self.current),
                frame: parent.filter(|_| kind == ScopeKind::Comprehension).map_or(id, |parent| parent.frame),
                class_name: parent.and_then(|parent| parent.class_name),
                symbols: Vec::new(),
                indices: Default::default(),
                parameters: 0,
                free: Default::default(),
                annotated: Vec::new(),
                static_attributes: Vec::new(),
                is_async: false,
                yields: false,
                exposes_locals: false,
            });
            id
        })
    }

    /// Walks `body` inside the scope of this kind that a node opens.
    pub fn within(&mut self, node: impl Ranged, kind: ScopeKind, body: impl FnOnce(&mut Self)) {
        let (outer, position) = (self.current, self.position);
        if position.nesting == MAX_NESTING {
            return self.fail(node, "too many nested scopes");
        }
        self.current = self.find_or_add_scope(node.range(), kind);
        self.position =
            Position { nesting: position.nesting + 1, in_iterable: position.in_iterable, ..Position::default() };
        body(self);
        if kind.sees_class() && self.scopes.visible_class(self.current).is_some() {
            self.read(NAMESPACE);
        }
        (self.current, self.position) = (outer, position);
    }

    pub fn symbol(&mut self, name: &'a str) -> &mut Symbol<'a> {
        self.symbol_in(self.current, name)
    }

    fn symbol_in(&mut self, scope: ScopeId, name: &'a str) -> &mut Symbol<'a> {
        let index = self.scopes[scope].intern(name);
        &mut self.scopes[Variable { scope, index }]
    }

    pub fn read(&mut self, name: &'a str) {
        self.symbol(name).used = true;
        let frame = self.scope().frame;
        match name {
            "super" if self.scopes[frame].kind != ScopeKind::Class => self.read("__class__"),
            "locals" | "vars" | "dir" | "eval" | "exec" => self.scopes[frame].exposes_locals = true,
            _ => {}
        }
    }

    pub fn bind(&mut self, name: &'a str, at: impl Ranged) {
        self.check_assignable(name, at);
        self.scopes.rebinds_super |= name == "super";
        self.symbol(name).bound = true;
    }

    pub fn bind_identifier(&mut self, name: &'a Identifier) {
        self.bind(name.as_str(), name);
    }

    pub fn check_assignable(&mut self, name: &str, at: impl Ranged) {
        if name == "__debug__" {
            self.fail(at, "cannot assign to __debug__");
        }
    }

    /// Adds a parameter. They come before the scope's other symbols.
    pub fn bind_parameter(&mut self, name: &'a str, at: impl Ranged) {
        if self.symbol(name).bound {
            return self.fail(at, format!("duplicate argument '{name}' in function definition"));
        }
        self.bind(name, at);
        self.scope().parameters += 1;
    }

    /// Adds a comprehension's loop variable.
    pub fn bind_loop_variable(&mut self, name: &'a str, at: impl Ranged) {
        if self.symbol(name).declared.is_some() {
            return self
                .fail(at, format!("comprehension inner loop cannot rebind assignment expression target '{name}'"));
        }
        self.bind(name, at);
    }

    /// Binds the target of `:=`, which belongs to the scope around any comprehensions.
    pub fn bind_walrus(&mut self, name: &'a str, at: TextRange) {
        if self.position.in_iterable {
            return self.fail(at, "assignment expression cannot be used in a comprehension iterable expression");
        }
        let inner = self.current;
        while self.scope().kind.is_comprehension() {
            if self.symbol(name).bound {
                self.fail(at, format!("assignment expression cannot rebind comprehension iteration variable '{name}'"));
            }
            self.current = self.scope().parent.unwrap_or(Scopes::MODULE);
        }
        self.bind(name, at);
        let is_global = matches!(self.symbol(name).declared, Some((Declaration::Global, _)));
        let owner = self.scope().kind;
        if std::mem::replace(&mut self.current, inner) == inner {
            return;
        }
        let declaration = match owner {
            ScopeKind::Function if !is_global => Declaration::Nonlocal,
            ScopeKind::Function | ScopeKind::Module => Declaration::Global,
            ScopeKind::Class => {
                return self.fail(at, "assignment expression within a comprehension cannot be used in a class body");
            }
            _ => {
                return self
                    .fail(at, "assignment expression within a comprehension cannot be used in a type expression");
            }
        };
        self.symbol(name).declared = Some((declaration, at));
    }

    pub fn declare(&mut self, name: &'a str, declaration: Declaration, at: TextRange) {
        let is_parameter = self.scope().intern(name) < self.scope().parameters;
        let symbol = self.symbol(name);
        let word = declaration.keyword();
        let message = match symbol.declared {
            _ if is_parameter => format!("name '{name}' is parameter and {word}"),
            _ if symbol.used => format!("name '{name}' is used prior to {word} declaration"),
            _ if symbol.annotated => format!("annotated name '{name}' can't be {word}"),
            _ if symbol.bound => format!("name '{name}' is assigned to before {word} declaration"),
            Some((earlier, _)) if earlier != declaration => format!("name '{name}' is nonlocal and global"),
            _ => return symbol.declared = Some((declaration, at)),
        };
        self.fail(at, message);
    }

    /// Refuses `yield`, `await` and `:=` where only a type belongs.
    pub fn check_not_in_type(&mut self, expr: &Expr) {
        let place = match self.scope().kind {
            ScopeKind::Annotations => "an annotation",
            ScopeKind::TypeParameters => "the definition of a generic",
            ScopeKind::LazyType => "a type alias or a type parameter",
            _ => return,
        };
        self.fail(expr, format!("{} cannot be used within {place}", describe(expr)));
    }

    pub fn note_yield(&mut self, expr: &Expr) {
        self.check_not_in_type(expr);
        let keyword = if expr.is_yield_expr() { "yield" } else { "yield from" };
        if let Some(comprehension) = self.position.comprehension {
            self.fail(expr, format!("'yield' inside {}", describe(comprehension)));
        } else if self.scope().kind != ScopeKind::Function {
            self.fail(expr, format!("'{keyword}' outside function"));
        } else if self.scope().is_async && expr.is_yield_from_expr() {
            self.fail(expr, "'yield from' inside async function");
        }
        self.scope().yields = true;
    }

    /// Notes that the current frame suspends for `construct`, which makes a generator expression asynchronous.
    pub fn note_await(&mut self, construct: &str, at: impl Ranged) {
        let frame = self.scope().frame;
        let frame = &mut self.scopes[frame];
        frame.is_async |= frame.kind == ScopeKind::Generator;
        if frame.is_async {
            return;
        }
        let place =
            if frame.kind != ScopeKind::Function && construct == "await" { "function" } else { "async function" };
        match self.position.comprehension {
            Some(comprehension) => {
                self.fail(comprehension, "asynchronous comprehension outside of an asynchronous function")
            }
            None => self.fail(at, format!("'{construct}' outside {place}")),
        }
    }
}

impl Declaration {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Global => "global",
            Self::Nonlocal => "nonlocal",
        }
    }
}
