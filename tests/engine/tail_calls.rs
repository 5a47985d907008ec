//! Every handler in the opcode table has to end in a tail call.
//!
//! Each runs in a loop, hitting and missing, on a small native stack. A handler that made a real
//! call would leave its frame behind, and the loop's two probes of the stack would differ.

use std::collections::BTreeMap;

use heddle::bytecode::Instruction::{self, *};
use heddle::bytecode::{
    self, BinaryOp, Builder, CellOrigin, CompareOp, ExtentKind, Order, Parameters, Source, UnaryOp,
};
use heddle::*;

use crate::control::run_resumable;
use crate::support::{evaluate, globals, show};

const STACK_BYTES: usize = 384 << 10;

#[natives]
impl Probe {
    /// How far the native stack has got.
    fn probe() -> usize {
        let marker = 0_u8;
        std::ptr::from_ref(std::hint::black_box(&marker)).addr()
    }

    #[intrinsic(Len)]
    fn size(cx: &mut Context, this: Value) -> Result<usize> {
        cx.len(this)
    }

    #[intrinsic(AppendScalar)]
    fn push<'v>(cx: &mut Context<'v>, this: List<'v>, item: Value<'v>) -> Result<List<'v>> {
        this.push(cx, item).map(|()| this)
    }

    #[intrinsic(HasInstance)]
    fn has_instance(cx: &Context, class: Class, object: Value) -> bool {
        cx.is_instance(object, class)
    }

    #[intrinsic(Construct)]
    fn boxed<'v>(cx: &Context<'v>, item: Value<'v>) -> Boxed<'v> {
        Boxed::create(cx, &[item])
    }
}

#[record(BOXED)]
struct Boxed<'v> {
    item: Value<'v>,
}

static BOXED: ClassDef = ClassDef::new("Boxed").fields(Boxed::FIELDS);

static INTEROP: Interop = Interop {
    call_from_outside: |cx, function, args| cx.start_resumable_call(*function, args),
    foreign_result: |_, result| Ok(Step::done(result)),
    empty_variable: |cx, name| cx.type_error(name),
};

/// Python, with just enough of a dialect to reach the entries of a dict as fields.
static DIALECTAL: Language = Language {
    dialect: Some(&Dialect {
        wraps_integers: false,
        truncates_remainder: false,
        absent_is_none: false,
        binary: |cx, op, left, right| cx.start_binary(op, left, right),
        unary: |cx, op, operand| cx.start_unary(op, operand),
        compare: |cx, op, left, right| cx.start_compare(op, left, right),
        contains: |cx, container, item| cx.start_contains(container, item),
        get_item: |cx, container, key| cx.start_get_item(container, key),
        set_item: |cx, container, key, value| cx.start_set_item(container, key, Some(value)),
        iter: |cx, iterable| cx.start_iter(iterable),
        get_field: |cx, object, name| cx.start_get_item(object, *name),
        set_field: |cx, object, name, value| cx.start_set_item(object, *name, Some(value)),
        missing_method: |cx, object, name| cx.get_attr(object, name),
        missing_global: |cx, _, name| Err(cx.key_error(*name)),
        bind: |cx, _, _| Err(cx.type_error("arguments")),
        refuse_arguments: |cx, _, _| cx.type_error("arguments"),
    }),
    ..lang::python::LANGUAGE
};

const FIELDS: &str = "
def f(rows):
    start = probe()
    for o in rows:
        try: o.x = 1
        except TypeError: pass
        try: o.x = o
        except TypeError: pass
        try: o.x
        except TypeError: pass
    return probe() - start
f(([{}] * 300 + [1] * 9 + [int] * 300 + [1]) * 2)";

/// An instruction that takes its operands from the stack, and a Python list of operands for its cases.
struct Sample {
    instruction: fn(&mut Builder, usize) -> Instruction,
    /// How many instructions that makes.
    selectors: usize,
    rows: &'static str,
}

const SAMPLES: &[Sample] = {
    const fn one(instruction: fn(&mut Builder, usize) -> Instruction, rows: &'static str) -> Sample {
        Sample { instruction, selectors: 1, rows }
    }
    const ITEMS: &str = "[([1], 0), ((1,), 0), ('a', 0), (b'a', 0), (bytearray(1), 0), ({0: 1}, 0), ({'a': 1}, 'a'), (guest, 0), (packed, 0), (extended, 0)]";
    const STORES: &str = "[([1], 0, 1), (bytearray(1), 0, 1), ({}, 0, 1), (guest, 0, 1), (packed, 0, 1), (extended, 0, 1), ([1], slice(1), [2])]";
    &[
        Sample {
            instruction: |_, op| Binary(BinaryOp::ALL[op]),
            selectors: 14,
            rows: "[row for row in pairs if op not in (6, 8) or row[1] < 9] + [('a', 'b')]",
        },
        Sample {
            instruction: |_, op| Compare(CompareOp::ALL[op]),
            selectors: 6,
            rows: "pairs + [('a', 'b'), (None, 'a'), (one, None), ([], 1), ({1}, {2})]",
        },
        Sample {
            instruction: |_, op| Unary([UnaryOp::Neg, UnaryOp::Pos, UnaryOp::Invert, UnaryOp::Abs][op]),
            selectors: 4,
            rows: "[(1,)]",
        },
        one(|_, _| Is(true), "pairs"),
        one(|_, _| HasClass, "[(1, int)]"),
        one(|_, _| Not, "[(True,), (1,), ([],), (object(),)]"),
        one(|_, _| Contains(true), "[(1, {1: 2}), (1, {1}), (1, (1,)), (1, [1])]"),
        one(|_, _| MatchException, "[(KeyError(), KeyError), (KeyError(), OSError)]"),
        one(|_, _| GetItem, ITEMS),
        one(|_, _| SetItem(Order::ValueLast), STORES),
        one(|_, _| DeleteItem, "[({}, 0)]"),
        one(|_, _| Slice, "[('abc', 0, 1, 1), ([1], 0, 1, 1)]"),
        one(|_, _| BuildSlice, "[(0, 1, 1)]"),
        Sample {
            instruction: |_, op| {
                [BuildTuple(2), BuildList(2), BuildSet(2), BuildDict(1), BuildString(2), FormatWith, Swap][op]
            },
            selectors: 7,
            rows: "[('a', 's')]",
        },
        one(|_, _| BuildTuple(1), "[(1,)]"),
        one(|_, _| Format, "[('a',), (1,)]"),
        one(|_, _| Collect(0), "[([], 1)]"),
        Sample {
            instruction: |_, op| [Unpack(2), UnpackStar(1, 0), Unpack(1), Spread(2)][op],
            selectors: 4,
            rows: "[((1, 2),), ([1, 2],), (Pair(1, 2),)]",
        },
        one(|_, _| Iter, "[([],), ((),), (range(1),), (endless(),), ({1},), (Listed(),), (iter([]),)]"),
        one(|code, _| GetAttr(code.name("x")), "[(o,) for o in holders]"),
        one(
            |code, _| SetAttr(code.name("x"), Order::ValueLast),
            "[(o, 1) for o in holders if not isinstance(o, type) and 'x' not in vars(type(o))]",
        ),
        one(|code, _| DeleteAttr(code.name("x")), "[(object(),)]"),
        one(|code, _| PushCell(code.cell("captured", CellOrigin::Captured(bytecode::Cell(0)))), "[()]"),
        one(|code, _| StoreGlobal(code.name("stored")), "[(1,)]"),
        one(|code, _| Send(code.label()), "[(endless(), None)]"),
        one(|_, _| CallSpread, "[(dict, (), None), (one, (1,), None)]"),
        Sample { instruction: |_, op| [Raise, Reraise][op], selectors: 2, rows: "[(KeyError(),)]" },
    ]
};

/// What no one instruction can show, and the objects that the samples use.
const PROGRAM: &str = include_str!("tail_calls.py");

fn as_constant(value: Value) -> Option<bytecode::Constant> {
    use bytecode::Constant as C;
    Some(match (value.as_float(), Int::exact(value), Str::exact(value), Bytes::exact(value)) {
        (Some(float), ..) => C::float(float),
        (_, Some(int), ..) => C::Int(int.to_big().into_owned()),
        (_, _, Some(string), _) => C::str(string),
        (.., Some(bytes)) => C::Bytes(bytes.bytes().into()),
        _ if value.is_none() => C::None,
        _ => C::Tuple(Tuple::exact(value)?.items().iter().map(|&item| as_constant(item)).collect::<Option<_>>()?),
    })
}

/// `f(passes, operands…)`: loops over an instruction, and returns how far the native stack moved.
///
/// The bits of `constants` say which operands are fixed at those of `row`. The endings from 1 on
/// negate the result, once and twice, and branch on it, either way and in either direction.
fn looping(
    sample: &Sample,
    selector: usize,
    row: &[Value],
    constants: usize,
    ending: usize,
) -> Option<bytecode::Verified> {
    let mut code = Builder::new("f", Source::new("<test>", ""));
    let passes = code.local("passes");
    let operands: Vec<_> = row.iter().map(|_| code.local("operand")).collect();
    code.set_parameters(Parameters::positional(row.len() as u32 + 1));
    let (probe, instruction) = (code.name("probe"), (sample.instruction)(&mut code, selector));
    let [again, caught, onward, end] = [(); 4].map(|()| code.label());
    let one = code.constant(bytecode::Constant::int(1));
    let emit = |code: &mut Builder, instructions: &[Instruction]| instructions.iter().for_each(|&each| code.emit(each));
    let probe = [LoadGlobal(probe), Call(bytecode::Arguments::positional(0))];

    // `MatchException` leaves its exception, so every way round the loop has one more value.
    let depth = 1 + u32::from(instruction == MatchException);
    emit(&mut code, &probe);
    (1..depth).for_each(|_| code.emit(LoadLocal(operands[0])));
    // A head that ends in a plain jump is not rotated, so a branch to it stays a back edge.
    emit(
        &mut code,
        &[
            Label(again),
            LoadLocal(passes),
            Constant(one),
            Binary(BinaryOp::Sub),
            StoreLocal(passes),
            Jump(onward),
            Label(onward),
        ],
    );
    emit(&mut code, &[LoadLocal(passes), Branch(false, end)]);
    let outside = code.enter(ExtentKind::Catch(caught), depth);
    for (index, (&value, &local)) in row.iter().zip(&operands).enumerate().skip(depth as usize - 1) {
        if constants >> index & 1 == 1 { code.push_constant(as_constant(value)?) } else { code.emit(LoadLocal(local)) }
    }
    code.emit(instruction);
    let skipped = code.label();
    let is_test = matches!(instruction, Compare(_) | Is(_) | HasClass | Not | Contains(_) | MatchException);
    match ending {
        // What is yielded goes straight back to the head of the loop.
        0 if let Send(finished) = instruction => emit(&mut code, &[Pop, Pop, Jump(again), Label(finished)]),
        0 => {}
        _ if !is_test => return None,
        1 => code.emit(Not),
        2 => emit(&mut code, &[Not, Not]),
        3 | 4 => emit(
            &mut code,
            &[
                Branch(ending == 3, skipped),
                LoadLocal(passes),
                StoreLocal(passes),
                Label(skipped),
                LoadLocal(passes),
                StoreLocal(passes),
            ],
        ),
        _ => emit(&mut code, &[Branch(ending == 5, again), LoadLocal(passes), StoreLocal(passes)]),
    }
    if instruction.falls_through() {
        (depth..code.depth()).for_each(|_| code.emit(Pop));
        code.emit(Jump(again));
    }
    code.set_extent(outside);
    emit(&mut code, &[Label(caught), Pop, Jump(again), Label(end)]);
    (1..depth).for_each(|_| code.emit(Pop));
    emit(&mut code, &probe);
    emit(&mut code, &[Binary(BinaryOp::Sub), Return]);
    Some(code.finish().unwrap())
}

fn run_sample(cx: &mut Context, sample: &Sample, selector: usize) {
    let rows = evaluate(cx, &format!("op = {selector}\ntuple({})", sample.rows)).unwrap();
    let exercise = globals(cx).get_str(cx, "exercise").unwrap();
    for (first, &row) in Tuple::exact(rows).unwrap().items().iter().enumerate() {
        let row = Tuple::exact(row).unwrap().items();
        for (constants, ending) in
            (0..1 << row.len()).flat_map(|constants| (0..7).map(move |ending| (constants, ending)))
        {
            let Some(bytecode) = looping(sample, selector, row, constants, ending) else { continue };
            let code = Code::new(cx, bytecode, globals(cx), globals(cx));
            let cells: Vec<_> = code.bytecode().captures().map(|_| heddle::Cell::new(cx, None)).collect();
            let outcome =
                cx.call(exercise, &[*Function::new(cx, code, &cells).unwrap(), rows, Value::int(first as i32)]);
            assert_eq!(show(cx, outcome), "0", "{}", **code.bytecode());
        }
    }
}

fn run_everything(cx: &mut Context) {
    cx.set_interop(&INTEROP);
    let outcome = evaluate(cx, PROGRAM);
    assert_eq!(show(cx, outcome), "0");
    let outcome = run_resumable(cx, include_str!("tail_calls_resumable.py"));
    assert_eq!(show(cx, outcome), "0");
    for sample in SAMPLES {
        (0..sample.selectors).for_each(|selector| cx.scope(|cx| run_sample(cx, sample, selector)));
    }
}

fn run_fields(cx: &mut Context) {
    let outcome = evaluate(cx, FIELDS);
    assert_eq!(show(cx, outcome), "0");
}

/// Runs all the samples on a small stack, and gives the counts of all handlers if they are asked for.
fn run_at(tier: Tier, counts: bool) -> Vec<OpcodeCount> {
    let run = |language, samples: fn(&mut Context)| {
        let counts = Vm::new(language).enter(|cx| {
            cx.set_tier(tier);
            counts.then(|| cx.count_opcodes());
            for native in Probe::ALL {
                globals(cx).set_str(cx, native.signature.name, Native::new(cx, native, *cx.class(&BOXED)));
            }
            let has_instance = Native::exact(globals(cx).get_str(cx, "has_instance").unwrap()).unwrap();
            globals(cx).set_str(cx, "is_int", has_instance.bind(cx, *cx.class(&classes::INT)));
            samples(cx);
            cx.opcode_counts()
        });
        counts.unwrap()
    };
    let both = || std::iter::zip(run(&lang::python::LANGUAGE, run_everything), run(&DIALECTAL, run_fields));
    let sum = |(one, other): (OpcodeCount, OpcodeCount)| OpcodeCount {
        runs: one.runs + other.runs,
        misses: one.misses + other.misses,
        ..one
    };
    std::thread::scope(|scope| {
        let thread =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || both().map(sum).collect());
        thread.unwrap().join().unwrap()
    })
}

#[test]
fn every_handler_loops_without_growing_the_stack() {
    let counts = run_at(Tier::Elected, true);
    let idle: Vec<_> = counts
        .iter()
        .filter(|count| count.runs == 0)
        .map(|count| format!("{} {} {:?}", count.opcode, count.form, count.case))
        .collect();
    assert!(idle.is_empty(), "these handlers need a sample:\n{}", idle.join("\n"));

    // The cases that are left out have no guard that can fail.
    let mut misses = BTreeMap::<_, u64>::new();
    for count in counts.iter().filter(|count| !matches!(count.case, None | Some("Direct" | "Cached" | "Await"))) {
        *misses.entry((count.opcode, count.case)).or_default() += count.misses;
    }
    misses.retain(|_, misses| *misses == 0);
    assert!(misses.is_empty(), "these cases need a sample that misses: {:?}", misses.keys());
}

#[test]
fn tier_2_loops_without_growing_the_stack() {
    run_at(Tier::Typed, false);
}

/// The fused handlers are too many to give each a sample, so this reads the machine code of all of them.
#[test]
#[cfg(all(target_os = "linux", tail_calls, not(feature = "portable-dispatch")))]
fn no_handler_has_a_return_instruction() {
    let mut objdump = std::process::Command::new("objdump");
    let output = objdump
        .args(["--disassemble", "--demangle", "--no-show-raw-insn"])
        .arg(std::env::current_exe().unwrap())
        .output()
        .unwrap();
    let listing = String::from_utf8(output.stdout).unwrap();
    let functions = listing.split("\n\n").filter_map(|function| function.split_once(">:\n"));
    let is_handler = |name: &str| {
        let is_helper = ["_run", "_elect", "closure", "::counter"].iter().any(|part| name.contains(part));
        name.contains("exec::handlers::") && !is_helper
    };
    let handlers: Vec<_> = functions.filter(|(name, _)| is_handler(name)).collect();
    assert!(handlers.len() > 500, "only {} handlers were found", handlers.len());
    let returning: Vec<_> = handlers.iter().filter(|(_, code)| code.contains("\tret")).map(|(name, _)| name).collect();
    assert!(returning.is_empty(), "these make a call where they should jump: {returning:#?}");
}
