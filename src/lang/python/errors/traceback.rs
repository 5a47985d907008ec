//! Traceback objects.

use heddle::bytecode::Span;
use heddle::*;

use crate::lang::python::objects::{Frame, is_real, new_frame};

/// The call that a traceback entry stands for.
pub(super) fn activation<'v>(cx: &Context<'v>, entry: Traceback) -> Activation<'v> {
    Activation { function: entry.function(cx), span: Span { start: entry.start(cx) as u32, end: entry.end(cx) as u32 } }
}

/// An entry for a call, with none after it.
pub(super) fn innermost_entry<'v>(cx: &Context<'v>, Activation { function, span }: Activation) -> Traceback<'v> {
    Traceback::create(cx, &[Value::NONE, *function, *cx.int(span.start), *cx.int(span.end)])
}

#[natives]
impl TracebackMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        _cls: Class<'v>,
        #[named] tb_next: Value<'v>,
        #[named] tb_frame: Frame<'v>,
        #[named] _tb_lasti: i64,
        #[named] tb_lineno: i64,
    ) -> Result<Traceback<'v>> {
        let function = tb_frame.function(cx);
        let lines = function.code(cx).bytecode().source.text().split_inclusive('\n');
        let start: usize = lines.take(tb_lineno.saturating_sub(1).try_into().unwrap_or(0)).map(str::len).sum();
        cx.spend(start);
        let entry = innermost_entry(cx, Activation { function, span: Span { start: start as u32, end: start as u32 } });
        Self::set_tb_next(cx, entry, tb_next).map(|()| entry)
    }

    #[getter]
    fn tb_next<'v>(cx: &Context<'v>, this: Traceback<'v>) -> Option<Traceback<'v>> {
        this.next(cx)
    }

    #[setter]
    fn set_tb_next<'v>(cx: &mut Context<'v>, this: Traceback<'v>, next: Value<'v>) -> Result<()> {
        let mut link = Traceback::of(cx, next);
        if link.is_none() && !next.is_none() {
            return Err(cx.type_error(format!("expected traceback object, got '{}'", cx.type_name(next))));
        }
        // Every walk along a traceback relies on its having an end.
        while let Some(entry) = link {
            if entry.is(*this) {
                return Err(cx.value_error("traceback loop detected"));
            }
            cx.spend(16);
            link = entry.next(cx);
        }
        this.set_next(cx, next);
        Ok(())
    }

    #[getter]
    fn tb_frame<'v>(cx: &mut Context<'v>, this: Traceback<'v>) -> Value<'v> {
        new_frame(cx, activation(cx, this), Value::NONE)
    }

    #[getter]
    fn tb_lineno<'v>(cx: &Context<'v>, this: Traceback<'v>) -> usize {
        let Activation { function, span } = activation(cx, this);
        function.code(cx).bytecode().source.line_number(span.start)
    }

    #[getter]
    fn tb_lasti<'v>(cx: &Context<'v>, this: Traceback<'v>) -> isize {
        let Activation { function, span } = activation(cx, this);
        let statements = &function.code(cx).bytecode().statements;
        cx.spend(statements.len());
        let numbered = statements.iter().filter(|statement| is_real(statement.instruction)).zip(0..);
        numbered.filter(|(statement, _)| statement.span == span).last().map_or(-1, |(_, index)| 2 * index)
    }
}
