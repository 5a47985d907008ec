//! The `reflector` package: a program's view of itself.

use heddle::*;

use super::Package;
use crate::lang::kiwi::compile::{Flavor, THIS, Traits};
use crate::lang::kiwi::runtime;
use crate::lang::kiwi::value::{Integer, hashmap, invalid_operation};

pub(super) static REFLECTOR: Package = Package {
    natives: &[Reflector::ALL],
    source: include_str!("reflector.kiwi"),
    structs: &["Callable"],
    ..Package::new("reflector")
};

/// The numbers that `fflags` gives.
const SUB_FRAME: i32 = 1 << 1;
const IN_OBJECT: i32 = 1 << 6;
const IN_LAMBDA: i32 = 1 << 7;

fn flavor(cx: &Context, function: Function) -> Flavor {
    Traits::of(function.code(cx).bytecode()).flavor()
}

/// The keys whose values pass a test, in order.
fn names_in<'v>(cx: &Context<'v>, dict: Dict, accepts: impl Fn(Value) -> bool) -> Vec<String> {
    let mut names: Vec<_> = dict
        .entries(cx)
        .filter(|&(_, value)| accepts(value))
        .filter_map(|(name, _)| Some(Str::exact(name)?.to_string()))
        .collect();
    names.sort();
    names
}

#[natives]
impl Reflector {
    /// The names of the calls under way, innermost first.
    fn callstack(cx: &Context) -> Vec<String> {
        let name = |call: &Activation| match call.function.code(cx).bytecode().qualified_name.as_str() {
            "<main>" => "__global__".to_owned(),
            name => name.to_owned(),
        };
        cx.callers().iter().filter(|call| flavor(cx, call.function) != Flavor::Forwarder).map(name).collect()
    }

    fn fflags(cx: &Context, frame_index: OrNone<Integer>) -> Result<Vec<i32>> {
        let depth = usize::try_from(frame_index.0.map_or(0, |index| index.0));
        let depth = depth.map_err(|_| invalid_operation(cx, "Frame index must be non-negative"))?;
        let too_deep = || invalid_operation(cx, format!("Only {} frames exist", cx.callers().len()));
        Ok(match flavor(cx, cx.caller(depth).ok_or_else(too_deep)?.function) {
            Flavor::TopLevel => vec![],
            Flavor::Function => vec![SUB_FRAME],
            Flavor::Lambda => vec![IN_LAMBDA, SUB_FRAME],
            Flavor::Method | Flavor::Forwarder => vec![IN_OBJECT, SUB_FRAME],
        })
    }

    fn getfunc<'v>(cx: &mut Context<'v>, func_name: Str<'v>) -> Result<Option<Value<'v>>> {
        let found = runtime::find_global(cx, runtime::program_globals(cx), &func_name.to_string())?;
        Ok(found.filter(|&found| Class::exact(found).is_none() && cx.is_callable(found)))
    }

    fn objcontext<'v>(cx: &Context<'v>) -> Option<Value<'v>> {
        runtime::instance_of_caller(cx)
    }

    /// A call that is still under way has returned nothing.
    fn retval() {}

    fn state<'v>(cx: &mut Context<'v>) -> Result<Dict<'v>> {
        let globals = runtime::program_globals(cx);
        let mut packages = names_in(cx, runtime::defined_packages(cx), |_| true);
        packages.extend(Package::all().filter(|package| package.is_public()).map(|package| package.name.to_owned()));
        packages.sort();
        packages.dedup();
        let is_function =
            |value: Value| Function::exact(value).is_some_and(|function| flavor(cx, function) == Flavor::Function);
        let (structs, functions) =
            (names_in(cx, globals, |value| Class::exact(value).is_some()), names_in(cx, globals, is_function));
        let stack = List::new(cx, &[]);
        for depth in (0..cx.callers().len()).rev() {
            cx.spend(depth);
            cx.poll()?;
            let variables = cx.caller_variables(depth).into_iter().filter(|(name, _)| name.text() != THIS);
            let variables: Vec<_> =
                variables.map(|(name, value)| hashmap::record(cx, &[(&name.to_string(), value)])).collect();
            let frame = hashmap::record(cx, &[("variables", variables.into_value(cx))]);
            stack.push(cx, *frame)?;
        }
        let [packages, structs, functions] = [packages, structs, functions].map(|names| names.into_value(cx));
        Ok(hashmap::record(
            cx,
            &[("packages", packages), ("structs", structs), ("functions", functions), ("stack", *stack)],
        ))
    }
}
