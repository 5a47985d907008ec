//! What a VM takes, and gives back.

#[path = "../../benches/counting.rs"]
mod counting;

use heddle::embed::{Ask, Handle, Result};

use self::counting::held_bytes;
use crate::python;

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
