//! The packages for data formats, files, processes and tasks.

use super::Package;

pub(super) static PACKAGES: &[&Package] = &[];
