//! Continuations as programs see them, and the roots that bound the undelimited ones.
//!
//! An undelimited continuation is all the frames out to the nearest root. While the form that captured it is
//! still running, calling it is an escape to that form. Otherwise it is an escape to the root with a
//! [`Jump`], and the root resumes it. The core does both in one step where nothing is in the way.

use heddle::*;

use super::parameter::Bindings;
use super::{guard, routines};
use crate::lang::koskari::compile::embed;
use crate::lang::koskari::data::{VALUES, errors};

static ROOT: ClassDef = ClassDef::new("root").fields(Root::FIELDS).sealed();
pub static JUMP: ClassDef = ClassDef::new("jump").fields(Jump::FIELDS).sealed();
pub static FAILURE: ClassDef = ClassDef::new("failure").fields(Failure::FIELDS).sealed();
static DELIMITED: ClassDef = ClassDef::new("DelimitedContinuation")
    .module("koskari.lib")
    .fields(Delimited::FIELDS)
    .members(&[DelimitedMembers::ALL, Named::ALL])
    .domestic()
    .sealed();
static UNDELIMITED: ClassDef = ClassDef::new("Continuation")
    .module("koskari.lib")
    .fields(Undelimited::FIELDS)
    .members(&[UndelimitedMembers::ALL, Named::ALL])
    .domestic()
    .sealed();

/// What a root is the bottom of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Form,
    Program,
    Coroutine,
    Demand,
}

impl FromSlot<'_> for Purpose {
    fn from_slot(value: Value) -> Self {
        [Self::Form, Self::Program, Self::Coroutine, Self::Demand][usize::from_slot(value)]
    }
}

/// It is both a mark and the tag of a prompt just inside that mark. Its continuations die with it.
#[record(ROOT)]
pub(super) struct Root<'v> {
    purpose: Purpose,
}

#[record(DELIMITED)]
struct Delimited<'v> {
    frames: Continuation<'v>,
    /// The parameters that were bound outside its prompt, which it brings back too.
    ambient: Option<Bindings<'v>>,
}

#[record(UNDELIMITED)]
struct Undelimited<'v> {
    /// None if a barrier was in the way, and then it can only escape.
    frames: Option<Continuation<'v>>,
    /// Until a call has found its form over. Later ones do not look for that again, while they can jump.
    may_escape: bool,
}

/// A value on its way to an undelimited continuation, or to the frame of a generator that is to yield it.
#[record(JUMP)]
pub(super) struct Jump<'v> {
    frames: Continuation<'v>,
    #[read_only]
    value: Value<'v>,
    /// How many marks, from the outermost, the continuation has too. Their extents are not left.
    kept: usize,
}

/// An exception on its way to a prompt, past the handlers in between.
#[record(FAILURE)]
struct Failure<'v> {
    #[read_only]
    exception: Exception<'v>,
}

impl<'v> Root<'v> {
    pub fn new(cx: &Context<'v>, purpose: Purpose) -> Self {
        Self::create(cx, &[Value::int(purpose as i32)])
    }

    /// Those of the running code, innermost first.
    pub fn all<'a>(cx: &'a Context) -> impl Iterator<Item = Root<'a>> {
        cx.marks().iter().rev().filter_map(|&mark| Root::of(cx, mark))
    }

    pub fn start_call(self, cx: &mut Context<'v>, callee: Value, args: Args) -> Result<Step<'v>> {
        let (rooted, named) = (routines::rooted(cx)?, (!args.keywords().is_empty()).then(|| Dict::new(cx)));
        named.inspect(|named| args.keywords().iter().for_each(|(name, value)| named.set_name(cx, name, value)));
        let operands = [*self, callee, *Tuple::new(cx, args.positional()), named.into_value(cx)];
        cx.start_resumable_call(*rooted, Args::new(&operands))
    }
}

/// Starts a top-level form.
pub fn start_rooted<'v>(cx: &mut Context<'v>, form: Value) -> Result<Step<'v>> {
    Root::new(cx, Purpose::Form).start_call(cx, form, Args::new(&[]))
}

/// Whether an escape is to a `reset`.
pub(super) fn is_delimited(cx: &Context, escape: Escape) -> bool {
    !cx.is_a(escape.tag(cx), &UNDELIMITED) && !cx.is_a(escape.tag(cx), &ROOT)
}

/// A continuation takes its arguments as `return` does.
#[inline]
fn pack<'v>(cx: &mut Context<'v>, args: Args<'_, 'v>) -> Result<Value<'v>> {
    match args.positional() {
        _ if !args.keywords().is_empty() => cx.call_with(*cx.class(&VALUES), args),
        [] => Ok(Value::NONE),
        &[only] => Ok(only),
        several => Ok(*Tuple::new(cx, several)),
    }
}

/// The position on the dynamic chain of the root that an undelimited continuation ends at, while that lives.
#[inline]
fn find_root(cx: &Context, frames: Continuation) -> Option<usize> {
    cx.marks().iter().rposition(|mark| mark.is(frames.payload(cx)))
}

#[cold]
fn refuse_dead(cx: &Context) -> Thrown {
    cx.error(&errors::CONTINUATION_DEAD, "continuation target context is no longer alive")
}

/// Takes a [`Jump`] to the root, through the clean-up on the way.
fn escape_to_root<'v>(cx: &mut Context<'v>, frames: Continuation<'v>, value: Value<'v>) -> Thrown {
    let Some(root) = find_root(cx, frames) else { return refuse_dead(cx) };
    let shared = cx.marks()[root + 1..].iter().zip(frames.marks(cx)).take_while(|(live, own)| live.is(**own)).count();
    let jump = Jump::create(cx, &[*frames, value, (root + 1 + shared).into_value(cx)]);
    cx.escape(frames.payload(cx), *jump)
}

#[cold]
fn refuse_prompt(cx: &mut Context, search: PromptSearch, tag: Value, operation: &str) -> Thrown {
    let is_blocked = search == PromptSearch::BeyondGenerator;
    let (class, complaint) = match is_blocked {
        true => (&errors::PROMPT_UNREACHABLE, "cannot capture across a generator boundary"),
        false => (&errors::PROMPT_NOT_FOUND, "has no enclosing reset"),
    };
    let error = Exception::new(cx, class, &[*cx.str(format!("{operation} {complaint}"))]);
    let details = [("prompt_id", tag.some().unwrap_or(Value::int(0))), ("operation", *cx.str(operation))];
    let boundary = is_blocked.then(|| ("boundary", *cx.str("generator")));
    let stored =
        details.into_iter().chain(boundary).try_for_each(|(name, value)| cx.set_attr(*error, cx.name(name), value));
    stored.err().unwrap_or_else(|| cx.raise(error))
}

#[natives]
impl Named {
    fn __repr__(cx: &Context, this: Value) -> String {
        format!("<{} at {:#x}>", cx.short_type_name(this), this.identity())
    }
}

#[natives]
impl DelimitedMembers {
    #[intrinsic(Resume)]
    fn __call__<'v>(cx: &mut Context<'v>, this: Delimited<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        let value = pack(cx, args)?;
        let Some(lapsed) = this.ambient(cx).and_then(|ambient| ambient.lapsed(cx)) else {
            return Helpers::resume(cx, this, value);
        };
        let (marked, resume) = (routines::marked(cx)?, embed::helper_value(cx, "resume")?);
        cx.start_resumable_call(*marked, Args::new(&[*lapsed, resume, *this, value]))
    }
}

#[natives]
impl UndelimitedMembers {
    #[intrinsic(Jump)]
    fn __call__<'v>(cx: &mut Context<'v>, this: Undelimited<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        let value = pack(cx, args)?;
        let rooted = this.frames(cx).filter(|&frames| find_root(cx, frames).is_some());
        if this.may_escape(cx) || rooted.is_none() {
            if cx.find_prompt(*this) != PromptSearch::Absent {
                return Err(cx.escape(*this, value));
            }
            this.set_may_escape(cx, false);
        }
        rooted.ok_or_else(|| refuse_dead(cx))?.start_jump(cx, value, escape_to_root)
    }
}

#[natives]
impl Helpers {
    fn coroutine_root<'v>(cx: &Context<'v>) -> Root<'v> {
        Root::new(cx, Purpose::Coroutine)
    }

    #[intrinsic(Domestic)]
    fn current_root<'v>(cx: &Context<'v>) -> Value<'v> {
        Root::all(cx).next().map_or_else(|| *cx.class(&ROOT), |root| cx.pin(*root))
    }

    /// Runs a top-level form.
    fn run_form<'v>(cx: &mut Context<'v>, form: Value<'v>) -> Result<Step<'v>> {
        start_rooted(cx, form)
    }

    /// Wraps what `shift` has captured.
    #[intrinsic(Domestic)]
    fn delimited<'v>(cx: &mut Context<'v>, frames: OrNone<Continuation<'v>>, tag: Value<'v>) -> Result<Delimited<'v>> {
        let frames = frames.0.ok_or_else(|| refuse_prompt(cx, cx.find_prompt(tag), tag, "shift"))?;
        Ok(Delimited::create(cx, &[*frames, Bindings::in_force(cx, frames.marks(cx).len()).into_value(cx)]))
    }

    /// The first resumption from inside the handler takes over the extents that the handler is running in.
    #[intrinsic(Domestic)]
    fn resume<'v>(cx: &mut Context<'v>, continuation: Delimited<'v>, value: Value<'v>) -> Result<Step<'v>> {
        let frames = continuation.frames(cx);
        let Some(&outermost) = frames.marks(cx).first() else { return frames.start_resume(cx, value) };
        let live = if frames.has_resumed(cx) { None } else { cx.marks().iter().rposition(|mark| mark.is(outermost)) };
        let Some(first) = live else { return guard::start_rewind(cx, frames, 0, value) };
        Bindings::vacate(cx, first..first + frames.marks(cx).len());
        frames.start_resume(cx, value)
    }

    /// What a handler that has raised an exception gives its prompt, if it has called its continuation.
    fn handler_failure<'v>(
        cx: &Context<'v>,
        continuation: Delimited<'v>,
        raised: Exception<'v>,
    ) -> Option<Failure<'v>> {
        continuation.frames(cx).has_resumed(cx).then(|| Failure::create(cx, &[*raised]))
    }

    /// Wraps what `call/cc` has captured.
    #[intrinsic(Domestic)]
    fn undelimited<'v>(cx: &mut Context<'v>, frames: OrNone<Continuation<'v>>) -> Result<Undelimited<'v>> {
        if frames.0.is_none() && cx.find_prompt(Self::current_root(cx)) == PromptSearch::BeyondGenerator {
            return Err(cx.error(&classes::RUNTIME_ERROR, "call/cc cannot capture across a generator boundary"));
        }
        Ok(Undelimited::create(cx, &[frames.0.into_value(cx), Value::TRUE]))
    }

    fn abort<'v>(cx: &mut Context<'v>, tag: Value<'v>, value: Value<'v>) -> Result<()> {
        Err(match cx.find_prompt(tag) {
            PromptSearch::Absent => refuse_prompt(cx, PromptSearch::Absent, tag, "abort"),
            _ => cx.escape(tag, value),
        })
    }

    /// Takes a value to the generator's own frame, and leaves no extent on the way.
    fn relay<'v>(cx: &mut Context<'v>, frames: OrNone<Continuation<'v>>, value: Value<'v>) -> Result<()> {
        let refusal = || cx.error(&classes::RUNTIME_ERROR, "a continuation cannot yield outside its generator");
        let jump = Jump::create(cx, &[*frames.0.ok_or_else(refusal)?, value, Value::int(i32::MAX)]);
        Err(cx.escape(*cx.class(&JUMP), *jump))
    }

    /// Resumes a relayed yield with what was thrown in, or with what was sent, which is in a tuple.
    #[intrinsic(Domestic)]
    fn answer_relay<'v>(cx: &mut Context<'v>, jump: Jump<'v>, answer: Value<'v>) -> Result<Step<'v>> {
        match Exception::of(cx, answer) {
            Some(thrown) => jump.frames(cx).start_raise(cx, thrown),
            None => cx.get_item(answer, Value::int(0)).and_then(|sent| jump.frames(cx).start_resume(cx, sent)),
        }
    }

    /// Finishes a jump that has reached its root.
    #[intrinsic(Domestic)]
    fn land<'v>(cx: &mut Context<'v>, jump: Jump<'v>) -> Result<Step<'v>> {
        let shared = jump.kept(cx).saturating_sub(cx.marks().len());
        guard::start_rewind(cx, jump.frames(cx), shared, jump.value(cx))
    }
}
