//! The flags of `os.open`. They have Linux's values everywhere, since only the VM reads them.

use heddle::OpenOptions;

const WRITE_ONLY: i32 = 0o1;
const READ_WRITE: i32 = 0o2;
const CREATE: i32 = 0o100;
const EXCLUSIVE: i32 = 0o200;
const TRUNCATE: i32 = 0o1000;
const APPEND: i32 = 0o2000;
const CLOSE_ON_EXEC: i32 = 0o2_000_000;

pub(super) fn from_options(options: OpenOptions) -> i32 {
    let access = if options.read { READ_WRITE } else { WRITE_ONLY };
    let flags = [
        (options.write, access),
        (options.create, CREATE),
        (options.exclusive, EXCLUSIVE),
        (options.truncate, TRUNCATE),
        (options.append, APPEND),
    ];
    flags.into_iter().filter(|&(is_set, _)| is_set).fold(CLOSE_ON_EXEC, |all, (_, flag)| all | flag)
}
