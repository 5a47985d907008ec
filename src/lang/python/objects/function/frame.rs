//! Frame objects. Nothing may point into a frame, so each is a snapshot of where a call had got to.

use heddle::*;

use super::super::reflect::caller_locals;
use super::super::support::address;

pub static FRAME: ClassDef = ClassDef::new("frame").fields(Frame::FIELDS).members(&[FrameMembers::ALL]).sealed();

#[record(FRAME)]
pub struct Frame<'v> {
    function: Function<'v>,
    /// Where in the source the call had got to.
    offset: usize,
    #[read_only]
    f_back: Value<'v>,
    #[attribute]
    f_trace: Value<'v>,
}

/// A frame object for a call, with the frame of its caller or none.
pub fn new_frame<'v>(cx: &mut Context<'v>, activation: Activation<'v>, back: Value<'v>) -> Value<'v> {
    *Frame::create(cx, &[*activation.function, *cx.int(activation.span.start), back])
}

impl<'v> Frame<'v> {
    fn code(self, cx: &Context<'v>) -> Code<'v> {
        self.function(cx).code(cx)
    }

    /// How far below the innermost call this one lies, if it is still under way. The length of the
    /// chain of callers tells the calls of a recursive function apart.
    fn depth(self, cx: &Context<'v>) -> Option<usize> {
        let (callers, function) = (cx.callers(), self.function(cx));
        let height = std::iter::successors(Some(self), |frame| Self::of(cx, frame.f_back(cx))).count();
        cx.spend(callers.len() + height);
        let mut depths = callers.len().checked_sub(height).into_iter().chain(0..callers.len());
        depths.find(|&depth| callers[depth].function.is(*function))
    }
}

#[natives]
impl FrameMembers {
    fn __repr__<'v>(cx: &Context<'v>, this: Frame<'v>) -> String {
        let (bytecode, line) = (this.code(cx).bytecode(), Self::f_lineno(cx, this));
        format!("<frame at {}, file '{}', line {line}, code {}>", address(*this), bytecode.source.name(), bytecode.name)
    }

    /// Does nothing, since a frame object holds no variables.
    fn clear(_this: Frame) {}

    #[getter]
    fn f_code<'v>(cx: &Context<'v>, this: Frame<'v>) -> Code<'v> {
        this.code(cx)
    }

    #[getter]
    fn f_globals<'v>(cx: &Context<'v>, this: Frame<'v>) -> Dict<'v> {
        this.code(cx).globals()
    }

    #[getter]
    fn f_builtins<'v>(cx: &Context<'v>, this: Frame<'v>) -> Dict<'v> {
        this.code(cx).builtins()
    }

    #[getter]
    fn f_lineno<'v>(cx: &Context<'v>, this: Frame<'v>) -> usize {
        this.code(cx).bytecode().source.line_number(this.offset(cx) as u32)
    }

    /// The variables of a call that is under way.
    #[getter]
    fn f_locals<'v>(cx: &mut Context<'v>, this: Frame<'v>) -> Result<Value<'v>> {
        match this.depth(cx) {
            Some(depth) => caller_locals(cx, depth),
            None if this.code(cx).bytecode().name == "<module>" => Ok(*this.code(cx).globals()),
            None => Ok(*Dict::new(cx)),
        }
    }
}
