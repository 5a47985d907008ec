//! The packages for text, numbers and the built-in types.

use super::Package;

pub(super) static PACKAGES: &[&Package] = &[];
