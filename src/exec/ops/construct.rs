//! Calling a class. The initializer runs as a routine that returns the instance, so there is one frame.

use super::call::{self, Cache, Call};
use super::plan::Plan;
use crate::bytecode::{FunctionKind, Instruction, Local};
use crate::exec::conclude::run_generic;
use crate::exec::prelude::*;
use crate::lower::Purpose;

/// The most inline slots that a fast path allocates.
const MAX_CAPACITY: u16 = 60;

/// The class, if calling it does nothing that a fast path cannot.
fn ordinary_class(cx: &Context<'static>, election: &Election, call: Call, cache: &mut Cache) -> Option<Class<'static>> {
    let class = Class::exact(call.callee).filter(|_| !call.has_receiver())?;
    let is_special =
        cx.overridden(*class, Special::Call).is_some() || class.lookup(cx, cx.special(Special::Del)).is_some();
    if is_special || class.is_abstract(cx) || class.root(cx).1 > MAX_CAPACITY {
        return None;
    }
    [class, cx.class_of(*class)].into_iter().for_each(|watched| election.watch(cx, *watched));
    (cache.callee, (cache.shape, cache.capacity)) = (*class, class.root(cx));
    Some(class)
}

/// The same, if its instances have no fields.
fn plain_class(cx: &Context<'static>, election: &Election, call: Call, cache: &mut Cache) -> Option<Class<'static>> {
    let class = ordinary_class(cx, election, call, cache)?;
    (class.native_base(cx) == &classes::OBJECT && class.overridden(cx, Special::New).is_none()).then_some(class)
}

fn initializer(
    cx: &mut Context<'static>,
    election: &Election,
    call: Call,
    cache: &mut Cache,
) -> Option<Function<'static>> {
    let function = Function::exact(plain_class(cx, election, call, cache)?.overridden(cx, Special::Init)?)?;
    let code = function.code(cx);
    let bytecode = code.bytecode();
    // One that has been lowered for a call can be lowered again without an error.
    code.fixed()
        .routines
        .get(Purpose::Call)
        .filter(|routine| routine.is_small() && bytecode.kind == FunctionKind::Plain)?;
    let loses_instance = |instruction| {
        matches!(
            instruction,
            Instruction::StoreLocal(Local(0)) | Instruction::DeleteLocal(Local(0)) | Instruction::ClearLocal(Local(0))
        )
    };
    if bytecode.parameters.positional == 0
        || code.fixed().is_guarded
        || bytecode.has_prompts()
        || bytecode.statements.iter().any(|statement| loses_instance(statement.instruction))
    {
        return None;
    }
    election.watch(cx, *function);
    (cache.function, cache.entry) = (*function, code.routine(cx, Purpose::Initialize).ok()?.site(0));
    Some(function)
}

pub fn find_exact(cx: &mut Context<'static>, election: &Election, call: Call, cache: &mut Cache) -> bool {
    call.names.is_none()
        && initializer(cx, election, call, cache)
            .is_some_and(|function| call::direct_entry(cx, *function, call.count + 1).is_ok())
}

pub fn find_adapted(cx: &mut Context<'static>, election: &Election, call: Call, cache: &mut Cache) -> bool {
    let plan =
        initializer(cx, election, call, cache).and_then(|function| Plan::new(cx, election, function, call, true));
    plan.map(|plan| cache.plan = plan).is_some()
}

pub fn find_bare(cx: &Context<'static>, election: &Election, call: Call, cache: &mut Cache) -> bool {
    call.count == 0
        && plain_class(cx, election, call, cache).is_some_and(|class| class.overridden(cx, Special::Init).is_none())
}

#[inline(always)]
fn allocate(cx: &Context, cache: &Cache) -> Fast<Raw> {
    // SAFETY: `ordinary_class` took the root from the class.
    unsafe { Instance::try_new(cx, cache.shape, cache.capacity) }.ok_or(Bail::Slow)
}

#[inline(always)]
pub fn bare(cx: &Context, call: Call, cache: &Cache) -> Fast<Raw> {
    call.expect(cache).and_then(|()| allocate(cx, cache))
}

#[inline(always)]
pub fn exact(cx: &Context, call: Call, cache: &Cache) -> Fast<Transfer> {
    let vacancy = call.expect(cache).and_then(|()| call.vacancy())?;
    call.receiver_slot().set(0, allocate(cx, cache)?);
    Ok(call::enter(vacancy, cache.function, cache.entry))
}

#[inline(always)]
pub fn adapted(cx: &Context, call: Call, cache: &Cache) -> Fast<Transfer> {
    let vacancy = call.expect(cache).and_then(|()| cache.plan.vacancy(call))?;
    call.receiver_slot().set(0, allocate(cx, cache)?);
    cache.plan.fill(call, vacancy);
    Ok(call::enter(vacancy, cache.function, cache.entry))
}

/// An exception class whose constructor is the base's, which only keeps the arguments.
pub fn find_exception(cx: &Context<'static>, election: &Election, call: Call, cache: &mut Cache) -> bool {
    let Some(class) = ordinary_class(cx, election, call, cache).filter(|_| call.names.is_none()) else { return false };
    let base = cx.class(&classes::BASE_EXCEPTION);
    let member = |class: Class, special| class.lookup(cx, cx.special(special)).map(Value::bits);
    class.is_subclass(cx, base)
        && class.reserved_slots(cx) == Exception::FIELDS.len()
        && [Special::New, Special::Init].into_iter().all(|special| member(class, special) == member(base, special))
}

#[inline(always)]
pub fn exception(cx: &Context, call: Call, cache: &Cache) -> Fast<Raw> {
    call.expect(cache)?;
    let arguments = Tuple::try_new(cx, call.count, |index| call.arguments().get(index)).ok_or(Bail::Slow)?;
    // SAFETY: `ordinary_class` took the root from the class.
    unsafe { Instance::try_record(cx, cache.shape, cache.capacity, &[arguments]) }.ok_or(Bail::Slow)
}

pub fn find_record(cx: &Context<'static>, election: &Election, call: Call, cache: &mut Cache) -> bool {
    let native = Native::exact(call.callee).filter(|native| native.intrinsic() == Some(Intrinsic::Construct));
    let class = native.and_then(|native| {
        let (class, signature) = (Class::exact(native.owner())?, native.definition().signature);
        let fields = class.definition(cx).filter(|definition| definition.is_record())?.inherited_slots();
        let fits = (signature.required..=signature.positional.min(fields)).contains(&call.count);
        (fits && call.names.is_none() && !call.has_receiver() && class.root(cx).1 <= MAX_CAPACITY).then_some(class)
    });
    election.watch(cx, call.callee);
    class.map(|class| (cache.callee, (cache.shape, cache.capacity)) = (call.callee, class.root(cx))).is_some()
}

#[inline(always)]
pub fn record(cx: &Context, call: Call, cache: &Cache) -> Fast<Raw> {
    call.expect(cache)?;
    // SAFETY: `find_record` took the root from the class, which has a field for each argument.
    unsafe { Instance::try_record(cx, cache.shape, cache.capacity, call.arguments().first(call.count)) }
        .ok_or(Bail::Slow)
}

/// A class whose `__new__` is a native.
pub fn find_built_in(cx: &Context<'static>, election: &Election, call: Call, cache: &mut Cache) -> bool {
    let class = Class::exact(call.callee)
        .filter(|class| !call.has_receiver() && cx.overridden(**class, Special::Call).is_none());
    let Some((class, new)) = class.and_then(|class| Some((class, class.overridden(cx, Special::New)?))) else {
        return false;
    };
    if new.shape() != ShapeId::NATIVE || Native::exact(new).is_some_and(|new| new.receiver().is_some()) {
        return false;
    }
    [class, cx.class_of(*class)].into_iter().for_each(|watched| election.watch(cx, *watched));
    (cache.callee, cache.function) = (*class, new);
    true
}

#[inline(always)]
pub fn built_in(cx: &mut Context<'static>, call: Call, cache: &Cache) -> Fast<Transfer> {
    #[inline(never)]
    fn run(at: Position, cx: &mut Context<'static>, new: Native<'static>, values: &[Raw], names: Raw) -> Position {
        let args = Args { values, names };
        run_generic(cx, at, Conclusion::Store, |cx| {
            let step = (new.definition().entry)(cx, args)?;
            cx.start_after_new(step, Class::from_slot(values[0]), args.skip(1))
        })
    }
    call.expect(cache)?;
    // SAFETY: `find_built_in` checked the kind.
    let new = unsafe { Native::assume(cache.function) };
    Ok(Transfer::Resume(run(call.at, cx, new, call.with_receiver(call.callee).values(), call.names)))
}
