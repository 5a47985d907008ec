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
    /// The first is the default.
    Choice(&'static [&'static str]),
}

const ON: Kind = Kind::Flag(true);
const OFF: Kind = Kind::Flag(false);
const WARNING: Kind = Kind::Choice(&["warn", "allow", "ignore", "error"]);

const SETTINGS: &[(&str, Kind)] = &[
    ("compiler/bare-control-words", Kind::Choice(&["convert", "allow", "ignore", "warn", "error"])),
    ("compiler/cache-expression", OFF),
    ("compiler/cache-function", ON),
    ("compiler/call-brackets", WARNING),
    ("compiler/compress", OFF),
    ("compiler/convert-fast", ON),
    ("compiler/enable-asserts", ON),
    ("compiler/keyword-literals", WARNING),
    ("compiler/pack-module", ON),
    ("compiler/protect-code", OFF),
    ("compiler/resolution", Kind::Choice(&["koskari", "python", "scheme"])),
    ("compiler/rewrite-limit", Kind::Count(32)),
    ("compiler/stray-colon", WARNING),
    ("compiler/stray-hash", WARNING),
    ("compiler/tco-enable", ON),
    ("pragma/strict-settings", ON),
    ("pragma/strict-watchers", ON),
    ("reader/brackets", ON),
    ("reader/decorators", ON),
    ("reader/dot-attrs", ON),
    ("reader/fences", ON),
    ("reader/implicit-calls", ON),
    ("reader/indent", Kind::Choice(&["error", "warn", "allow", "ignore"])),
    ("reader/index-brackets", ON),
    ("reader/layout", ON),
    ("reader/string-segments", ON),
    ("reader/unary", ON),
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
                Kind::Choice(choices) => *cx.str(choices[0]),
            })
        })
    }

    fn convert(self, cx: &mut Context<'v>, key: &str, value: Value<'v>) -> Result<Value<'v>> {
        match kind_of(key) {
            Some(Kind::Flag(_)) => cx.is_true(value).map(Value::bool),
            Some(Kind::Count(_)) => cx.index(value).map(|count| *count),
            Some(Kind::Choice(choices)) => match text::to_str(cx, value)? {
                choice if choices.iter().any(|&known| choice.text() == known) => Ok(*choice),
                other => Err(cx.value_error(format!("'{other}' is not a valid value of {key}"))),
            },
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
        this.get(cx, &key).ok_or_else(|| cx.key_error(*cx.str(format!("Unknown pragma setting {key}"))))
    }

    /// Returns a setting's value, or the default if there is no such setting.
    fn get<'v>(
        cx: &mut Context<'v>,
        this: Pragma<'v>,
        key: Value<'v>,
        default: Option<Value<'v>>,
    ) -> Result<Option<Value<'v>>> {
        let key = text::to_str(cx, key)?.to_string();
        Ok(this.get(cx, &key).or(default))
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

    fn __repr__<'v>(cx: &mut Context<'v>, this: Pragma<'v>) -> Result<String> {
        let all = Dict::new(cx);
        SETTINGS.iter().for_each(|(key, _)| all.set_str(cx, key, this.get(cx, key)));
        all.merge(cx, this.changed(cx))?;
        Ok(format!("<ModulePragma {}>", text::repr(cx, *all)?))
    }
}
