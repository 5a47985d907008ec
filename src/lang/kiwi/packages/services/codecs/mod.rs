//! The packages that turn bytes into other bytes.

mod compress;
mod crypto;
mod encode;
mod zip;

pub(super) use self::encode::percent_decode;
use super::*;

pub(super) static COMPRESS: Package =
    Package { natives: &[compress::Compress::ALL, zip::Zip::ALL], ..Package::new("compress") };

pub(super) static CRYPTO: Package = Package {
    natives: &[crypto::Crypto::ALL],
    source: include_str!("crypto.kiwi"),
    structs: &["MD5", "SHA224", "SHA256"],
    ..Package::new("crypto")
};

pub(super) static ENCODE: Package = Package { natives: &[encode::Encode::ALL], ..Package::new("encode") };
