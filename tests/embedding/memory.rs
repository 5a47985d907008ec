//! What a VM takes, and gives back.

use heddle::Halt;
use heddle::embed::{Ask, Handle, Result};

use crate::counting::held_bytes;
use crate::{halt_of, megabytes, python};

#[test]
fn a_new_vm_is_small() -> Result<()> {
    let (before, mut vm) = (held_bytes(), python());
    vm.exec("print('ready')")?;
    assert!(held_bytes() - before < 300_000, "{}", held_bytes() - before);
    Ok(())
}

#[test]
fn a_dropped_vm_leaves_nothing() -> Result<()> {
    let cycle = || {
        let mut vm = python();
        let ring: Handle =
            vm.eval("import json, re\nring = [re.compile('a+'), json.loads('{}')]\nring.append(ring)\nring")?;
        vm.register("ask", move || Ask(ring.clone()))?;
        let mut run = vm.start(|guest| guest.eval::<()>("sorted([1], key=lambda _: ask())"))?;
        assert!(vm.exec("1 / 0").is_err());
        vm.resume(&mut run).map(drop)
    };
    cycle()?;
    let before = held_bytes();
    (0..3).try_for_each(|_| cycle())?;
    assert_eq!(held_bytes(), before);
    Ok(())
}

#[test]
fn a_vm_that_has_filled_its_limit_stays_near_it_and_can_be_emptied() -> Result<()> {
    let (before, mut vm) = (held_bytes(), python());
    vm.set_limits(megabytes(8));
    vm.exec("hoard = []")?;
    assert_eq!(halt_of(vm.exec("while True: hoard.append([0] * 100)")), Halt::Memory);
    assert!(held_bytes() - before < 14 << 20, "{}", held_bytes() - before);
    assert_eq!(vm.eval::<usize>("sum(len([0] * 100) for _ in range(1000))")?, 100_000);
    vm.exec("hoard = []")?;
    for _ in 0..60 {
        assert_eq!(halt_of(vm.exec("while True: hoard.append([0] * 100)")), Halt::Memory);
    }
    assert!(held_bytes() - before < 20 << 20, "{}", held_bytes() - before);
    vm.set("hoard", ())?;
    assert_eq!(vm.eval::<usize>("len([[0] * 100 for _ in range(5000)])")?, 5000);
    Ok(())
}

#[test]
fn a_long_lived_vm_does_not_grow() -> Result<()> {
    let mut vm = python();
    let mut churn = |count| {
        for _ in 0..count {
            vm.get::<Handle>("len")?;
            drop(vm.start(|guest| guest.eval::<()>("1"))?);
        }
        Ok::<_, heddle::embed::Error>(held_bytes())
    };
    let before = churn(100)?;
    assert!(churn(10_000)? - before < 10_000);
    Ok(())
}
