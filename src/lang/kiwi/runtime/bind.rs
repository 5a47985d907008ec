//! Matching arguments to parameters. Names take their places first, and the others fill what is left.

use heddle::*;

use crate::lang::kiwi::compile::{Flavor, Traits};
use crate::lang::kiwi::value::raise;

/// The arguments by the parameters that they go to, and then the surplus ones.
fn arrange<'v>(
    cx: &Context<'v>,
    callee: &str,
    parameters: impl ExactSizeIterator<Item = impl AsRef<str>> + Clone,
    args: Args<'_, 'v>,
) -> Result<(Vec<Option<Value<'v>>>, Vec<Value<'v>>)> {
    let mut slots = vec![None; parameters.len()];
    for (name, value) in args.keywords().iter() {
        cx.spend(slots.len());
        let position = parameters.clone().position(|parameter| name.text() == parameter.as_ref());
        let unknown = || raise(cx, "RuntimeError", format!("'{callee}': no parameter named '{name}'."));
        slots[position.ok_or_else(unknown)?] = Some(value);
    }
    let mut positional = args.positional().iter().copied();
    slots.iter_mut().filter(|slot| slot.is_none()).for_each(|slot| *slot = positional.next());
    Ok((slots, positional.collect()))
}

pub(super) fn bind<'v>(cx: &mut Context<'v>, function: Function<'v>, args: Args<'_, 'v>) -> Result<Vec<Value<'v>>> {
    let bytecode = function.code(cx).bytecode();
    let (traits, parameters) = (Traits::of(bytecode), bytecode.parameters);
    if let (Flavor::Forwarder, 3, Some(&instance)) = (traits.flavor(), parameters.count(), args.positional().first()) {
        let named = (!args.keywords().is_empty()).then(|| args.keywords().to_dict(cx));
        return Ok(vec![instance, *Tuple::new(cx, args.skip(1).positional()), named.into_value(cx)]);
    }
    let (given, declared) = (args.positional(), parameters.declared());
    let fits = (parameters.rest && given.len() >= declared) || traits.flavor() == Flavor::Lambda;
    if fits && !parameters.named_rest && args.keywords().is_empty() {
        let (own, surplus) = given.split_at(declared.min(given.len()));
        let mut bound = Vec::with_capacity(parameters.count());
        bound.extend_from_slice(own);
        bound.resize(declared, Value::NONE);
        bound.extend(parameters.rest.then(|| *List::new(cx, surplus)));
        return Ok(bound);
    }
    let (slots, surplus) = arrange(cx, &bytecode.name, bytecode.locals[..declared].iter(), args)?;
    let hidden = traits.hidden_parameters();
    let is_required = |index: usize| index < hidden || traits.parameter(index - hidden).default.is_none();
    let lacks_one = slots.iter().enumerate().any(|(index, slot)| slot.is_none() && is_required(index));
    if traits.flavor() != Flavor::Lambda && (lacks_one || !(surplus.is_empty() || parameters.rest)) {
        let (least, most) =
            ((hidden..slots.len()).filter(|&index| is_required(index)).count(), slots.len().saturating_sub(hidden));
        let expected = match parameters.rest {
            true => format!("at least {least}"),
            false if least == most => most.to_string(),
            false => format!("within {least} and {most}"),
        };
        let given = (slots.iter().flatten().count() + surplus.len()).saturating_sub(hidden);
        return Err(miscounted(cx, &bytecode.name, &format!(" Expected {expected} but received {given}.")));
    }
    let mut bound: Vec<_> = slots.into_iter().map(|slot| slot.unwrap_or(Value::NONE)).collect();
    bound.extend(parameters.rest.then(|| *List::from_vec(cx, surplus)));
    bound.extend(parameters.named_rest.then(|| *Dict::new(cx)));
    Ok(bound)
}

pub(super) fn miscounted(cx: &Context, callee: &str, detail: &str) -> Thrown {
    let message = format!("The parameter count for function `{callee}` does not match parameters passed.{detail}");
    raise(cx, "ParameterCountMismatchError", message)
}

/// Natives take any argument by name too. Underscores around a name do not count.
fn call_native<'v>(cx: &mut Context<'v>, native: Native<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
    let signature = native.definition().signature;
    if signature.named_rest {
        return cx.start_call(*native, args);
    }
    let (names, named): (Vec<_>, Vec<_>) =
        args.keywords().iter().map(|(name, value)| (cx.name(name.to_string().trim_matches('_')), value)).unzip();
    let values = [args.positional(), &named].concat();
    let parameters = signature.parameters[..signature.positional].iter().map(|parameter| parameter.name);
    let (mut slots, surplus) = arrange(cx, signature.name, parameters, Args::with_names(cx, &values, &names))?;
    while slots.pop_if(|slot| slot.is_none()).is_some() {}
    let values: Vec<_> = slots.into_iter().map(|slot| slot.unwrap_or(Value::NONE)).chain(surplus).collect();
    cx.start_call(*native, Args::new(&values))
}

/// The calls that need more than an instruction.
#[natives]
impl Calls {
    fn call_with_names<'v>(cx: &mut Context<'v>, callee: Value<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        match (Native::exact(callee), Method::exact(callee)) {
            (Some(native), _) => call_native(cx, native, args),
            (_, Some(method)) if let Some(native) = Native::exact(method.function(cx)) => {
                args.prepended(&[method.receiver(cx)], |args| call_native(cx, native, args))
            }
            _ => cx.start_call(callee, args),
        }
    }

    /// The arguments of a call with splats. The last value here is a tuple that says which are splats.
    fn spread<'v>(cx: &mut Context<'v>, values: &[Value<'v>]) -> Result<Tuple<'v>> {
        let splats = values.last().copied().and_then(Tuple::exact).map_or(&[][..], Tuple::items);
        let spread = |(&value, splat): (&Value<'v>, &Value)| List::exact(value).filter(|_| splat.is(Value::TRUE));
        let count = values.iter().zip(splats).map(|pair| spread(pair).map_or(1, |list| list.len(cx))).sum();
        cx.reserve(count, 2 * size_of::<Value>())?;
        cx.spend(count);
        let mut arguments = Vec::with_capacity(count);
        for pair in values.iter().zip(splats) {
            arguments.extend_from_slice(spread(pair).map_or(std::slice::from_ref(pair.0), |list| list.items(cx)));
        }
        Ok(Tuple::new(cx, &arguments))
    }
}
