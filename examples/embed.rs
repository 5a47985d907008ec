//! An application that lets untrusted scripts price its orders: `cargo run --example embed`.

use std::time::Duration;

use heddle::embed::{Capture, ClassBuilder, Error, Grants, Handle, HostType, Result};
use heddle::lang::python::Python;
use heddle::{Limits, Vm};

const RULES: &str = "
from rates import BULK

def price(order):
    total = sum(cost_of(item) * count for item, count in order.lines)
    if total > 100:
        print('bulk order for', order.customer)
        order.discount = BULK
    return total * (1 - order.discount)
";

struct Order {
    customer: &'static str,
    lines: Vec<(&'static str, u32)>,
    discount: f64,
}

impl HostType for Order {
    const NAME: &str = "Order";

    fn define(class: &mut ClassBuilder<Self>) {
        class.getter("customer", |this: &Self| this.customer);
        class.getter("lines", |this: &Self| this.lines.clone());
        class.getter("discount", |this: &Self| this.discount);
        class.setter("discount", |this: &mut Self, discount: f64| this.discount = discount.clamp(0.0, 0.5));
    }
}

fn cost_of(item: String) -> Result<f64> {
    match item.as_str() {
        "wool" => Ok(12.0),
        "silk" => Ok(40.0),
        _ => Err(Error::new("LookupError", format!("no {item} in stock"))),
    }
}

/// Public, so that the tests can run it.
pub fn main() -> Result<()> {
    let (mut vm, output) = (Vm::with(&Python), Capture::new());
    let modules = |path: &str| (path == "rates.py").then(|| "BULK = 0.25".to_owned());
    vm.set_host(Grants::new().output(output.clone()).modules(modules));
    vm.set_limits(Limits { time: Some(Duration::from_secs(5)), memory: Some(16 << 20), fuel: Some(100_000) });
    vm.register("cost_of", cost_of)?;

    let rules = vm.compile("rules.py", RULES)?;
    vm.run::<()>(&rules)?;
    let price: Handle = vm.get("price")?;

    let order: Handle = vm.convert(Order { customer: "Ada", lines: vec![("wool", 5), ("silk", 2)], discount: 0.0 })?;
    assert_eq!(vm.call::<f64>(&price, (&order,))?, 105.0);
    assert_eq!(vm.borrow(&order, |order: &mut Order| order.discount)?, 0.25);
    print!("{}", output.take());

    let order = Order { customer: "Bo", lines: vec![("flax", 1)], discount: 0.0 };
    print!("{}", vm.call::<f64>(&price, (order,)).expect_err("there is no flax").traceback());

    for hostile in ["while True: pass", "'x' * 10**9", "open('rules.py', 'w')"] {
        println!("{hostile}  ->  {}", vm.exec(hostile).expect_err("it is refused"));
    }
    Ok(())
}
