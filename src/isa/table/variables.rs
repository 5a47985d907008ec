//! Locals, cells and globals.

use quote::quote as q;

use crate::generate::model::Product::*;
use crate::generate::model::*;

pub fn families() -> Vec<Family> {
    vec![
        op("Move", Value, "Copies a value.").operands([read("source")]).direct(q!(source)),
        op("Rotate", Nothing, "Sinks the last of some slots to the first.")
            .operands([address("slots"), number("count")])
            .direct(q!(variable::rotate(slots, count))),
        op("CheckBound", Nothing, "Raises if a local is unbound.")
            .operands([slot("value"), number("local")])
            .generic(q!(variable::unbound_local(cx, at, local)))
            .direct(q!(variable::bound(value).map(drop))),
        op("MakeCell", Value, "Makes a cell that holds a value.")
            .operands([read("value")])
            .generic(q!(Cell::new(cx, Some(value))))
            .direct(q!(variable::make_cell(cx, value))),
        op("LoadCell", Value, "Reads one of the function's own cells.")
            .operands([slot("cell"), number("variable")])
            .generic(q!(variable::unbound_cell(cx, at, variable)))
            .direct(q!(variable::load_cell(cx, Cell::assume(cell)))),
        op("StoreCell", Nothing, "Writes one of the function's own cells.")
            .operands([slot("cell"), read("value")])
            .direct(q!(Cell::assume(cell).set(cx, Some(value)))),
        op("CapturedCell", Value, "Gives a captured cell itself.")
            .operands([number("index")])
            .direct(q!(*variable::captured(at, index))),
        op("LoadCaptured", Value, "Reads a captured cell.")
            .operands([number("index"), number("variable")])
            .generic(q!(variable::unbound_cell(cx, at, variable)))
            .direct(q!(variable::load_cell(cx, variable::captured(at, index)))),
        op("StoreCaptured", Nothing, "Writes a captured cell.")
            .operands([number("index"), read("value")])
            .direct(q!(variable::captured(at, index).set(cx, Some(value)))),
        op("LoadGlobal", Value, "Reads a global, or else a builtin.")
            .operands([name("name")])
            .cache(q!(global::Cache), 8)
            .generic(q!(global::load(cx, at, name)))
            .case(case!(Cached => global::load_cached(cache)).when(q!(global::find(cx, election, name, cache)))),
        op("StoreGlobal", Nothing, "Writes a global.")
            .operands([read("value"), name("name")])
            .cache(q!(global::StoreCache), 16)
            .generic(q!(global::store(cx, at, name, value)))
            .case(
                case!(Cached => global::store_cached(cx, value, cache))
                    .when(q!(global::find_own(cx, election, name, cache))),
            ),
        op("DeleteGlobal", Nothing, "Removes a global.")
            .operands([name("name")])
            .generic(q!(global::delete(cx, at, name))),
    ]
}
