//! Types that are evaluated when they are first wanted.

use heddle::text::TextBuf;
use heddle::*;

use super::super::support::native;
use super::STRING_FORMAT;
use super::show::write_type;

static LAZY: ClassDef = ClassDef::new("lazy_type").fields(Lazy::FIELDS).sealed();

#[record(LAZY)]
pub struct Lazy<'v> {
    /// What computes the value, in a format of `annotationlib`.
    evaluator: Value<'v>,
    result: Value<'v>,
    is_known: bool,
}

impl<'v> Lazy<'v> {
    pub fn deferred(cx: &Context<'v>, evaluator: Value) -> Self {
        Self::create(cx, &[evaluator])
    }

    pub fn known(cx: &Context<'v>, value: Value) -> Self {
        Self::create(cx, &[*native(cx, Constant::ALL, "evaluate").bind(cx, value), value, Value::TRUE])
    }

    pub fn force(self, cx: &mut Context<'v>) -> Result<Value<'v>> {
        if !self.is_known(cx) {
            let value = cx.call(self.evaluator(cx), &[])?;
            self.set_result(cx, value);
            self.set_is_known(cx, true);
        }
        Ok(self.result(cx))
    }
}

#[natives]
impl Constant {
    /// Gives a type that needs no evaluating, or its text.
    fn evaluate<'v>(cx: &mut Context<'v>, value: Value<'v>, format: i64) -> Result<Value<'v>> {
        if format != i64::from(STRING_FORMAT) {
            return Ok(value);
        }
        let mut text = TextBuf::new();
        write_type(cx, &mut text, value).map(|()| text.into_value(cx))
    }
}
