//! The module `errno`.

use heddle::*;

use crate::lang::python::ModuleDef;

macro_rules! numbers {
    ($($name:ident)*) => {
        &[$((stringify!($name), libc::$name)),*]
    };
}

/// Of two names for one number, `errorcode` has the later.
static NUMBERS: &[&[(&str, i32)]] = &[
    numbers! {
        E2BIG EACCES EADDRINUSE EADDRNOTAVAIL EAFNOSUPPORT EWOULDBLOCK EAGAIN EALREADY EBADF EBADMSG EBUSY ECANCELED
        ECHILD ECONNABORTED ECONNREFUSED ECONNRESET EDEADLK EDESTADDRREQ EDOM EEXIST EFAULT EFBIG EHOSTUNREACH EIDRM
        EILSEQ EINPROGRESS EINTR EINVAL EIO EISCONN EISDIR ELOOP EMFILE EMLINK EMSGSIZE ENAMETOOLONG ENETDOWN
        ENETRESET ENETUNREACH ENFILE ENOBUFS ENODEV ENOENT ENOEXEC ENOLCK ENOMEM ENOMSG ENOPROTOOPT ENOSPC ENOSYS
        ENOTCONN ENOTDIR ENOTEMPTY ENOTRECOVERABLE ENOTSOCK EOPNOTSUPP ENOTSUP ENOTTY ENXIO EOVERFLOW EOWNERDEAD
        EPERM EPIPE EPROTO EPROTONOSUPPORT EPROTOTYPE ERANGE EROFS ESPIPE ESRCH ETIMEDOUT ETXTBSY EXDEV
    },
    #[cfg(unix)]
    numbers! {
        EDQUOT EHOSTDOWN ENOTBLK EPFNOSUPPORT EREMOTE ESHUTDOWN ESOCKTNOSUPPORT ESTALE ETOOMANYREFS EUSERS
    },
    #[cfg(target_os = "linux")]
    numbers! {
        EADV EBADE EBADFD EBADR EBADRQC EBADSLT EBFONT ECHRNG ECOMM EDEADLOCK EDOTDOT EHWPOISON EISNAM EKEYEXPIRED
        EKEYREJECTED EKEYREVOKED EL2HLT EL2NSYNC EL3HLT EL3RST ELIBACC ELIBBAD ELIBEXEC ELIBMAX ELIBSCN ELNRNG
        EMEDIUMTYPE EMULTIHOP ENAVAIL ENOANO ENOCSI ENODATA ENOKEY ENOLINK ENOMEDIUM ENONET ENOPKG ENOSR ENOSTR
        ENOTNAM ENOTUNIQ EREMCHG EREMOTEIO ERESTART ERFKILL ESRMNT ESTRPIPE ETIME EUCLEAN EUNATCH EXFULL
    },
];

pub(super) static MODULE: ModuleDef = ModuleDef {
    finish: |cx, globals| {
        let names = Dict::new(cx);
        globals.set_str(cx, "errorcode", names);
        NUMBERS.iter().copied().flatten().try_for_each(|&(name, number)| {
            globals.set_str(cx, name, number);
            names.insert(cx, Value::int(number), *cx.str(name))
        })
    },
    ..ModuleDef::new("errno", "The numbers of the operating system's errors.")
};
