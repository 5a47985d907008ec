//! `_csv`: the reader, the writer and the registry of dialects. The rest of `csv` is in Python.

mod dialect;
mod reader;
mod writer;

use heddle::*;

use self::dialect::{Dialect, Quoting};
use self::reader::Reader;
use self::writer::Writer;
use super::{Area, ModuleDef};

pub(super) static AREA: Area = Area { modules: &[&MODULE], ..Area::EMPTY };

static MODULE: ModuleDef = ModuleDef {
    functions: &[Functions::ALL],
    classes: &[&ERROR, &dialect::DIALECT],
    finish: |cx, globals| {
        Quoting::ALL.into_iter().for_each(|(quoting, name)| globals.set_str(cx, name, quoting as i32));
        globals.set_str(cx, "Reader", cx.class(&reader::READER));
        globals.set_str(cx, "Writer", cx.class(&writer::WRITER));
        Ok(())
    },
    ..ModuleDef::new("_csv", "Reading and writing rows of delimited values.")
};

static ERROR: ClassDef = ClassDef::new("Error").module("_csv").extends(&classes::EXCEPTION);

/// The most characters that a field may have.
struct FieldLimit(i64);

impl Default for FieldLimit {
    fn default() -> Self {
        Self(128 << 10)
    }
}

/// The registered dialects, by name.
fn registry<'v>(cx: &Context<'v>) -> Dict<'v> {
    static REGISTRY: Key = Key::new();
    let dialects = cx.stored(&REGISTRY).and_then(Dict::exact).unwrap_or_else(|| Dict::new(cx));
    cx.store(&REGISTRY, *dialects);
    dialects
}

fn known<'v>(cx: &Context, dialect: Option<Value<'v>>) -> Result<Value<'v>> {
    dialect.ok_or_else(|| cx.error(&ERROR, "unknown dialect"))
}

#[natives]
impl Functions {
    /// Iterates over the rows in some lines. Options override the dialect's.
    fn reader<'v>(cx: &mut Context<'v>, lines: Value<'v>, format: Args<'_, 'v>) -> Result<Reader<'v>> {
        let lines = cx.iter(lines)?;
        Dialect::from_arguments(cx, format).map(|dialect| Reader::create(cx, &[*dialect, Value::int(0), lines]))
    }

    /// Gives a writer of rows to a file. Options override the dialect's.
    fn writer<'v>(cx: &mut Context<'v>, file: Value<'v>, format: Args<'_, 'v>) -> Result<Writer<'v>> {
        let write = cx.find_attr(file, cx.name("write"))?.filter(|&write| cx.is_callable(write));
        let write = write.ok_or_else(|| cx.type_error("argument 1 must have a \"write\" method"))?;
        Dialect::from_arguments(cx, format).map(|dialect| Writer::create(cx, &[*dialect, write]))
    }

    /// Gives a name to a dialect.
    fn register_dialect<'v>(cx: &mut Context<'v>, name: Value<'v>, format: Args<'_, 'v>) -> Result<()> {
        Str::of(name).ok_or_else(|| cx.type_error("dialect name must be a string"))?;
        let dialect = Dialect::from_arguments(cx, format)?;
        registry(cx).insert(cx, name, *dialect)
    }

    /// Forgets the dialect with a name.
    fn unregister_dialect<'v>(cx: &mut Context<'v>, #[named] name: Value<'v>) -> Result<()> {
        registry(cx).remove(cx, name).and_then(|found| known(cx, found)).map(drop)
    }

    /// Gives the dialect with a name.
    fn get_dialect<'v>(cx: &mut Context<'v>, #[named] name: Value<'v>) -> Result<Value<'v>> {
        registry(cx).get(cx, name).and_then(|found| known(cx, found))
    }

    /// Lists the names of the dialects.
    fn list_dialects<'v>(cx: &mut Context<'v>) -> Result<List<'v>> {
        cx.list_of(*registry(cx))
    }

    /// Gives the most characters that a field may have, and then sets that if there is a new limit.
    fn field_size_limit(cx: &mut Context, #[named] new_limit: Option<Value>) -> Result<i64> {
        let old = cx.state::<FieldLimit>().0;
        if let Some(limit) = new_limit {
            Int::exact(limit).ok_or_else(|| cx.type_error("limit must be an integer"))?;
            cx.state::<FieldLimit>().0 = cx.index_i64(limit)?;
        }
        Ok(old)
    }
}
