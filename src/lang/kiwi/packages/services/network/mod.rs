//! The packages for networks and databases. Only the parsing and formatting of HTTP works.

mod request;
mod response;

use super::*;

/// Declares natives that only say that Heddle lacks what they need. Safe mode knows them as `$feature`.
macro_rules! unavailable {
    ($($table:ident, $package:literal, $feature:literal, $need:literal: $($function:ident)*;)*) => {$(
        #[natives]
        impl $table {$(
            fn $function(cx: &mut Context, _args: Args) -> Result<()> {
                permit(cx, $feature)?;
                let name = concat!($package, "::", stringify!($function));
                Err(raise(cx, "SystemError", format!("{name} is not available: Heddle has no {}.", $need)))
            }
        )*}
    )*};
}

unavailable! {
    Curl, "curl", "sys", "network I/O": request get post put delete;
    Client, "http", "http", "network I/O":
        __get__ get post put delete await_get await_post await_json_get await_json_post await_download set_timeout;
    Server, "httpserver", "httpserver", "network I/O": create create_with_config config;
    Smtp, "smtp", "smtp", "network I/O": send message;
    Socket, "socket", "socket", "network I/O": tcpserver tcpconnect accept close recv send;
    Sqlite, "sqlite", "sqlite", "database I/O": open;
    Tls, "tls", "socket", "network I/O": tcpserver tcpconnect accept close recv send;
    Udp, "udp", "udp", "network I/O": socket send;
}

pub(super) static HTTP: Package = Package {
    natives: &[request::Requests::ALL, response::Responses::ALL, Client::ALL],
    source: include_str!("http.kiwi"),
    structs: &["HttpResponse"],
    ..Package::new("http")
};

pub(super) static CURL: Package = Package { natives: &[Curl::ALL], ..Package::new("curl") };

pub(super) static HTTPSERVER: Package = Package {
    natives: &[Server::ALL],
    source: "struct Config fn new() httpserver::config() end end
             struct Server fn new(cfg) httpserver::create() end end",
    structs: &["Config", "Server"],
    ..Package::new("httpserver")
};

pub(super) static SMTP: Package = Package {
    natives: &[Smtp::ALL],
    source: "struct Message fn new(from_addr, subject, body) smtp::message() end end",
    structs: &["Message"],
    ..Package::new("smtp")
};

pub(super) static SOCKET: Package = Package { natives: &[Socket::ALL], ..Package::new("socket") };

pub(super) static SQLITE: Package = Package {
    natives: &[Sqlite::ALL],
    source: "struct SqliteDb fn new(path) sqlite::open() end end",
    structs: &["SqliteDb"],
    ..Package::new("sqlite")
};

pub(super) static TLS: Package = Package { natives: &[Tls::ALL], ..Package::new("tls") };

pub(super) static UDP: Package = Package {
    natives: &[Udp::ALL],
    source: "struct Socket fn new() udp::socket() end end",
    structs: &["Socket"],
    ..Package::new("udp")
};
