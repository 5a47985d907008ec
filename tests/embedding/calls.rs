//! Calls in both directions, and their errors.

use std::error::Error as _;
use std::num::ParseIntError;

use heddle::embed::{Error, ErrorKind, Guest, Handle, Rest, Result};
use heddle::lang::python::LANGUAGE;
use heddle::{Halt, Vm};

use crate::{failure, halt_of, python, stressed};

#[test]
fn a_script_is_compiled_once_and_globals_last() -> Result<()> {
    let mut vm = stressed();
    vm.set("total", 0)?;
    let script = vm.compile("add.py", "\u{feff}total += step\r\ntotal * 10\r\n")?;
    for (step, expected) in [(1, 10), (2, 30), (3, 60)] {
        vm.set("step", step)?;
        assert_eq!(vm.run::<i32>(&script)?, expected);
    }
    assert_eq!(vm.get::<i32>("total")?, 6);
    assert_eq!(vm.eval::<Option<i32>>("x = 1")?, None);
    assert_eq!(vm.get::<i32>("absent").unwrap_err().to_string(), "NameError: name 'absent' is not defined");
    assert_eq!(Vm::new(&LANGUAGE).eval::<i32>("6 * 7")?, 42);
    Ok(())
}

#[test]
fn a_handle_keeps_its_value_and_belongs_to_one_vm() -> Result<()> {
    let mut vm = stressed();
    let function: Handle = vm.eval("(lambda words: lambda n: words[n])([str(n) * 2 for n in range(3)])")?;
    let in_use = vm.collect_garbage()?;
    let large: Handle = vm.eval("'x' * 1_000_000")?;
    assert!(vm.collect_garbage()? > in_use + 900_000);
    drop(large);
    assert!(vm.collect_garbage()? < in_use + 100_000);
    assert_eq!(vm.call::<String>(&function, (2,))?, "22");
    assert_eq!(vm.attribute::<String>(&function, "__name__")?, "<lambda>");
    let script = vm.compile("one", "1")?;
    drop(vm);
    assert_eq!(python().call::<()>(&function, (0,)).unwrap_err().message(), "the value belongs to another VM");
    assert_eq!(python().run::<()>(&script).unwrap_err().class(), "ValueError");
    Ok(())
}

#[test]
fn an_error_carries_its_traceback_and_leaves_the_vm_usable() -> Result<()> {
    let mut vm = python();
    let script = vm.compile("job.py", "def inner():\n    raise KeyError('k')\ndef outer():\n    inner()\n")?;
    vm.run::<()>(&script)?;
    let error = vm.call::<()>("outer", ()).unwrap_err();
    assert_eq!((error.kind(), error.class(), error.message()), (ErrorKind::Exception, "KeyError", "'k'"));
    assert_eq!(format!("{:?}", error.frames()), "[job.py:4:5, in outer, job.py:2:5, in inner]");
    assert!(error.traceback().contains("File \"job.py\", line 2, in inner\n    raise KeyError('k')\n"));
    assert_eq!(vm.attribute::<(String,)>(error.exception().unwrap(), "args")?.0, "k");

    let error = vm.compile("bad.py", "x = 1\ny = (").unwrap_err();
    assert_eq!(error.class(), "SyntaxError");
    assert!(error.traceback().contains("File \"bad.py\", line 2"), "{error:?}");
    assert_eq!(failure(&mut vm, "class Odd(Exception):\n def __str__(self): raise self\nraise Odd"), "Odd");
    assert_eq!(failure(&mut vm, "raise SystemExit(3)"), "SystemExit: 3");
    assert_eq!(halt_of(vm.exec("import os\nos._exit(4)")), Halt::Exit(4));
    assert!(failure(&mut vm, "def f(): f()\nf()").starts_with("RecursionError"));
    assert_eq!(vm.eval::<i32>("1 + 1")?, 2);
    Ok(())
}

#[test]
fn closures_are_called_by_their_signatures() -> Result<()> {
    let mut vm = stressed();
    let mut calls = 0;
    vm.register("tick", move || (calls += 1, calls).1)?;
    vm.register("pad", |text: String, width: Option<usize>| format!("{text:>0$}", width.unwrap_or(3)))?;
    vm.register("join", |glue: char, Rest(parts): Rest<String>| parts.join(&glue.to_string()))?;
    assert_eq!(vm.eval::<i32>("max(tick() for _ in range(100))")?, 100);
    assert_eq!(vm.eval::<String>("join('|', pad('a'), pad('b', 2), *map(pad, 'c'))")?, "  a| b|  c");
    assert_eq!(vm.call::<String>("join", Rest(vec!["-", "a", "b"]))?, "a-b");
    assert_eq!(failure(&mut vm, "pad()"), "TypeError: pad() is missing argument 1");
    assert_eq!(failure(&mut vm, "pad('a', 'b')"), "TypeError: pad() argument 2: expected int, not str");
    assert_eq!(failure(&mut vm, "pad('a', 1, 2)"), "TypeError: pad() takes at most 2 of the 3 arguments given");
    assert_eq!(failure(&mut vm, "pad(text='a')"), "TypeError: pad() takes no keyword arguments");
    assert_eq!(failure(&mut vm, "pad('a', -1)"), "OverflowError: the integer does not fit usize");
    let described = vm.eval::<String>("str([pad, pad.__name__, pad.__self__, pad == pad, pad == join])")?;
    assert_eq!(described, "[<built-in function pad>, 'pad', None, True, False]");
    Ok(())
}

#[test]
fn a_host_error_is_raised_in_the_guest_and_comes_back_as_the_source() -> Result<()> {
    let mut vm = stressed();
    vm.register("parse", |text: String| text.parse::<i32>())?;
    vm.register("fail", |class: String| Err::<(), _>(Error::new(class, "no")))?;
    assert_eq!(
        vm.eval::<String>("try: fail('LookupError')\nexcept LookupError as error: said = str(error)\nsaid")?,
        "no"
    );
    assert_eq!(failure(&mut vm, "class Own(Exception): pass\nfail('Own')"), "Own: no");
    assert_eq!(failure(&mut vm, "fail('print')"), "RuntimeError: no");
    let error = vm.exec("parse('x')").unwrap_err();
    assert_eq!(error.to_string(), "RuntimeError: invalid digit found in string");
    assert!(error.source().unwrap().is::<ParseIntError>());
    assert!(vm.exec("1 / 0").unwrap_err().source().is_none());
    Ok(())
}

#[test]
fn a_host_function_can_call_back() -> Result<()> {
    let mut vm = python();
    vm.register("apply", |guest: &mut Guest, function: Handle| guest.call::<Handle>(&function, ()))?;
    assert_eq!(vm.eval::<i32>("apply(lambda: apply(lambda: 7))")?, 7);
    let passes_through = "error = KeyError()\ndef f(): raise error\ntry: apply(f)\nexcept KeyError as caught: same = caught is error\nsame";
    assert!(vm.eval::<bool>(passes_through)?);
    assert_eq!(vm.exec("def again(): apply(again)\nagain()").unwrap_err().class(), "RecursionError");
    Ok(())
}

#[test]
fn a_panic_poisons_only_its_own_vm() -> Result<()> {
    let mut vm = python();
    vm.register("bug", || -> () { panic!("oops") })?;
    let error = vm.exec("sorted([1], key=lambda _: bug())").unwrap_err();
    assert_eq!((error.kind(), error.message()), (ErrorKind::Poisoned, "internal error: oops"));
    assert_eq!(vm.exec("1").unwrap_err().kind(), ErrorKind::Poisoned);
    assert_eq!(python().eval::<i32>("1")?, 1);
    Ok(())
}

#[test]
fn everything_crosses_threads() {
    fn is_shared<T: Send + Sync + 'static>() {}
    is_shared::<(Error, Handle, heddle::embed::Script, heddle::InterruptHandle)>();
    let mut vm = python();
    vm.exec("n = 20").unwrap();
    assert_eq!(std::thread::spawn(move || vm.eval::<i32>("n + 1").unwrap()).join().unwrap(), 21);
}
