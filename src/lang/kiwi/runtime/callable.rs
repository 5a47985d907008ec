//! The methods of functions and lambdas.

use heddle::*;

use crate::lang::kiwi::compile::Traits;
use crate::lang::kiwi::value::hashmap;

/// The function behind a method, a decorated one included, and how many of its arguments are fixed.
fn unbound<'v>(cx: &Context<'v>, callable: Value<'v>) -> (Value<'v>, usize) {
    match Method::exact(callable) {
        Some(method) if Function::exact(method.receiver(cx)).is_some() => (method.receiver(cx), 1),
        Some(method) => (method.function(cx), 1),
        None => (callable, 0),
    }
}

fn describe<'v>(cx: &mut Context<'v>, name: &str, default: Value<'v>, hint: &text::Text, position: usize) -> Dict<'v> {
    let mut fields = vec![("name", *cx.str(name)), ("default_value", default)];
    fields.extend((!hint.is_empty()).then(|| ("type", *cx.str(hint))));
    fields.push(("position", position.into_value(cx)));
    hashmap::record(cx, &fields)
}

#[natives]
impl Callables {
    fn call<'v>(cx: &mut Context<'v>, this: Value<'v>, arguments: OrNone<List<'v>>) -> Result<Step<'v>> {
        let arguments = arguments.0.map_or(Vec::new(), |arguments| cx.pin_all(arguments.items(cx)));
        cx.spend(arguments.len());
        cx.start_call(this, Args::new(&arguments))
    }

    fn parameters<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<Vec<Dict<'v>>> {
        let (callable, fixed) = unbound(cx, this);
        let Some(function) = Function::exact(callable) else {
            let parameters = Native::exact(callable).map_or(&[][..], |native| native.definition().signature.parameters);
            let listed = parameters.iter().skip(fixed).enumerate();
            return Ok(listed
                .map(|(at, parameter)| describe(cx, parameter.name, Value::NONE, "".as_ref(), at))
                .collect());
        };
        let bytecode = function.code(cx).bytecode();
        let traits = Traits::of(bytecode);
        let names = bytecode.locals[..bytecode.parameters.declared()].iter().skip(traits.hidden_parameters());
        let described = names.enumerate().map(|(position, name)| {
            let parameter = traits.parameter(position);
            let default = parameter.default.map_or(Ok(Value::NONE), |default| cx.constant(default))?;
            Ok(describe(cx, name, default, parameter.hint, position))
        });
        described.collect()
    }

    fn returns<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Str<'v> {
        let hint =
            Function::exact(unbound(cx, this).0).map(|function| Traits::of(function.code(cx).bytecode()).returns());
        cx.str(hint.filter(|hint| !hint.is_empty()).unwrap_or("any".as_ref()))
    }

    fn to_lambda<'v>(this: Value<'v>) -> Value<'v> {
        this
    }
}
