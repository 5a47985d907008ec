//! Attributes and methods.

use quote::quote as q;

use crate::generate::model::Product::*;
use crate::generate::model::*;

pub fn families() -> Vec<Family> {
    let find = |finder| q!(#finder(cx, election, object, name, cache));
    vec![
        op("GetAttr", Value, "`object.name`.")
            .operands([slot("object"), name("name"), reach("reach")])
            .cache(q!(attribute::Cache), 40)
            .generic(q!(dialect::get_attr(cx, object, name)))
            .case(
                case!(Own(object: Shaped) => attribute::own(object, cache)).typed().when(find(q!(attribute::find_own))),
            )
            .case(
                case!(Spilled(object: Shaped) => attribute::spilled(cx, object, cache))
                    .when(find(q!(attribute::find_spilled))),
            )
            .case(
                case!(InDict(object: Shaped) => attribute::in_dict(cx, object, name, cache))
                    .when(find(q!(attribute::find_in_dict))),
            )
            .case(
                case!(Inherited(object: Shaped) => attribute::inherited(object, cache))
                    .when(find(q!(attribute::find_inherited))),
            )
            .case(
                case!(OfClass(object: Shaped) => attribute::of_class(object, cache))
                    .when(find(q!(attribute::find_of_class))),
            )
            .case(
                case!(Bound(object: Shaped) => attribute::bound(cx, object, cache))
                    .when(find(q!(attribute::find_bound))),
            )
            .case(
                case!(TupleItem(object: Shaped) => attribute::tuple_item(object, cache))
                    .when(find(q!(attribute::find_tuple_item))),
            )
            .case(
                case!(Field(object: Shaped) => attribute::field(cx, object, cache))
                    .when(find(q!(attribute::find_field))),
            )
            .case(
                case!(Getter(object: Shaped) => attribute::getter(cx, at, reach, object, cache))
                    .when(find(q!(attribute::find_getter)))
                    .transfers(),
            )
            .case(case!(Entry(object: Dict) => item::entry(cx, object, *name)).when(q!(cx.dialect.is_some())))
            .case(
                case!(Reserved(object: Shaped) => attribute::reserved(object, cache))
                    .typed()
                    .when(find(q!(attribute::find_reserved))),
            )
            .case(
                case!(OwnOfMany(object: Shaped) => attribute::own_of_many(object, cache))
                    .typed()
                    .when(find(q!(attribute::find_own_or_reserved)))
                    .or_after(&["Own", "Reserved", "OwnOfMany"]),
            )
            .case(
                case!(Shared(object: Shaped) => shared::attribute(cx, object, name))
                    .when(q!(shared::learn_attribute(cx, object, name)))
                    .after(&["Own", "Reserved", "OwnOfMany", "Inherited", "Spilled", "Shared"]),
            ),
        op("SetAttr", Nothing, "`object.name = value`.")
            .operands([slot("object"), read("value"), name("name")])
            .cache(q!(store::Cache), 48)
            .generic(q!(dialect::set_attr(cx, object, name, value)))
            .case(
                case!(Own(object: Shaped) => store::own(cx, object, value, cache))
                    .typed()
                    .when(find(q!(store::find_own))),
            )
            .case(
                case!(Spilled(object: Shaped) => store::spilled(cx, object, value, cache))
                    .when(find(q!(store::find_spilled))),
            )
            .case(
                case!(InDict(object: Shaped) => store::in_dict(cx, object, name, value, cache))
                    .when(find(q!(store::find_in_dict))),
            )
            .case(
                case!(Entry(object: Dict) => item::store_entry(cx, object, *name, value))
                    .when(q!(cx.dialect.is_some())),
            )
            .case(
                case!(Static(object: Class) => store::in_annex(cx, object, name, value)).when(q!(cx.dialect.is_some())),
            )
            .case(
                case!(OwnOfMany(object: Shaped) => store::own_of_many(cx, object, value, cache))
                    .when(find(q!(store::find_own)))
                    .after(&["Own", "OwnOfMany"]),
            )
            .case(
                case!(Shared(object: Shaped) => shared::store(cx, object, name, value))
                    .when(q!(shared::learn_store(cx, object, name)))
                    .after(&["OwnOfMany", "Shared"]),
            ),
        op("DeleteAttr", Nothing, "`del object.name`.")
            .operands([slot("object"), name("name")])
            .generic(q!(cx.start_set_attr(object, name, None))),
        op(
            "LoadMethod",
            Value,
            "What to call for `object.name(…)`. It writes the first argument, or unbound, to `receiver`.",
        )
        .operands([slot("object"), address("receiver"), name("name")])
        .cache(q!(method::Cache), 48)
        .generic(q!(method::load(cx, object, receiver, name)))
        .case(
            case!(Method(object: Shaped) => method::one(object, receiver, cache)).typed().when(find(q!(method::find))),
        )
        .case(
            case!(Immediate(object: Immediate) => method::one_of_many(object, receiver, cache))
                .when(find(q!(method::find)))
                .or_after(&["Immediate"]),
        )
        .case(case!(Own(object: Shaped) => method::own(object, receiver, cache)).when(find(q!(method::find_own))))
        .case(
            case!(InDict(object: Shaped) => method::in_dict(cx, object, receiver, name, cache))
                .when(find(q!(method::find_in_dict))),
        )
        .case(
            case!(BehindDict(object: Shaped) => method::behind_dict(cx, object, receiver, name, cache))
                .when(find(q!(method::find_behind_dict))),
        )
        .case(
            case!(OfClass(object: Shaped) => method::of_class(object, receiver, cache))
                .when(find(q!(method::find_of_class))),
        )
        .case(
            case!(Unbound(object: Shaped) => method::unbound(object, receiver, cache))
                .when(find(q!(method::find_unbound))),
        )
        .case(
            case!(OneOfMany(object: Shaped) => method::one_of_many(object, receiver, cache))
                .typed()
                .when(find(q!(method::find)))
                .after(&["Method", "OneOfMany"]),
        )
        .case(
            case!(Shared(object: Shaped) => shared::method(cx, object, receiver, name))
                .when(q!(shared::learn_method(cx, object, name)))
                .after(&["OneOfMany", "Shared"]),
        ),
        op("LoadSuperMethod", Value, "`LoadMethod` for `super(class, object).name(…)`.")
            .operands([slot("class"), slot("object"), address("receiver"), name("name")])
            .cache(q!(method::SuperCache), 56)
            .generic(q!(method::load_super(cx, class, object, receiver, name)))
            .case(
                case!(Method(object: Shaped) => method::inherited(class, object, receiver, cache))
                    .when(q!(method::find_inherited(cx, election, class, object, name, cache)))
                    .or_after(&["Method"]),
            ),
    ]
}
