//! From objects to JSON.

use foldhash::HashSet;
use heddle::text::Text;
use heddle::*;

use super::strings::write_quoted;
use crate::lang::python::containers::sort;
use crate::lang::python::numbers::{float_repr, int_digits};
use crate::lang::python::text::output::{append, finish};
use crate::lang::python::text::repr;

/// An encoder's options.
pub(super) struct Style<'v> {
    pub skips_keys: bool,
    pub ascii_only: bool,
    pub checks_cycles: bool,
    pub allows_nan: bool,
    pub sorts_keys: bool,
    pub indent: Option<&'v Text>,
    pub item_separator: &'v Text,
    pub key_separator: &'v Text,
    /// Gives a stand-in for an object of any other class.
    pub default: Option<Value<'v>>,
}

impl Style<'static> {
    pub const DEFAULT: Self = Self {
        skips_keys: false,
        ascii_only: true,
        checks_cycles: true,
        allows_nan: true,
        sorts_keys: false,
        indent: None,
        item_separator: Text::new(", "),
        key_separator: Text::new(": "),
        default: None,
    };
}

pub(super) fn to_string<'v>(cx: &mut Context<'v>, style: &Style, value: Value) -> Result<Str<'v>> {
    let mut writer = Writer { style, out: Vec::new(), open: HashSet::default(), level: 0 };
    writer.value(cx, value).map(|()| finish(cx, writer.out))
}

#[cold]
pub(super) fn not_serializable(cx: &Context, value: Value) -> Thrown {
    cx.type_error(format!("Object of type {} is not JSON serializable", cx.short_type_name(value)))
}

/// Notes on the waiting exception which part of an object it came from.
#[cold]
fn add_note(cx: &mut Context, thrown: Thrown, object: Value, item: Option<Value>) -> Thrown {
    let noted = cx.catch_any(thrown).and_then(|exception| {
        let part = item.map_or(Ok("object".into()), |item| repr(cx, item).map(|item| format!("item {item}")))?;
        let note = cx.str(format!("when serializing {} {part}", cx.short_type_name(object)));
        cx.call_method(*exception, "add_note", &[*note]).map(|_| exception)
    });
    noted.map_or_else(|thrown| thrown, |exception| cx.reraise(exception))
}

struct Writer<'a> {
    style: &'a Style<'a>,
    /// Each `append` leaves room for the punctuation that is pushed after it.
    out: Vec<u8>,
    /// The identities of the objects that are being written.
    open: HashSet<u64>,
    /// How many times to indent.
    level: usize,
}

impl Writer<'_> {
    #[inline]
    fn value(&mut self, cx: &mut Context, value: Value) -> Result<()> {
        if let Some(string) = Str::of(value) {
            write_quoted(cx, &mut self.out, string.text(), self.style.ascii_only)
        } else if self.scalar(cx, value)? {
            Ok(())
        } else {
            self.compound(cx, value)
        }
    }

    /// Writes none, a boolean or a number, and tells whether the value was one.
    #[inline]
    fn scalar(&mut self, cx: &mut Context, value: Value) -> Result<bool> {
        let (mut digits, spelled);
        let text = if let Some(small) = value.as_small_int() {
            digits = itoa::Buffer::new();
            digits.format(small)
        } else if let Some(truth) = value.as_bool() {
            if truth { "true" } else { "false" }
        } else if value.is_none() {
            "null"
        } else if let Some(float) = value.payload().as_float() {
            spelled = float_repr(float);
            match spelled.as_str() {
                finite if float.is_finite() => finite,
                other if !self.style.allows_nan => {
                    return Err(cx.value_error(format!("Out of range float values are not JSON compliant: {other}")));
                }
                "inf" => "Infinity",
                "-inf" => "-Infinity",
                _ => "NaN",
            }
        } else if let Some(int) = Int::of(value) {
            spelled = [if int.is_negative() { "-" } else { "" }, &int_digits(cx, int, 10)?].concat();
            &spelled
        } else {
            return Ok(false);
        };
        append(cx, &mut self.out, text.as_bytes()).map(|()| true)
    }

    #[inline(never)]
    fn compound(&mut self, cx: &mut Context, value: Value) -> Result<()> {
        cx.check_depth()?;
        if self.style.checks_cycles && !self.open.insert(value.bits()) {
            return Err(cx.value_error("Circular reference detected"));
        }
        if let Some(dict) = Dict::of(value) {
            self.object(cx, value, dict)?;
        } else if List::of(value).is_some() || Tuple::of(value).is_some() {
            self.array(cx, value)?;
        } else {
            cx.poll()?;
            let stand_in = cx.call(self.style.default.ok_or_else(|| not_serializable(cx, value))?, &[value])?;
            self.value(cx, stand_in).map_err(|thrown| add_note(cx, thrown, value, None))?;
        }
        self.open.remove(&value.bits());
        Ok(())
    }

    fn new_line(&mut self, cx: &mut Context) -> Result<()> {
        let Some(indent) = self.style.indent else { return Ok(()) };
        self.out.push(b'\n');
        (0..self.level).try_for_each(|_| append(cx, &mut self.out, indent.as_bytes()))
    }

    /// Writes what goes before an item, and counts it.
    #[inline]
    fn begin_item(&mut self, cx: &mut Context, count: &mut usize) -> Result<()> {
        if *count > 0 {
            append(cx, &mut self.out, self.style.item_separator.as_bytes())?;
        }
        *count += 1;
        self.new_line(cx)
    }

    /// Writes brackets around the items, which count themselves.
    #[inline]
    fn bracketed<'v>(
        &mut self,
        cx: &mut Context<'v>,
        [opening, closing]: [u8; 2],
        items: impl FnOnce(&mut Self, &mut Context<'v>, &mut usize) -> Result<()>,
    ) -> Result<()> {
        let mut count = 0;
        append(cx, &mut self.out, &[opening])?;
        self.level += 1;
        items(self, cx, &mut count)?;
        self.level -= 1;
        if count > 0 {
            self.new_line(cx)?;
        }
        append(cx, &mut self.out, &[closing])
    }

    fn array(&mut self, cx: &mut Context, sequence: Value) -> Result<()> {
        self.bracketed(cx, *b"[]", |this, cx, count| {
            let mut write = |cx: &mut Context, item: Value| {
                this.begin_item(cx, count)?;
                this.value(cx, item).map_err(|thrown| add_note(cx, thrown, sequence, Some((*count - 1).into_value(cx))))
            };
            let Some(list) = List::exact(sequence) else { return cx.for_each(sequence, |cx, item| write(cx, item)) };
            for index in 0.. {
                cx.poll()?;
                if cx.scope(|cx| list.get(cx, index).map(|item| write(cx, item)).transpose())?.is_none() {
                    break;
                }
            }
            Ok(())
        })
    }

    fn object(&mut self, cx: &mut Context, mapping: Value, dict: Dict) -> Result<()> {
        self.bracketed(cx, *b"{}", |this, cx, count| {
            if dict.is(mapping) && !this.style.sorts_keys {
                return dict
                    .all(cx, |cx, key, _, value| this.entry(cx, mapping, [key, value], count).map(|()| true))
                    .map(drop);
            }
            let items = cx.call_method(mapping, "items", &[])?;
            let items = cx.list_of(items)?;
            if this.style.sorts_keys {
                sort(cx, items, None, false)?;
            }
            cx.for_each(*items, |cx, item| match Tuple::of(item).map(Tuple::items) {
                Some(&[key, value]) => this.entry(cx, mapping, [key, value], count),
                _ => Err(cx.value_error("items must return 2-tuples")),
            })
        })
    }

    #[inline]
    fn entry(&mut self, cx: &mut Context, mapping: Value, [key, value]: [Value; 2], count: &mut usize) -> Result<()> {
        if let Some(string) = Str::of(key) {
            self.begin_item(cx, count)?;
            write_quoted(cx, &mut self.out, string.text(), self.style.ascii_only)?;
        } else if key.is_none() || Int::of(key).is_some() || key.payload().as_float().is_some() {
            self.begin_item(cx, count)?;
            self.out.push(b'"');
            self.scalar(cx, key)?;
            self.out.push(b'"');
        } else if self.style.skips_keys {
            return Ok(());
        } else {
            return Err(cx.type_error(format!("keys must be str, int, float, bool or None, not {}", cx.type_name(key))));
        }
        append(cx, &mut self.out, self.style.key_separator.as_bytes())?;
        self.value(cx, value).map_err(|thrown| add_note(cx, thrown, mapping, Some(key)))
    }
}
