//! Namespaces: what `(globals)` and `(locals)` give, and what `evaluate` compiles in.
//!
//! A module's variables are its globals. Those of its names that `bind!` has given a ref are in a
//! dict among them, and code that is compiled afterwards goes through that ref.

use heddle::*;

use super::support::caller_code;
use super::{builtins, compile, library};
use crate::lang::python::text::{repr, to_str};

const BINDINGS: &str = "__bindings__";
/// The refs that have been taken to a module's variables, so that each has only one.
const REFS: &str = "__refs__";

static NAMESPACE: ClassDef =
    ClassDef::new("Namespace").fields(Namespace::FIELDS).members(&[NamespaceMembers::ALL]).sealed();
static MODULE_NAMESPACE: ClassDef = ClassDef::new("ModuleNamespace").module("koskari.lib").extends(&NAMESPACE).sealed();

#[record(NAMESPACE)]
pub struct Namespace<'v> {
    globals: Dict<'v>,
    /// Refs to the variables that a local scope sees, innermost first. A module's has none.
    variables: Option<Dict<'v>>,
    /// How many of those are the scope's own.
    own: Option<usize>,
}

impl<'v> Namespace<'v> {
    pub fn of_module(cx: &Context<'v>, globals: Dict) -> Self {
        Self::create_as(cx, cx.class(&MODULE_NAMESPACE), &[*globals]).expect("a module's namespace is a namespace")
    }

    /// The refs that the module's names have been bound to.
    pub fn bindings<'w>(self, cx: &Context<'w>) -> Option<Dict<'w>> {
        self.globals(cx).get_str(cx, BINDINGS).and_then(Dict::exact)
    }

    fn of_caller(cx: &Context<'v>) -> Result<Self> {
        caller_code(cx).map(|code| Self::of_module(cx, code.globals()))
    }

    /// What a name stands for here.
    fn reference(self, cx: &Context<'v>, name: Name) -> Result<Reference<'v>> {
        match [self.variables(cx), self.bindings(cx)].into_iter().flatten().find_map(|refs| refs.get_name(cx, name)) {
            Some(reference) => Reference::require(cx, reference),
            None => Ok(Reference::to_global(cx, name, self.globals(cx), None)),
        }
    }

    fn bind(self, cx: &mut Context<'v>, name: Name, reference: Reference) {
        let (globals, refs) = (self.globals(cx), self.variables(cx).or_else(|| self.bindings(cx)));
        refs.unwrap_or_else(|| {
            let bindings = Dict::new(cx);
            globals.set_str(cx, BINDINGS, bindings);
            if globals.get_str(cx, "__getattr__").is_none() {
                globals.set_str(cx, "__getattr__", Native::new(cx, &Exported::ALL[0], Value::NONE).bind(cx, *self));
            }
            bindings
        })
        .set_name(cx, name, *reference);
    }

    fn value(self, cx: &mut Context<'v>, name: Name) -> Result<Option<Value<'v>>> {
        let reference = self.reference(cx, name)?;
        let value = reference.start_get(cx).and_then(|step| cx.finish(step));
        // A class body's variables are the items of a dict.
        cx.tolerate(
            value,
            if cx.is_a(*reference, &ITEM_REFERENCE) { &classes::KEY_ERROR } else { &classes::NAME_ERROR },
        )
    }

    /// The scope's own names, with or without a value.
    fn names(self, cx: &Context<'v>) -> Vec<Name<'v>> {
        let keys = |dict: Dict| {
            dict.entries(cx).filter_map(|(name, _)| Str::of(name)).map(|name| cx.intern(name)).collect::<Vec<_>>()
        };
        if let (Some(variables), Some(own)) = (self.variables(cx), self.own(cx)) {
            return keys(variables).into_iter().take(own).collect();
        }
        let globals = self.globals(cx);
        let bound = self.bindings(cx).into_iter().flat_map(keys).filter(|&name| globals.get_name(cx, name).is_none());
        keys(globals).into_iter().filter(|name| name.text() != BINDINGS && name.text() != REFS).chain(bound).collect()
    }

    fn has(self, cx: &Context<'v>, name: Name) -> bool {
        self.variables(cx).is_none() || self.names(cx).iter().any(|own| own.is(*name))
    }

    /// A dict of the scope's own names that have a value.
    fn snapshot(self, cx: &mut Context<'v>) -> Result<Dict<'v>> {
        let entries = Dict::new(cx);
        for name in self.names(cx) {
            cx.poll()?;
            self.value(cx, name)?.inspect(|&value| entries.set_name(cx, name, value));
        }
        Ok(entries)
    }

    fn listed(self, cx: &mut Context<'v>, view: &str) -> Result<List<'v>> {
        let view = self.snapshot(cx).and_then(|entries| cx.call_method(*entries, view, &[]))?;
        cx.list_of(view)
    }
}

/// A name as a string or a symbol.
struct Spelled<'v>(Name<'v>);

impl<'v> FromValue<'v> for Spelled<'v> {
    fn expected() -> &'static str {
        "str"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        to_str(cx, value).map(|name| Some(Self(cx.intern(name))))
    }
}

#[natives]
impl NamespaceMembers {
    fn __getitem__<'v>(cx: &mut Context<'v>, this: Namespace<'v>, name: Spelled<'v>) -> Result<Value<'v>> {
        let found = if this.has(cx, name.0) { this.value(cx, name.0)? } else { None };
        found.ok_or_else(|| cx.key_error(*name.0))
    }

    fn __setitem__<'v>(
        cx: &mut Context<'v>,
        this: Namespace<'v>,
        name: Spelled<'v>,
        value: Value<'v>,
    ) -> Result<Step<'v>> {
        if this.variables(cx).is_some_and(|variables| variables.get_name(cx, name.0).is_none()) {
            this.bind(cx, name.0, Reference::to_cell(cx, name.0, Cell::new(cx, None)));
        }
        Self::store(cx, this, name, value)
    }

    fn __delitem__<'v>(cx: &mut Context<'v>, this: Namespace<'v>, name: Spelled<'v>) -> Result<Step<'v>> {
        Self::__getitem__(cx, this, Spelled(name.0))?;
        this.reference(cx, name.0)?.start_set(cx, None)
    }

    fn __contains__<'v>(cx: &mut Context<'v>, this: Namespace<'v>, name: Spelled<'v>) -> Result<bool> {
        Ok(this.has(cx, name.0) && this.value(cx, name.0)?.is_some())
    }

    fn __iter__<'v>(cx: &mut Context<'v>, this: Namespace<'v>) -> Result<Step<'v>> {
        this.snapshot(cx).and_then(|entries| cx.start_iter(*entries))
    }

    fn __len__<'v>(cx: &mut Context<'v>, this: Namespace<'v>) -> Result<usize> {
        this.snapshot(cx).map(|entries| entries.len(cx))
    }

    /// Returns a name's value, or the default if it has none.
    fn get<'v>(
        cx: &mut Context<'v>,
        this: Namespace<'v>,
        name: Spelled<'v>,
        default: Option<Value<'v>>,
    ) -> Result<Option<Value<'v>>> {
        Ok(if this.has(cx, name.0) { this.value(cx, name.0)? } else { None }.or(default))
    }

    /// Returns a list of its own names that have a value.
    fn keys<'v>(cx: &mut Context<'v>, this: Namespace<'v>) -> Result<List<'v>> {
        this.listed(cx, "keys")
    }

    /// Returns a list of their values.
    fn values<'v>(cx: &mut Context<'v>, this: Namespace<'v>) -> Result<List<'v>> {
        this.listed(cx, "values")
    }

    /// Returns a list of those names, each in a tuple with its value.
    fn items<'v>(cx: &mut Context<'v>, this: Namespace<'v>) -> Result<List<'v>> {
        this.listed(cx, "items")
    }

    /// Returns the ref that a name stands for, here or further out.
    #[name("ref")]
    fn reference<'v>(cx: &Context<'v>, this: Namespace<'v>, name: Spelled<'v>) -> Result<Reference<'v>> {
        this.reference(cx, name.0)
    }

    /// Returns the value of that ref.
    fn deref<'v>(cx: &mut Context<'v>, this: Namespace<'v>, name: Spelled<'v>) -> Result<Step<'v>> {
        this.reference(cx, name.0)?.start_get(cx)
    }

    /// Puts a value in that ref.
    fn store<'v>(cx: &mut Context<'v>, this: Namespace<'v>, name: Spelled<'v>, value: Value<'v>) -> Result<Step<'v>> {
        this.reference(cx, name.0)?.start_set(cx, Some(value))
    }

    /// Empties that ref.
    fn clear<'v>(cx: &mut Context<'v>, this: Namespace<'v>, name: Spelled<'v>) -> Result<Step<'v>> {
        this.reference(cx, name.0)?.start_set(cx, None)
    }

    /// Returns the value that a name has in code here, where it may be a builtin, or else the default.
    fn resolve<'v>(
        cx: &mut Context<'v>,
        this: Namespace<'v>,
        name: Spelled<'v>,
        default: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        let (spelling, builtins) = (name.0.to_string(), builtins(cx));
        library::provide(cx, builtins, &spelling)?;
        let found = this.value(cx, name.0)?.or_else(|| builtins.get_name(cx, name.0)).or(default);
        found.ok_or_else(|| compile::empty_variable(cx, &spelling))
    }

    /// Returns whether a name is one of its own.
    fn bound<'v>(cx: &Context<'v>, this: Namespace<'v>, name: Spelled<'v>) -> bool {
        this.names(cx).iter().any(|own| own.is(*name.0))
    }

    /// A new dict of its own names and their refs.
    #[getter]
    fn refs<'v>(cx: &mut Context<'v>, this: Namespace<'v>) -> Result<Dict<'v>> {
        let refs = Dict::new(cx);
        for name in this.names(cx) {
            this.reference(cx, name).map(|reference| refs.set_name(cx, name, *reference))?;
        }
        Ok(refs)
    }

    /// Makes a name stand for a ref, in code that is compiled in this namespace from now on.
    fn bind<'v>(cx: &mut Context<'v>, this: Namespace<'v>, name: Spelled<'v>, reference: Reference<'v>) {
        this.bind(cx, name.0, reference);
    }
}

/// A module's `__getattr__`, by which other modules see its bound names.
#[natives]
impl Exported {
    fn __getattr__<'v>(cx: &mut Context<'v>, namespace: Namespace<'v>, name: Name<'v>) -> Result<Value<'v>> {
        namespace
            .value(cx, name)?
            .ok_or_else(|| cx.error(&classes::ATTRIBUTE_ERROR, format!("module has no attribute '{name}'")))
    }
}

#[natives]
impl Functions {
    /// Compiles a form in a namespace, and returns a function of no arguments that evaluates it.
    fn compile<'v>(cx: &mut Context<'v>, form: Value<'v>, namespace: Namespace<'v>) -> Result<Function<'v>> {
        compile::at_run_time(cx, form, namespace)
    }

    /// Evaluates a form in a namespace.
    fn evaluate<'v>(cx: &mut Context<'v>, form: Value<'v>, namespace: Namespace<'v>) -> Result<Step<'v>> {
        compile::at_run_time(cx, form, namespace)
            .and_then(|function| cx.start_resumable_call(*function, Args::new(&[])))
    }

    /// Returns what the macro at a form's head makes of it, or the form if there is no macro there.
    #[name("macroexpand-1")]
    fn macroexpand_once<'v>(cx: &mut Context<'v>, form: Value<'v>, namespace: Namespace<'v>) -> Result<Value<'v>> {
        compile::expand_at_most(cx, form, namespace, false)
    }

    /// Expands a form until there is no macro at its head.
    fn macroexpand<'v>(cx: &mut Context<'v>, form: Value<'v>, namespace: Namespace<'v>) -> Result<Value<'v>> {
        compile::expand_at_most(cx, form, namespace, true)
    }
}

#[natives]
impl Helpers {
    /// The caller's module, or a scope in it with some refs, of which the first so many are its own.
    fn namespace<'v>(cx: &Context<'v>, scope: Option<Tuple<'v>>) -> Result<Namespace<'v>> {
        let module = Namespace::of_caller(cx)?;
        Ok(scope.map_or(module, |scope| Namespace::create(cx, &[&[*module.globals(cx)], scope.items()].concat())))
    }

    /// Checks the argument of a formal `&NAME`.
    fn require_ref<'v>(cx: &mut Context<'v>, argument: Value<'v>, function: Str<'v>, formal: Str<'v>) -> Result<()> {
        if Reference::of(cx, argument).is_some() {
            return Ok(());
        }
        let given = repr(cx, argument)?;
        Err(cx.type_error(format!("{function}() by-ref formal {formal} requires a Ref, not {given}")))
    }

    /// The ref to a variable of the caller's module.
    fn global_ref<'v>(cx: &mut Context<'v>, name: Name<'v>) -> Result<Value<'v>> {
        let code = caller_code(cx)?;
        let (globals, builtins) = (code.globals(), code.builtins());
        let refs = globals.get_str(cx, REFS).and_then(Dict::exact).unwrap_or_else(|| {
            let refs = Dict::new(cx);
            globals.set_str(cx, REFS, refs);
            refs
        });
        Ok(refs.get_name(cx, name).unwrap_or_else(|| {
            let made = *Reference::to_global(cx, name, globals, Some(builtins));
            refs.set_name(cx, name, made);
            made
        }))
    }

    /// What a name of the caller's module stands for.
    fn global_binding<'v>(cx: &Context<'v>, name: Name<'v>) -> Result<Reference<'v>> {
        Namespace::of_caller(cx)?.reference(cx, name)
    }

    fn bind_global<'v>(cx: &mut Context<'v>, reference: Reference<'v>, name: Name<'v>) -> Result<Reference<'v>> {
        Namespace::of_caller(cx).map(|module| module.bind(cx, name, reference)).map(|()| reference)
    }

    /// A ref to a variable of its own.
    fn new_variable<'v>(cx: &Context<'v>, name: Name<'v>, value: Option<Value<'v>>) -> Reference<'v> {
        Reference::to_cell(cx, name, Cell::new(cx, value))
    }
}
