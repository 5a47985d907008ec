//! The same host, with each front end.

use heddle::bytecode::{Source, assembly};
use heddle::embed::{Ask, Blob, Capture, ClassBuilder, Error, Grants, Handle, HostType, Progress, Result};
use heddle::lang::FrontEnd;
use heddle::lang::bare::Bare;
use heddle::{Halt, Vm};

use crate::{fuel, halt_of};

struct Counter(i64);

impl HostType for Counter {
    const NAME: &str = "Counter";

    fn define(class: &mut ClassBuilder<Self>) {
        class.constructor(Counter).method("add", |this: &mut Self, step: i64| this.0 += step);
        class.getter("count", |this: &Self| this.0).setter("count", |this: &mut Self, count: i64| this.0 = count);
    }
}

/// What a test needs written in a language.
struct Programs {
    /// The path and the source of a module that defines `twice`.
    module: (&'static str, &'static str),
    /// Imports that, prints "ready", and defines these. `quadruple(n)`. `count()` makes a `Counter` of 1, sets it
    /// to 40, adds 2 and reads it. `greeter(name)` makes an object with a method `greet`. `spin()`. `ranked(numbers)` sorts by `ask`.
    main: &'static str,
}

fn exercise(front_end: &'static dyn FrontEnd, Programs { module, main }: Programs) -> Result<()> {
    let (mut vm, output) = (Vm::with(front_end), Capture::new());
    vm.set_host(Grants::new().output(output.clone()).modules(move |path| (path == module.0).then(|| module.1.into())));
    vm.register("ask", |number: i64| Ask(number))?;
    vm.register("fail", || Err::<(), _>(Error::new("ValueError", "refused")))?;
    vm.register_class::<Counter>()?;
    let script = vm.compile("main", main)?;
    vm.run::<()>(&script)?;
    assert_eq!(output.take(), "ready\n");
    assert_eq!((vm.call::<i64>("quadruple", (3,))?, vm.call::<i64>("count", ())?, vm.eval::<i64>("7")?), (12, 42, 7));
    let greeter: Handle = vm.call("greeter", ("Ada",))?;
    assert_eq!(vm.call_method::<String>(&greeter, "greet", ())?, "hi Ada");
    assert_eq!(vm.convert::<(Blob, i64)>((Blob(vec![1]), 2))?, (Blob(vec![1]), 2));
    assert_eq!(vm.call::<()>("fail", ()).unwrap_err().to_string(), "ValueError: refused");
    assert_eq!(
        vm.call::<()>("quadruple", ((),)).unwrap_err().frames().last().map(|frame| frame.function()),
        Some("twice")
    );

    vm.set_limits(fuel(10_000));
    assert_eq!(halt_of(vm.call::<()>("spin", ())), Halt::Fuel);
    let mut dropped = vm.start(|guest| guest.call::<()>("spin", ()))?;
    assert!(matches!(vm.resume(&mut dropped)?, Progress::Limit(Halt::Fuel)));
    let mut run = vm.start(|guest| guest.call::<Vec<i64>>("ranked", ([1, 3, 2],)))?;
    let ranked = loop {
        match vm.resume(&mut run)? {
            Progress::Done(ranked) => break ranked,
            Progress::Asked(number) => run.answer(number.downcast_ref::<i64>().map(|number| -number)),
            Progress::Limit(_) => {}
        }
    };
    drop(dropped);
    assert_eq!((ranked, vm.call::<i64>("quadruple", (1,))?), (vec![3, 2, 1], 4));
    Ok(())
}

#[test]
fn python() -> Result<()> {
    let main = "
from util import twice
print('ready')
def quadruple(n): return twice(twice(n))
def count():
    counter = Counter(1)
    counter.count = 40
    counter.add(2)
    return counter.count
class greeter:
    def __init__(self, name): self.name = name
    def greet(self): return 'hi ' + self.name
def spin():
    while True: pass
def ranked(list): return sorted(list, key=ask)";
    exercise(&heddle::lang::python::Python, Programs { module: ("util.py", "def twice(n): return n - -n"), main })
}

#[test]
#[cfg(feature = "kiwi")]
fn kiwi() -> Result<()> {
    let main = r#"
include "util"
println "ready"
fn quadruple(n)
  twice(twice(n))
end
fn count()
  counter = Counter.new(1)
  counter.count = 40
  counter.add(2)
  counter.count
end
struct Greeter
  fn new(name)
    @name = name
  end
  fn greet()
    "hi " + @name
  end
end
fn greeter(name)
  Greeter.new(name)
end
fn spin()
  while true do end
end
fn ranked(numbers)
  numbers.sort(do (a, b) => ask(a) < ask(b))
end"#;
    exercise(&heddle::lang::kiwi::Kiwi, Programs { module: ("util.kiwi", "fn twice(n)\n  n - -n\nend"), main })
}

#[test]
#[cfg(feature = "koskari")]
fn koskari() -> Result<()> {
    let main = r#"
import-from util twice
print "ready"
define quadruple [n] (twice (twice n))
define count []:
  define counter (Counter 1)
  set! counter.count 40
  counter.add 2
  counter.count
define-class greeter []:
  define __init__ [self name] (set! self.name name)
  define greet [self] (+ "hi " self.name)
define spin [] (while True None)
define ranked [items] (sorted items key: ask)
"#;
    exercise(&heddle::lang::koskari::Koskari, Programs { module: ("util.ki", "define twice [n] (- n (- n))\n"), main })
}

#[test]
fn assembly_and_built_bytecode_are_scripts() -> Result<()> {
    let text = "hasm 1\nlanguage bare\nfunction main()\nLoadGlobal half\nConstant 84\nCall 1\nReturn\nend\n";
    let mut vm = Vm::with(&Bare);
    vm.register("half", |number: i64| number / 2)?;
    let built = assembly::assemble(&Source::new("built", text)).unwrap().main;
    for script in [vm.assemble("text", text)?, vm.visit(|guest| guest.link(built))?] {
        assert_eq!(vm.run::<i64>(&script)?, 42);
    }
    let error = vm.assemble("bad.hasm", &text.replace("Call 1", "Call 2")).unwrap_err();
    assert!(error.message().starts_with("bad.hasm:6:1:") && error.message().ends_with("stack underflow"), "{error}");
    Ok(())
}
