//! Limits and interrupts end a call, and leave the VM usable.

use std::time::Duration;

use heddle::Halt;
use heddle::embed::{Error, Guest, Handle, Result};

use crate::{fuel, halt_of, megabytes, milliseconds, python};

const STUBBORN: &str = "def spin():\n    while True:\n        try:\n            while True: pass\n        except BaseException: pass\nspin()";

#[test]
fn each_limit_ends_a_call_and_is_renewed_for_the_next() -> Result<()> {
    let hoard = "def hoard():\n    all = []\n    while True: all.append([0] * 1000)\nhoard()";
    for (limits, source, expected) in [
        (fuel(10_000), STUBBORN, Halt::Fuel),
        (milliseconds(300), STUBBORN, Halt::Time),
        (megabytes(8), hoard, Halt::Memory),
    ] {
        let mut vm = python();
        vm.set_limits(limits);
        for _ in 0..2 {
            assert_eq!(halt_of(vm.exec(source)), expected);
            assert_eq!(vm.eval::<i32>("sum(n for n in range(100))")?, 4950);
        }
    }
    Ok(())
}

#[test]
fn a_limit_says_where_it_was_met() {
    let mut vm = python();
    vm.set_limits(fuel(1000));
    let error = vm.exec(STUBBORN).unwrap_err();
    let places: Vec<_> = error.frames().iter().map(|frame| (frame.function(), frame.line())).collect();
    assert_eq!(places, [("<module>", 6), ("spin", 4)]);
    assert!(error.traceback().ends_with("in spin\nfuel limit exceeded\n"));
    assert!((1000..1010).contains(&vm.fuel_used()));
}

#[test]
fn nothing_hides_a_limit() -> Result<()> {
    let mut vm = python();
    vm.register("shrug", |guest: &mut Guest, function: Handle| guest.call::<()>(&function, ()).is_ok())?;
    vm.set_limits(fuel(10_000));
    assert_eq!(halt_of(vm.exec("def spin():\n while True: pass\nshrug(spin)\nescaped = True")), Halt::Fuel);
    assert!(vm.get::<bool>("escaped").is_err());
    assert_eq!(halt_of(vm.exec("class Slow(Exception):\n def __str__(self): spin()\nraise Slow")), Halt::Fuel);
    Ok(())
}

#[test]
fn a_host_function_can_end_the_call() -> Result<()> {
    let mut vm = python();
    vm.register("quit", |status: i32| Err::<(), Error>(Halt::Exit(status).into()))?;
    assert_eq!(halt_of(vm.exec("try: quit(7)\nexcept BaseException: pass")), Halt::Exit(7));
    Ok(())
}

#[test]
fn a_module_that_a_limit_cut_short_is_imported_afresh() -> Result<()> {
    let mut vm = python();
    vm.set_limits(fuel(10));
    assert_eq!(halt_of(vm.exec("import textwrap")), Halt::Fuel);
    vm.set_limits(Default::default());
    assert_eq!(vm.eval::<String>("import textwrap\ntextwrap.dedent(' a')")?, "a");
    Ok(())
}

#[test]
fn another_thread_can_stop_a_call() -> Result<()> {
    let mut vm = python();
    let handle = vm.interrupt_handle();
    let watchdog = std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(30));
        handle.stop();
    });
    assert_eq!(halt_of(vm.exec(STUBBORN)), Halt::Stopped);
    watchdog.join().unwrap();
    vm.interrupt_handle().interrupt();
    assert_eq!(vm.exec("while True: pass").unwrap_err().class(), "KeyboardInterrupt");
    assert_eq!(vm.eval::<i32>("1")?, 1);
    Ok(())
}
