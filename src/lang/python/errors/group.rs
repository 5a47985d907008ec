//! Exception groups, and `except*`.

use foldhash::HashSet;
use heddle::*;

use super::BASE_EXCEPTION_GROUP;
use super::base::NOTES;
use super::traceback::innermost_entry;
use crate::lang::python::text::to_str;

/// Some exceptions that travel together.
#[record(BASE_EXCEPTION_GROUP)]
pub(super) struct Group<'v> {
    #[read_only]
    message: Value<'v>,
    /// At least one exception.
    #[read_only]
    exceptions: Tuple<'v>,
}

/// The class `ExceptionGroup`. A `ClassDef` cannot give it its two bases.
pub(crate) fn exception_group<'v>(cx: &mut Context<'v>) -> Class<'v> {
    static CLASS: Key = Key::new();
    if let Some(class) = cx.stored(&CLASS) {
        return Class::from_slot(class);
    }
    let members = Dict::new(cx);
    members.set_str(cx, "__module__", "builtins");
    let spec = ClassSpec {
        metaclass: cx.class(&classes::TYPE),
        name: cx.str("ExceptionGroup"),
        bases: &[cx.class(&BASE_EXCEPTION_GROUP), cx.class(&classes::EXCEPTION)],
        members,
        slots: &[],
        has_attributes: true,
    };
    let class = Class::new(cx, spec).expect("the bases agree");
    cx.store(&CLASS, *class);
    class
}

fn new_group<'v>(cx: &mut Context<'v>, message: Value, exceptions: Value) -> Result<Value<'v>> {
    cx.call(*cx.class(&BASE_EXCEPTION_GROUP), &[message, exceptions])
}

fn is_sequence(cx: &Context, value: Value) -> bool {
    cx.lookup_special(value, Special::GetItem).is_some() && Dict::of(value).is_none()
}

/// Which exceptions a split takes.
enum Matcher<'v> {
    Classes(Value<'v>),
    Predicate(Value<'v>),
    /// The leaves with these identities.
    Leaves(HashSet<u64>),
}

impl<'v> FromValue<'v> for Matcher<'v> {
    fn expected() -> &'static str {
        "a condition"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        let is_exception_class =
            |value: &Value| Class::of(*value).is_some_and(|class| class.extends(cx, &classes::BASE_EXCEPTION));
        if cx.is_callable(value) && Class::of(value).is_none() {
            Ok(Some(Self::Predicate(value)))
        } else if Tuple::exact(value).map_or(&[value][..], Tuple::items).iter().all(is_exception_class) {
            Ok(Some(Self::Classes(value)))
        } else {
            Err(cx.type_error(
                "expected an exception type, a tuple of exception types, or a callable (other than a class)",
            ))
        }
    }
}

impl Matcher<'_> {
    fn takes(&self, cx: &mut Context, exception: Value) -> Result<bool> {
        match self {
            Self::Classes(classes) => cx.matches_exception(exception, *classes),
            Self::Predicate(predicate) => cx.call(*predicate, &[exception]).and_then(|answer| cx.is_true(answer)),
            Self::Leaves(leaves) => Ok(leaves.contains(&exception.bits())),
        }
    }

    /// The part of an exception that is taken, and the rest if it is wanted. Either may be none.
    fn split<'v>(&self, cx: &mut Context<'v>, exception: Value<'v>, wants_rest: bool) -> Result<[Value<'v>; 2]> {
        cx.check_depth()?;
        if self.takes(cx, exception)? {
            return Ok([exception, Value::NONE]);
        }
        let Some(group) = Group::of(cx, exception) else {
            return Ok([Value::NONE, if wants_rest { exception } else { Value::NONE }]);
        };
        let sides = [List::new(cx, &[]), List::new(cx, &[])];
        cx.for_each(*group.exceptions(cx), |cx, member| {
            let parts = self.split(cx, member, wants_rest)?;
            sides.iter().zip(parts).filter(|(_, part)| !part.is_none()).try_for_each(|(side, part)| side.push(cx, part))
        })?;
        Ok([group.subset(cx, sides[0])?, group.subset(cx, sides[1])?])
    }
}

impl Group<'_> {
    /// A group like this one with other members, or none if there are none.
    fn subset<'w>(self, cx: &mut Context<'w>, members: List) -> Result<Value<'w>> {
        if members.len(cx) == 0 {
            return Ok(Value::NONE);
        }
        let derived = cx.call_method(*self, "derive", &[*members])?;
        if Group::of(cx, derived).is_none() {
            return Err(cx.type_error("derive must return an instance of BaseExceptionGroup"));
        }
        let (old, new) = (Exception::from_slot(*self), Exception::from_slot(derived));
        new.set_traceback(cx, old.traceback(cx));
        new.set_context(cx, old.context(cx));
        new.set_cause(cx, old.cause(cx));
        new.set_suppresses_context(cx, true);
        if let Some(notes) = cx.find_attr(*self, cx.name(NOTES))?.filter(|&notes| is_sequence(cx, notes)) {
            let notes = cx.list_of(notes)?;
            cx.set_attr(derived, cx.name(NOTES), *notes)?;
        }
        Ok(derived)
    }
}

#[natives]
impl GroupMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, args: Args<'_, 'v>) -> Result<Group<'v>> {
        let [message, members] = *args.positional() else {
            let given = args.positional().len();
            return Err(
                cx.type_error(format!("BaseExceptionGroup.__new__() takes exactly 2 arguments ({given} given)"))
            );
        };
        if Str::of(message).is_none() {
            let found = cx.type_name(message);
            return Err(cx.type_error(format!("BaseExceptionGroup.__new__() argument 1 must be str, not {found}")));
        } else if !is_sequence(cx, members) {
            return Err(cx.type_error("second argument (exceptions) must be a sequence"));
        }
        let members = cx.tuple_of(members)?;
        if members.items().is_empty() {
            return Err(cx.value_error("second argument (exceptions) must be a non-empty sequence"));
        } else if let Some(index) = members.items().iter().position(|&member| Exception::of(cx, member).is_none()) {
            return Err(cx.value_error(format!("Item {index} of second argument (exceptions) is not an exception")));
        }
        let (ordinary, mut class) = (exception_group(cx), cls);
        if members.items().iter().all(|&member| cx.is_a(member, &classes::EXCEPTION)) {
            class = if cls.is(*cx.class(&BASE_EXCEPTION_GROUP)) { ordinary } else { cls };
        } else if cls.is(*ordinary) {
            return Err(cx.type_error("Cannot nest BaseExceptions in an ExceptionGroup"));
        } else if cls.extends(cx, &classes::EXCEPTION) {
            return Err(cx.type_error(format!("Cannot nest BaseExceptions in '{}'", cls.name(cx))));
        }
        let group = Group::create_as(cx, class, &[*Tuple::new(cx, args.positional())])?;
        group.set_message(cx, message);
        group.set_exceptions(cx, members);
        Ok(group)
    }

    fn __str__<'v>(cx: &mut Context<'v>, this: Group<'v>) -> Result<Str<'v>> {
        let count = this.exceptions(cx).items().len();
        let tally = cx.str(format!(" ({count} sub-exception{})", if count == 1 { "" } else { "s" }));
        to_str(cx, this.message(cx))?.concat(cx, tally)
    }

    /// Makes a group with the same message and other members.
    fn derive<'v>(cx: &mut Context<'v>, this: Group<'v>, members: Value<'v>) -> Result<Value<'v>> {
        new_group(cx, this.message(cx), members)
    }

    /// Returns the part of the group that meets a condition, and the rest.
    fn split<'v>(cx: &mut Context<'v>, this: Group<'v>, condition: Matcher<'v>) -> Result<Tuple<'v>> {
        condition.split(cx, *this, true).map(|parts| Tuple::new(cx, &parts))
    }

    /// Returns the part of the group that meets a condition.
    fn subgroup<'v>(cx: &mut Context<'v>, this: Group<'v>, condition: Matcher<'v>) -> Result<Value<'v>> {
        condition.split(cx, *this, false).map(|[taken, _]| taken)
    }
}

fn collect_leaves(cx: &mut Context, exception: Value, leaves: &mut HashSet<u64>) -> Result<()> {
    cx.check_depth()?;
    match Group::of(cx, exception) {
        Some(group) => cx.for_each(*group.exceptions(cx), |cx, member| collect_leaves(cx, member, leaves))?,
        None => _ = leaves.insert(exception.bits()),
    }
    Ok(())
}

/// A part of a group that was only raised again still has the history of the whole.
fn has_same_history(cx: &Context, part: Exception, whole: Exception) -> bool {
    let history = |exception: Exception| {
        let (traceback, cause, context) = (exception.traceback(cx), exception.cause(cx), exception.context(cx));
        [traceback.into_value(cx), cause.into_value(cx), context.into_value(cx)].map(Value::bits)
    };
    history(part) == history(whole)
}

#[natives]
impl Helpers {
    fn group_match<'v>(cx: &mut Context<'v>, rest: Value<'v>, named: Value<'v>) -> Result<(Value<'v>, Value<'v>)> {
        let matches = cx.matches_exception(rest, named)?;
        let is_group_class = |class: &Value| Class::from_slot(*class).extends(cx, &BASE_EXCEPTION_GROUP);
        if Tuple::of(named).map_or(&[named][..], Tuple::items).iter().any(is_group_class) {
            return Err(cx.type_error("catching ExceptionGroup with except* is not allowed. Use except instead."));
        }
        match (matches, Group::of(cx, rest)) {
            (true, Some(_)) => Ok((rest, Value::NONE)),
            (true, None) => {
                let group = new_group(cx, *cx.str(""), *Tuple::new(cx, &[rest]))?;
                Exception::from_slot(group).set_traceback(cx, cx.caller(0).map(|call| innermost_entry(cx, call)));
                Ok((group, Value::NONE))
            }
            (false, None) => Ok((Value::NONE, rest)),
            (false, Some(_)) => {
                let parts = cx.call_method(rest, "split", &[named])?;
                let is_part = |part: Value| part.is_none() || Exception::of(cx, part).is_some();
                match Tuple::exact(parts).map(Tuple::items) {
                    Some(&[taken, left, ..]) if is_part(taken) && is_part(left) => Ok((taken, left)),
                    _ => Err(cx.type_error(format!("{}.split must return a 2-tuple", cx.type_name(rest)))),
                }
            }
        }
    }

    fn group_merge<'v>(cx: &mut Context<'v>, original: Exception<'v>, outcomes: List<'v>) -> Result<Value<'v>> {
        if Group::of(cx, *original).is_none() {
            return Ok(outcomes.get(cx, 0).into_value(cx));
        }
        let (raised, mut unhandled) = (List::new(cx, &[]), HashSet::default());
        cx.for_each(*outcomes, |cx, outcome| match Exception::of(cx, outcome) {
            Some(part) if has_same_history(cx, part, original) => collect_leaves(cx, outcome, &mut unhandled),
            _ => raised.push(cx, outcome),
        })?;
        if !unhandled.is_empty()
            && let Some(rest) = Matcher::Leaves(unhandled).split(cx, *original, false)?[0].some()
        {
            raised.push(cx, rest)?;
        }
        if raised.len(cx) > 1 { new_group(cx, *cx.str(""), *raised) } else { Ok(raised.get(cx, 0).into_value(cx)) }
    }
}
