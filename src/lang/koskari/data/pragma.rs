//! Pragmas: a module's settings for the reader and the compiler, which it keeps in `__pragma__`.

use heddle::*;

use crate::lang::python::{system, text};

/// The global that holds a module's pragma, once the module has changed a setting.
pub const GLOBAL: &str = "__pragma__";

/// The global that holds the pragma which a package's modules start with.
pub const INHERITED: &str = "__package_pragma__";

/// What a setting takes, and its default.
#[derive(Clone, Copy)]
enum Kind {
    Flag(bool),
    Count(i32),
    /// The name of the enum that programs see the choices as, unless they see strings; the choices; the default.
    Choice(Option<&'static str>, &'static [&'static str], &'static str),
}

const ON: Kind = Kind::Flag(true);
const OFF: Kind = Kind::Flag(false);

const fn warning(name: &'static str) -> Kind {
    Kind::Choice(Some(name), &["allow", "warn", "error"], "warn")
}

const SETTINGS: &[(&str, Kind)] = &[
    ("pragma/strict-settings", ON),
    ("pragma/strict-watchers", ON),
    ("compiler/resolution", Kind::Choice(Some("ResolutionMode"), &["koskari", "scheme", "python"], "koskari")),
    ("compiler/call-brackets", Kind::Choice(Some("BracketCalls"), &["ignore", "warn", "error"], "warn")),
    ("compiler/stray-colon", warning("StrayColon")),
    ("compiler/stray-hash", warning("StrayHash")),
    ("compiler/keyword-literals", warning("KeywordLiterals")),
    ("compiler/rewrite-limit", Kind::Count(32)),
    ("compiler/tco-enable", ON),
    ("compiler/convert-fast", ON),
    ("compiler/compress", OFF),
    ("compiler/cache-expression", OFF),
    ("compiler/cache-function", ON),
    ("compiler/protect-code", OFF),
    ("compiler/pack-module", ON),
    ("reader/brackets", ON),
    ("reader/index-brackets", ON),
    ("reader/dot-attrs", ON),
    ("reader/string-segments", ON),
    ("reader/unary", ON),
    ("reader/layout", ON),
    ("reader/implicit-calls", ON),
    ("reader/indent", Kind::Choice(Some("IndentMismatch"), &["ignore", "warn", "error"], "error")),
    ("reader/fences", ON),
    ("reader/decorators", ON),
    ("compiler/enable-asserts", ON),
    ("compiler/bare-control-words", Kind::Choice(None, &["convert", "warn", "error"], "convert")),
];

static PRAGMA: ClassDef =
    ClassDef::new("ModulePragma").module("koskari.pragma").fields(Pragma::FIELDS).members(&[Members::ALL]).sealed();

/// It never changes.
#[record(PRAGMA)]
pub struct Pragma<'v> {
    /// The settings that have been given a value.
    changed: Dict<'v>,
}

fn kind_of(key: &str) -> Option<Kind> {
    SETTINGS.iter().find(|(known, _)| *known == key).map(|&(_, kind)| kind)
}

/// What `(pragma [KEY])` gives a setting.
pub fn bare_value<'v>(cx: &Context<'v>, key: &str) -> Value<'v> {
    match kind_of(key) {
        Some(Kind::Count(_) | Kind::Choice(..)) => Pragma::of_module(cx, Dict::new(cx)).get(cx, key).into_value(cx),
        _ => Value::TRUE,
    }
}

/// The enum of some choices. It is made only when a program looks at one, since that takes an import.
fn enum_of<'v>(cx: &mut Context<'v>, name: &str, choices: &[&str]) -> Result<Value<'v>> {
    static ENUMS: Key = Key::new();
    let (enums, members) = (cx.stored_dict(&ENUMS), Dict::new(cx));
    if let Some(known) = enums.get_str(cx, name) {
        return Ok(known);
    }
    choices.iter().for_each(|&choice| members.set_str(cx, choice.to_uppercase(), choice));
    let module = system::import_module(cx, "enum")?;
    let made = cx.call_method(module, "Enum", &[*cx.str(name), *members])?;
    enums.set_str(cx, name, made);
    cx.set_attr(made, cx.name("__module__"), *cx.str("koskari.pragma")).map(|()| made)
}

impl<'v> Pragma<'v> {
    /// The pragma of a module.
    pub fn of_module(cx: &Context<'v>, globals: Dict) -> Self {
        let own = globals.get_str(cx, GLOBAL).and_then(|own| Self::of(cx, own));
        own.unwrap_or_else(|| Self::create(cx, &[*Dict::new(cx)]))
    }

    /// A setting's value, if there is such a setting.
    pub fn get(self, cx: &Context<'v>, key: &str) -> Option<Value<'v>> {
        self.changed(cx).get_str(cx, key).or_else(|| {
            Some(match kind_of(key)? {
                Kind::Flag(is_on) => Value::bool(is_on),
                Kind::Count(count) => Value::int(count),
                Kind::Choice(.., default) => *cx.str(default),
            })
        })
    }

    /// The same, as a program sees it.
    fn shown(self, cx: &mut Context<'v>, key: &str) -> Result<Option<Value<'v>>> {
        match (self.get(cx, key), kind_of(key)) {
            (Some(choice), Some(Kind::Choice(Some(name), choices, _))) => {
                enum_of(cx, name, choices).and_then(|class| cx.call(class, &[choice])).map(Some)
            }
            (value, _) => Ok(value),
        }
    }

    /// Every setting, as a program sees it.
    pub fn settings(self, cx: &mut Context<'v>) -> Result<Dict<'v>> {
        let all = Dict::new(cx);
        let changed: Vec<_> = self.changed(cx).entries(cx).map(|(key, _)| Str::from_slot(key).to_string()).collect();
        for key in SETTINGS.iter().map(|&(key, _)| key).chain(changed.iter().map(String::as_str)) {
            self.shown(cx, key).map(|value| all.set_str(cx, key, value))?;
        }
        Ok(all)
    }

    fn convert(self, cx: &mut Context<'v>, key: &str, value: Value<'v>) -> Result<Value<'v>> {
        match kind_of(key) {
            Some(Kind::Flag(_)) => cx.is_true(value).map(Value::bool),
            Some(Kind::Count(_)) => cx.index(value).map(|count| *count),
            Some(Kind::Choice(name, choices, _)) => {
                let value = cx.find_attr(value, cx.name("value"))?.unwrap_or(value);
                match text::to_str(cx, value)? {
                    choice if choices.iter().any(|&known| choice.text() == known) => Ok(*choice),
                    other => Err(cx.value_error(format!("'{other}' is not a valid {}", name.unwrap_or(key)))),
                }
            }
            None if self.get(cx, "pragma/strict-settings").is_some_and(|strict| strict.is(Value::FALSE)) => Ok(value),
            None => Err(cx.value_error(format!("Unknown pragma setting {key}"))),
        }
    }
}

/// Gives a module that has no pragma that of the nearest package around it which has declared one.
pub fn inherit(cx: &mut Context, globals: Dict) {
    let name = globals.get_str(cx, "__name__").and_then(Str::of).map(|name| name.to_string()).unwrap_or_default();
    let declared = name.rmatch_indices('.').find_map(|(end, _)| {
        Instance::exact(system::modules(cx).get_str(cx, &name[..end])?)?.get(cx, cx.name(INHERITED))
    });
    if let Some(declared) = declared.filter(|_| globals.get_str(cx, GLOBAL).is_none()) {
        globals.set_str(cx, GLOBAL, declared);
    }
}

/// What a module has chosen for a setting with named choices.
pub fn choice<'v>(cx: &Context<'v>, globals: Dict, setting: &str) -> &'v str {
    let chosen = Pragma::of_module(cx, globals).get(cx, setting).and_then(Str::of);
    chosen.and_then(|chosen| chosen.text().to_str()).unwrap_or_default()
}

/// Whether a module has a flag on.
pub fn is_on(cx: &Context, globals: Dict, flag: &str) -> bool {
    let own = globals.get_str(cx, GLOBAL).and_then(|own| Pragma::of(cx, own)?.get(cx, flag));
    own.map_or_else(|| matches!(kind_of(flag), Some(Kind::Flag(true))), |value| value.is(Value::TRUE))
}

#[natives]
impl Members {
    fn __getitem__<'v>(cx: &mut Context<'v>, this: Pragma<'v>, key: Value<'v>) -> Result<Value<'v>> {
        let key = text::to_str(cx, key)?.to_string();
        this.shown(cx, &key)?.ok_or_else(|| cx.key_error(*cx.str(format!("Unknown pragma setting {key}"))))
    }

    /// Returns a setting's value, or the default if there is no such setting.
    fn get<'v>(
        cx: &mut Context<'v>,
        this: Pragma<'v>,
        key: Value<'v>,
        default: Option<Value<'v>>,
    ) -> Result<Option<Value<'v>>> {
        let key = text::to_str(cx, key)?.to_string();
        Ok(this.shown(cx, &key)?.or(default))
    }

    /// Returns a pragma like this one, but for some (key, value) tuples.
    fn rebuild<'v>(cx: &mut Context<'v>, this: Pragma<'v>, changes: &[Value<'v>]) -> Result<Pragma<'v>> {
        let changed = this.changed(cx).copy(cx)?;
        let rebuilt = Pragma::create(cx, &[*changed]);
        for &change in changes {
            let change = cx.unpack(change, 2, None)?;
            let [key, value] = [0, 1].map(|index| change.get(cx, index).into_value(cx));
            let key = text::to_str(cx, key)?.to_string();
            let value = rebuilt.convert(cx, &key, value)?;
            changed.set_str(cx, key, value);
        }
        Ok(rebuilt)
    }

    /// Returns a pragma with the same settings.
    fn copy<'v>(cx: &mut Context<'v>, this: Pragma<'v>) -> Result<Pragma<'v>> {
        Self::rebuild(cx, this, &[])
    }

    fn __iter__<'v>(cx: &mut Context<'v>, this: Pragma<'v>) -> Result<Step<'v>> {
        let entries = this.settings(cx).and_then(|all| cx.call_method(*all, "items", &[]))?;
        cx.start_iter(entries)
    }

    fn __kos_repr__<'v>(cx: &mut Context<'v>, this: Pragma<'v>) -> Result<String> {
        let mut form = String::from("(pragma");
        this.settings(cx)?.all(cx, |cx, key, _, value| {
            form += &format!(" [{} {}]", Str::from_slot(key), text::to_str(cx, value)?);
            Ok(true)
        })?;
        Ok(form + ")")
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Pragma<'v>) -> Result<String> {
        let all = this.settings(cx)?;
        Ok(format!("<ModulePragma {}>", text::repr(cx, *all)?))
    }
}
