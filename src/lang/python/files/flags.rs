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

/// The flags that `os` exports. No program is ever started, so `O_CLOEXEC` changes nothing.
pub(super) const NAMED: &[(&str, i32)] = &[
    ("O_RDONLY", 0),
    ("O_WRONLY", WRITE_ONLY),
    ("O_RDWR", READ_WRITE),
    ("O_ACCMODE", WRITE_ONLY | READ_WRITE),
    ("O_CREAT", CREATE),
    ("O_EXCL", EXCLUSIVE),
    ("O_TRUNC", TRUNCATE),
    ("O_APPEND", APPEND),
    ("O_CLOEXEC", CLOSE_ON_EXEC),
];

pub(super) fn to_options(flags: i64, permissions: u32) -> OpenOptions {
    let has = |flag: i32| flags & i64::from(flag) != 0;
    OpenOptions {
        read: !has(WRITE_ONLY),
        write: has(WRITE_ONLY | READ_WRITE),
        append: has(APPEND),
        truncate: has(TRUNCATE),
        create: has(CREATE),
        exclusive: has(EXCLUSIVE),
        permissions,
    }
}
