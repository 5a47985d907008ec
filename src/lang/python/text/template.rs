//! What t-strings make, and the module `string.templatelib`.

use heddle::text::TextBuf;
use heddle::*;

use super::convert::{start_conversion, write_repr};
use super::output::append;
use crate::lang::python::ModuleDef;
use crate::lang::python::objects::generic_alias;

const NAME: &str = "string.templatelib";

pub(super) static MODULE: ModuleDef = ModuleDef {
    functions: &[TemplateFunctions::ALL],
    classes: &[&TEMPLATE, &INTERPOLATION],
    finish: |cx, _| {
        let names: Vec<_> = Interpolation::FIELDS.iter().map(|field| *cx.name(field.name)).collect();
        cx.class(&INTERPOLATION).set_member(cx, cx.name("__match_args__"), *Tuple::new(cx, &names));
        Ok(())
    },
    ..ModuleDef::new(NAME, "The types behind template string literals.")
};

static TEMPLATE: ClassDef = ClassDef::new("Template")
    .module(NAME)
    .fields(Template::FIELDS)
    .members(&[TemplateMembers::ALL, GenericMembers::ALL])
    .sealed();

static INTERPOLATION: ClassDef = ClassDef::new("Interpolation")
    .module(NAME)
    .fields(Interpolation::FIELDS)
    .members(&[InterpolationMembers::ALL, GenericMembers::ALL])
    .sealed();

static TEMPLATE_ITERATOR: ClassDef = ClassDef::new("TemplateIter")
    .module(NAME)
    .fields(TemplateIterator::FIELDS)
    .members(&[TemplateIteratorMembers::ALL])
    .sealed();

/// Literal text and interpolations in turn. There is one string more than there are interpolations.
#[record(TEMPLATE)]
struct Template<'v> {
    #[read_only]
    strings: Tuple<'v>,
    #[read_only]
    interpolations: Tuple<'v>,
}

/// One field of a template.
#[record(INTERPOLATION)]
struct Interpolation<'v> {
    #[read_only]
    value: Value<'v>,
    #[read_only]
    expression: Value<'v>,
    #[read_only]
    conversion: Value<'v>,
    #[read_only]
    format_spec: Value<'v>,
}

#[record(TEMPLATE_ITERATOR)]
struct TemplateIterator<'v> {
    template: Template<'v>,
    /// Even for a string, and odd for an interpolation.
    position: usize,
}

impl<'v> Template<'v> {
    /// The string or interpolation at a position, where they alternate.
    fn part(self, cx: &Context<'v>, position: usize) -> Option<Value<'v>> {
        let parts = if position.is_multiple_of(2) { self.strings(cx) } else { self.interpolations(cx) };
        parts.items().get(position / 2).copied()
    }

    /// The template of some parts, with adjacent strings joined.
    fn assemble(cx: &mut Context<'v>, parts: &[Value<'v>]) -> Result<Self> {
        let (mut strings, mut interpolations, mut text) = (Vec::new(), Vec::new(), TextBuf::new());
        cx.reserve(parts.len(), 2 * size_of::<Value>())?;
        for &part in parts {
            cx.poll()?;
            if let Some(string) = Str::of(part) {
                append(cx, text.encoded_mut(), string.text().as_bytes())?;
            } else if Interpolation::of(cx, part).is_some() {
                strings.push(*cx.string(std::mem::take(&mut text)));
                interpolations.push(part);
            } else {
                let expected = "Template.__new__ *args need to be of type 'str' or 'Interpolation'";
                return Err(cx.type_error(format!("{expected}, got {}", cx.type_name(part))));
            }
        }
        strings.push(*cx.string(text));
        Ok(Self::create(cx, &[*Tuple::new(cx, &strings), *Tuple::new(cx, &interpolations)]))
    }
}

/// The `repr` of some values, each after a label, and a closing parenthesis.
fn describe(cx: &mut Context, fields: &[(&str, Value)]) -> Result<TextBuf> {
    let mut out = TextBuf::new();
    for &(label, value) in fields {
        out.push(label);
        write_repr(cx, &mut out, value)?;
    }
    out.push(")");
    Ok(out)
}

#[natives]
impl TemplateMembers {
    /// Makes a template from strings and interpolations, in any order.
    fn __new__<'v>(cx: &mut Context<'v>, _cls: Class<'v>, parts: &[Value<'v>]) -> Result<Template<'v>> {
        Template::assemble(cx, parts)
    }

    /// The value of each interpolation.
    #[getter]
    fn values<'v>(cx: &mut Context<'v>, this: Template<'v>) -> Tuple<'v> {
        let interpolations = this.interpolations(cx).items().iter();
        Tuple::new(cx, &interpolations.map(|&field| Interpolation::from_slot(field).value(cx)).collect::<Vec<_>>())
    }

    fn __iter__<'v>(cx: &mut Context<'v>, this: Template<'v>) -> TemplateIterator<'v> {
        TemplateIterator::create(cx, &[*this, Value::int(0)])
    }

    fn __add__<'v>(cx: &mut Context<'v>, this: Template<'v>, other: Value<'v>) -> Result<Value<'v>> {
        let Some(other) = Template::of(cx, other) else {
            if Instance::exact(other).is_some() && cx.lookup_special(other, Special::RAdd).is_some() {
                return Ok(Value::NOT_IMPLEMENTED);
            }
            let found = cx.type_name(other);
            let message = format!("can only concatenate {NAME}.Template (not \"{found}\") to {NAME}.Template");
            return Err(cx.type_error(message));
        };
        let reader = &*cx;
        let parts = [this, other].into_iter().flat_map(|side| (0..).map_while(move |at| side.part(reader, at)));
        let parts: Vec<_> = parts.collect();
        Template::assemble(cx, &parts).map(|sum| *sum)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Template<'v>) -> Result<TextBuf> {
        describe(cx, &[("Template(strings=", *this.strings(cx)), (", interpolations=", *this.interpolations(cx))])
    }
}

#[natives]
impl TemplateIteratorMembers {
    fn __iter__<'v>(this: TemplateIterator<'v>) -> TemplateIterator<'v> {
        this
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: TemplateIterator<'v>) -> Value<'v> {
        while let Some(part) = this.template(cx).part(cx, this.position(cx)) {
            this.set_position(cx, this.position(cx) + 1);
            if Str::of(part).is_none_or(|string| string.count() > 0) {
                return part;
            }
        }
        Value::UNBOUND
    }
}

#[natives]
impl InterpolationMembers {
    /// Makes an interpolation from a value and the parts of the field that gave it.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        _cls: Class<'v>,
        #[named] value: Value<'v>,
        #[named] expression: Option<Str<'v>>,
        #[named] conversion: OrNone<Str<'v>>,
        #[named] format_spec: Option<Str<'v>>,
    ) -> Result<Interpolation<'v>> {
        if conversion.0.is_some_and(|letter| !matches!(letter.text().as_bytes(), b"s" | b"a" | b"r")) {
            return Err(cx.value_error("Interpolation() argument 'conversion' must be one of 's', 'a' or 'r'"));
        }
        let [expression, format_spec] = [expression, format_spec].map(|text| *text.unwrap_or_else(|| cx.str("")));
        Ok(Interpolation::create(cx, &[value, expression, conversion.0.into_value(cx), format_spec]))
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Interpolation<'v>) -> Result<TextBuf> {
        let [expression, conversion, specification] =
            [this.expression(cx), this.conversion(cx), this.format_spec(cx)].map(|value| (", ", value));
        describe(cx, &[("Interpolation(", this.value(cx)), expression, conversion, specification])
    }
}

#[natives]
impl GenericMembers {
    /// Returns the class with type arguments, for annotations.
    fn __class_getitem__<'v>(cx: &mut Context<'v>, cls: Class<'v>, arguments: Value<'v>) -> Result<Value<'v>> {
        generic_alias(cx, *cls, arguments)
    }
}

#[natives]
impl TemplateFunctions {
    /// Applies an interpolation's conversion to an object, as an f-string would.
    fn convert<'v>(cx: &mut Context<'v>, object: Value<'v>, #[named] conversion: Value<'v>) -> Result<Step<'v>> {
        if conversion.is_none() {
            return Ok(Step::done(object));
        }
        let letter = Str::of(conversion).filter(|letter| letter.count() == 1).and_then(|letter| letter.code_point(0));
        letter.and_then(|letter| start_conversion(cx, object, letter)).unwrap_or_else(|| {
            let shown = super::to_str(cx, conversion)?;
            Err(cx.value_error(format!("invalid conversion specifier: {shown}")))
        })
    }
}

/// What a t-string calls.
#[natives]
impl TemplateHelpers {
    fn make_interpolation<'v>(cx: &mut Context<'v>, fields: &[Value<'v>]) -> Value<'v> {
        *Interpolation::create(cx, fields)
    }

    fn make_template<'v>(cx: &mut Context<'v>, strings: Tuple<'v>, interpolations: Tuple<'v>) -> Value<'v> {
        *Template::create(cx, &[*strings, *interpolations])
    }
}
