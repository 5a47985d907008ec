//! `__import__`, and the helpers behind `import` statements.

use heddle::*;

use super::diagnose::refuse_name;
use super::{import_module, modules};
use crate::lang::python::errors::{IMPORT_ERROR, ImportError, MODULE_NOT_FOUND_ERROR};
use crate::lang::python::objects::MODULE;
use crate::lang::python::system::evaluate::caller_code;
use crate::lang::python::text::to_str;

const IMPORT: &str = "__import__";

fn import_error(cx: &mut Context, message: &str) -> Thrown {
    ImportError::new(cx, &IMPORT_ERROR, message.to_owned(), Value::NONE).raise(cx)
}

/// An attribute that is a string.
fn text_attribute(cx: &mut Context, object: Value, name: &str) -> Result<Option<String>> {
    Ok(cx.find_attr(object, cx.name(name))?.and_then(Str::of).map(|text| text.to_string()))
}

/// The package that relative imports start from, in the module with these globals.
fn package_of(cx: &mut Context, globals: Option<Value>) -> Result<String> {
    let unnamed = |cx: &Context| cx.error(&classes::KEY_ERROR, "'__name__' not in globals");
    let globals =
        Dict::of(globals.ok_or_else(|| unnamed(cx))?).ok_or_else(|| cx.type_error("globals must be a dict"))?;
    let string = |cx: &Context, value, role: &str| {
        Str::of(value).map(|text| text.to_string()).ok_or_else(|| cx.type_error(format!("{role} must be a string")))
    };
    if let Some(package) = globals.get_str(cx, "__package__").and_then(Value::some) {
        return string(cx, package, "package");
    } else if let Some(spec) = globals.get_str(cx, "__spec__").and_then(Value::some) {
        let parent = cx.get_attr(spec, cx.name("parent"))?;
        return string(cx, parent, "__spec__.parent");
    }
    let mut name = string(cx, globals.get_str(cx, "__name__").ok_or_else(|| unnamed(cx))?, "__name__")?;
    if globals.get_str(cx, "__path__").is_none() {
        name.truncate(name.rfind('.').unwrap_or(0));
    }
    Ok(name)
}

fn absolute_name(cx: &mut Context, name: &str, globals: Option<Value>, level: usize) -> Result<String> {
    let package = package_of(cx, globals)?;
    if package.is_empty() {
        return Err(import_error(cx, "attempted relative import with no known parent package"));
    }
    match package.rsplitn(level, '.').nth(level - 1) {
        Some(base) if name.is_empty() => Ok(base.to_owned()),
        Some(base) => Ok(format!("{base}.{name}")),
        None => Err(import_error(cx, "attempted relative import beyond top-level package")),
    }
}

/// Imports those of some names that a package has no attribute for, if they are its submodules.
fn import_submodules(cx: &mut Context, package: Value, names: Value, is_all: bool) -> Result<()> {
    cx.for_each(names, |cx, name| {
        let Some(name) = Str::of(name).map(|name| cx.intern(name)) else {
            let list = match is_all {
                true => format!("{}.__all__", text_attribute(cx, package, "__name__")?.unwrap_or_default()),
                false => "``from list''".to_owned(),
            };
            return Err(cx.type_error(format!("Item in {list} must be str, not {}", cx.type_name(name))));
        };
        if name.text() == "*" {
            let all = if is_all { None } else { cx.find_attr(package, cx.name("__all__"))? };
            return all.map_or(Ok(()), |all| import_submodules(cx, package, all, true));
        } else if cx.find_attr(package, name)?.is_some() {
            return Ok(());
        }
        let wanted = format!("{}.{name}", text_attribute(cx, package, "__name__")?.unwrap_or_default());
        let Err(thrown) = import_module(cx, &wanted) else { return Ok(()) };
        let error = cx.catch(thrown, &MODULE_NOT_FOUND_ERROR)?;
        let is_absent = Str::of(ImportError::from_slot(*error).name(cx)).is_some_and(|name| name.text() == &*wanted);
        if is_absent && modules(cx).get_str(cx, &wanted).is_none() { Ok(()) } else { Err(cx.reraise(error)) }
    })
}

fn import<'v>(cx: &mut Context<'v>, name: Str, globals: Option<Value>, names: Value, level: i64) -> Result<Value<'v>> {
    let level = usize::try_from(level).map_err(|_| cx.value_error("level must be >= 0"))?;
    let name = name.text().to_string_lossy();
    let absolute = if level == 0 { name.clone() } else { absolute_name(cx, &name, globals, level)?.into() };
    let module = import_module(cx, &absolute)?;
    if cx.is_true(names)? {
        if is_package(cx, module)? {
            import_submodules(cx, module, names, false)?;
        }
        return Ok(module);
    }
    // `import a.b` binds `a`.
    match name.find('.') {
        Some(dot) => import_module(cx, &absolute[..absolute.len() - (name.len() - dot)]),
        None => Ok(module),
    }
}

/// Most modules have no `__path__`, and a plain one can tell so without raising an exception.
fn is_package(cx: &mut Context, module: Value) -> Result<bool> {
    let name = cx.name("__path__");
    let plain = Instance::exact(module).filter(|_| cx.class_of(module).definition(cx) == Some(&MODULE));
    match plain.filter(|module| module.get(cx, cx.special(Special::GetAttr)).is_none()) {
        Some(module) => Ok(module.get(cx, name).is_some()),
        None => Ok(cx.find_attr(module, name)?.is_some()),
    }
}

#[natives]
impl Functions {
    /// Imports a module, as an import statement does.
    fn __import__<'v>(
        cx: &mut Context<'v>,
        #[named] name: Value<'v>,
        #[named] globals: Option<Value<'v>>,
        #[named] _locals: Option<Value<'v>>,
        #[named] fromlist: Option<Value<'v>>,
        #[named] level: Option<i64>,
    ) -> Result<Value<'v>> {
        let name = Str::of(name).ok_or_else(|| cx.type_error("module name must be a string"))?;
        import(cx, name, globals, fromlist.unwrap_or(Value::NONE), level.unwrap_or(0))
    }
}

#[natives]
impl Helpers {
    fn import_name<'v>(cx: &mut Context<'v>, name: Str<'v>, names: Value<'v>, level: i64) -> Result<Step<'v>> {
        let Some(caller) = caller_code(cx) else { return import(cx, name, None, names, level).map(Step::done) };
        let hook = caller.builtins().get_str(cx, IMPORT).ok_or_else(|| import_error(cx, "__import__ not found"))?;
        let globals = *caller.globals();
        if Native::exact(hook).is_some_and(|native| native.definition().signature.name == IMPORT) {
            return import(cx, name, Some(globals), names, level).map(Step::done);
        }
        let locals = if caller.bytecode().name == "<module>" { globals } else { Value::NONE };
        cx.start_call(hook, Args::new(&[*name, globals, locals, names, *cx.int(level)]))
    }

    fn import_from<'v>(cx: &mut Context<'v>, module: Value<'v>, name: Name<'v>) -> Result<Value<'v>> {
        if let Some(value) = cx.find_attr(module, name)? {
            return Ok(value);
        }
        // In a circular import, a submodule is in `sys.modules` before its package has it.
        let package = text_attribute(cx, module, "__name__")?;
        let submodule = package.and_then(|package| modules(cx).get_str(cx, format!("{package}.{name}")));
        submodule.ok_or_else(|| refuse_name(cx, module, name))
    }

    fn import_star<'v>(cx: &mut Context<'v>, module: Value<'v>, namespace: OrNone<Value<'v>>) -> Result<()> {
        let Some(namespace) = namespace.0.or_else(|| caller_code(cx).map(|code| *code.globals())) else {
            return Ok(());
        };
        let all = cx.find_attr(module, cx.name("__all__"))?;
        let Some(names) = all.map_or_else(|| cx.find_attr(module, cx.name("__dict__")), |all| Ok(Some(all)))? else {
            return Err(import_error(cx, "from-import-* object has no __dict__ and no __all__"));
        };
        let names = cx.list_of(names)?;
        cx.for_each(*names, |cx, key| match Str::of(key).map(|name| cx.intern(name)) {
            Some(name) if all.is_none() && name.text().as_bytes().starts_with(b"_") => Ok(()),
            Some(name) => cx.get_attr(module, name).and_then(|value| cx.set_item(namespace, *name, Some(value))),
            None => {
                let owner = cx.get_attr(module, cx.name("__name__")).and_then(|owner| to_str(cx, owner))?;
                let (role, list) = if all.is_some() { ("Item", "__all__") } else { ("Key", "__dict__") };
                Err(cx.type_error(format!("{role} in {owner}.{list} must be str, not {}", cx.type_name(key))))
            }
        })
    }
}
