//! Building containers, reaching into them, and iterating.

use quote::quote as q;

use crate::generate::model::Product::*;
use crate::generate::model::*;

/// Completes a case that calls a guest function, given its special method and its operands.
fn guest(case: Case, method: proc_macro2::TokenStream) -> Case {
    case.when(q!(special::find(cx, election, Special::#method)))
        .only("container", Origin::Slot)
        .or_after(&["Guest"])
        .transfers()
}

fn items() -> Vec<Family> {
    vec![
        op("GetItem", Value, "`container[key]`.")
            .operands([read("container"), read("key")])
            .generic(q!(dialect::get_item(cx, container, key)))
            .case(case!(List(container: List, key: Small) => item::of(cx, container.items(cx), key)).typed())
            .case(case!(Tuple(container: Tuple, key: Small) => item::of(cx, container.items(), key)).typed())
            .case(case!(Str(container: Str, key: Small) => item::character(cx, container, key)))
            .case(case!(Bytes(container: Bytes, key: Small) => item::byte(cx, container.bytes(), key)))
            .case(case!(ByteArray(container: ByteArray, key: Small) => item::byte(cx, container.bytes(cx), key)))
            .case(case!(Packed(container: Packed, key: Small) => item::unpacked(cx, container.0, key)))
            .case(case!(DictInt(container: Dict, key: Small) => item::int_entry(cx, container, key)))
            .case(case!(Dict(container: Dict) => item::entry(cx, container, key)).wide())
            .case(case!(Sequence(key: Small) => item::of_sequence(cx, container, key)).when(q!(matches!(container.kind(), Kind::List | Kind::Tuple))).only("container", Origin::Slot).after(&["List", "Tuple"]))
            .case(case!(Extended => item::of_extended(cx, container, key)).only("container", Origin::Slot).when(q!([Kind::Dict, Kind::List, Kind::Tuple].into_iter().any(|kind| item::extends(cx, container, Special::GetItem, kind)))))
            .case(guest(case!(Guest(container: Shaped) => special::enter(cx, site, at, container, key, None)), q!(GetItem, &[container.value, key]))),
        op("SetItem", Nothing, "`container[key] = value`.")
            .operands([slot("container"), read("key"), read("value")])
            .generic(q!(dialect::set_item(cx, container, key, value)))
            .case(case!(List(container: List, key: Small) => item::store(cx, container, key, value)).typed())
            .case(case!(ByteArray(container: ByteArray, key: Small, value: Small) => item::store_byte(cx, container, key, value)))
            .case(case!(Packed(container: Packed, key: Small) => item::pack(cx, container.0, key, value)))
            .case(case!(ListPart(container: List, key: Bounds, value: List) => item::store_part(cx, container, key.0, value)))
            .case(case!(Dict(container: Dict) => item::store_entry(cx, container, key, value)))
            .case(case!(Extended => item::store_in_extended(cx, container, key, value)).when(q!(item::extends(cx, container, Special::SetItem, Kind::Dict))))
            .case(guest(
                case!(Guest(container: Shaped) => special::enter(cx, site, at, container, key, Some(value))),
                q!(SetItem, &[container.value, key, value]),
            )),
        op("DeleteItem", Nothing, "`del container[key]`.")
            .operands([slot("container"), slot("key")])
            .generic(q!(cx.start_set_item(container, key, None))),
        op("Slice", Value, "`container[start:stop:step]`.")
            .operands([slot("container"), read("start"), read("stop"), read("step")])
            .generic(q!(cx.start_slice(container, [start, stop, step])))
            .case(case!(List(container: List) => item::part(cx, container, start, stop, step)))
.case(case!(Str(container: Str) => item::substring(cx, container, start, stop, step))),
        op("Contains", Truth, "`item in container`.")
            .operands([read("item"), read("container")])
            .generic(q!(dialect::contains(cx, container, item)))
            .case(case!(Dict(container: Dict) => item::has_key(cx, container, item)))
            .case(case!(Set(container: Set) => item::has_member(cx, container, item)))
            .case(case!(List(container: List) => item::has_item(container.items(cx), item)))
            .case(case!(Tuple(container: Tuple) => item::has_item(container.items(), item))),
    ]
}

fn displays() -> Vec<Family> {
    let extended = |case: Case| case.when(q!(item::extends(cx, source, Special::Iter, Kind::Tuple)));
    let many = |name, doc| op(name, Value, doc).operands([address("items"), number("count")]);
    vec![
        many("BuildTuple", "Makes a tuple.")
            .generic(q!(Tuple::new(cx, items.first(count))))
            .direct(q!(build::tuple(cx, items, count))),
        op("BuildPair", Value, "Makes a tuple of two.")
            .operands([read("first"), read("second")])
            .generic(q!(Tuple::new(cx, &[first, second])))
            .direct(q!(build::pair(cx, first, second))),
        many("BuildList", "Makes a list.").direct(q!(build::list(cx, items.first(count)))),
        many("BuildSet", "Makes a set.").generic(q!(build::set(cx, items.first(count)))),
        many("BuildDict", "Makes a dict of alternate keys and values.")
            .generic(q!(build::dict(cx, items.first(count)))),
        many("BuildString", "Joins strings.")
            .generic(q!(build::string(cx, items.first(count))))
            .direct(q!(build::short_string(cx, items.first(count)).ok_or(Bail::Slow))),
        many("BuildSlice", "Makes a slice.")
            .generic(q!(Slice::create(cx, items.first(count))))
            .direct(q!(build::slice(cx, items))),
        op("Format", Value, "Turns a value into a string.")
            .operands([slot("value")])
            .generic(q!(build::format(cx, value, None)))
            .case(case!(Str(value: Str) => Ok(*value)))
            .case(case!(Int(value: Small) => Ok(build::digits(cx, value.get())))),
        op("FormatWith", Value, "Turns a value into a string, as a specification says.")
            .operands([slot("value"), read("specification")])
            .generic(q!(build::format(cx, value, Some(specification)))),
        op("Collect", Nothing, "Adds an item to a list or a set.")
            .operands([slot("container"), read("item")])
            .generic(q!(build::collect(cx, container, item)))
            .case(case!(List(container: List) => item::append(cx, container, item)).typed()),
        op("UnpackPair", Nothing, "Takes the two items of an iterable.")
            .operands([slot("source"), address("first"), address("second")])
            .generic(q!(unpack::any_pair(cx, source, first, second)))
            .case(case!(Tuple(source: Tuple) => unpack::pair(source.items(), first, second)))
            .case(case!(List(source: List) => unpack::pair(source.items(cx), first, second)))
.case(extended(case!(Extended => unpack::of_extended(cx, source).and_then(|items| unpack::pair(items, first, second))))),
        op("Unpack", Nothing, "Takes the items of an iterable, last first.")
            .operands([slot("source"), address("items"), number("count")])
            .generic(q!(unpack::any(cx, source, items, count)))
            .case(case!(Tuple(source: Tuple) => unpack::exactly(source.items(), items, count)))
            .case(case!(List(source: List) => unpack::exactly(source.items(cx), items, count))),
        op("UnpackInto", Nothing, "Takes the items of an iterable into neighbouring variables, first first.")
            .operands([slot("source"), address("variables"), number("count")])
            .generic(q!(unpack::any_in_order(cx, source, variables, count)))
            .case(case!(Tuple(source: Tuple) => unpack::in_order(source.items(), variables, count)))
            .case(case!(List(source: List) => unpack::in_order(source.items(cx), variables, count)))
.case(extended(case!(Extended => unpack::of_extended(cx, source).and_then(|items| unpack::in_order(items, variables, count))))),
        op("UnpackStar", Nothing, "`Unpack`, with a list of the items between the first and the last few.")
            .operands([slot("source"), address("items"), number("before"), number("after")])
            .generic(q!(unpack::starred(cx, source, items, before, after))),
        op("Spread", Nothing, "Takes the count, the kind and the first items of a sequence, for a pattern.")
            .operands([slot("source"), address("slots"), number("limit")])
            .direct(q!(spread::spread(cx, source, slots, limit))),
    ]
}

fn iteration() -> Vec<Family> {
    vec![
        op("Iter", Value, "`iter(iterable)`.")
            .operands([slot("iterable")])
            .generic(q!(dialect::iter(cx, iterable)))
            .case(case!(List(iterable: List) => iterate::over(cx, ShapeId::LIST_CURSOR, *iterable)))
            .case(case!(Tuple(iterable: Tuple) => iterate::over(cx, ShapeId::TUPLE_CURSOR, *iterable)))
            .case(case!(Range(iterable: Range) => iterate::over_range(cx, iterable)))
            .case(case!(Generator(iterable: PlainGenerator) => Ok(*iterable.0)))
            .case(
                case!(Iterator => iterate::itself(iterable))
                    .when(q!(iterate::itself(iterable).is_ok() && cx.dialect.is_none())),
            )
            .case(case!(Set(iterable: Set) => iterate::over_set(cx, iterable)))
            .case(case!(Extended => iterate::over_extended(cx, iterable)).when(q!(item::extends(
                cx,
                iterable,
                Special::Iter,
                Kind::List
            )))),
        op("Next", Item, "Fetches an iterator's next item.")
            .operands([slot("iterator"), reach("reach")])
            .generic(q!(cx.start_next(iterator)))
            .case(case!(Range(iterator: RangeCursor) => iterate::number(cx, iterator.0)))
            .case(case!(List(iterator: ListCursor) => iterate::list_item(cx, iterator.0, 1)))
            .case(case!(Reversed(iterator: ReversedCursor) => iterate::list_item(cx, iterator.0, -1)))
            .case(case!(Tuple(iterator: TupleCursor) => iterate::tuple_item(cx, iterator.0)))
            .case(case!(Str(iterator: StrCursor) => iterate::character(cx, iterator.0)))
            .case(case!(Keys(iterator: KeyCursor) => iterate::entry(cx, iterator.0, DictPart::Keys)))
            .case(case!(Values(iterator: ValueCursor) => iterate::entry(cx, iterator.0, DictPart::Values)))
            .case(case!(Items(iterator: ItemCursor) => iterate::entry(cx, iterator.0, DictPart::Items)))
            .case(case!(Set(iterator: SetCursor) => iterate::member(cx, iterator.0)))
            .case(case!(Enumerate(iterator: Enumerating) => iterate::numbered(cx, iterator.0)))
            .case(case!(Zip(iterator: Zipping) => iterate::zipped(cx, iterator.0)))
            .case(
                case!(Generator(iterator: PlainGenerator) => generator::resume(cx, at, reach, iterator.0, Value::NONE))
                    .transfers(),
            ),
        op("Send", Item, "Sends a value to a generator or an iterator, and fetches what that yields.")
            .operands([slot("iterator"), slot("value"), reach("reach")])
            .generic(q!(cx.start_send(iterator, value)))
            .case(
                case!(Generator(iterator: Generator) => generator::resume(cx, at, reach, iterator, value)).transfers(),
            ),
        op("TakeReturned", Value, "Gives the result of the iterator that has just ended.")
            .direct(q!(std::mem::replace(&mut cx.returned, Value::NONE))),
    ]
}

pub fn families() -> Vec<Family> {
    [items(), displays(), iteration()].concat()
}
