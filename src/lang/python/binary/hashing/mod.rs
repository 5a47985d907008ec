//! The module `hashlib`.

mod algorithm;
mod blake;
mod derive;

use algorithm::{ALGORITHMS, Algorithm, Hasher, feed};
use heddle::*;

use super::{Buffer, hex};
use crate::lang::python::{ModuleDef, objects};

pub(super) static MODULE: ModuleDef = ModuleDef {
    functions: &[Constructors::ALL, Functions::ALL, derive::Derivations::ALL],
    classes: &[&blake::BLAKE2B, &blake::BLAKE2S],
    finish: |cx, globals| {
        let names = ALGORITHMS.iter().map(|algorithm| algorithm.name).collect::<Vec<_>>().into_value(cx);
        for key in ["algorithms_guaranteed", "algorithms_available"] {
            let names = cx.call(*cx.class(&classes::SET), &[names])?;
            globals.set_str(cx, key, names);
        }
        blake::define_limits(cx);
        Ok(())
    },
    ..ModuleDef::new("hashlib", "Secure hashes and message digests.")
};

struct State {
    algorithm: &'static Algorithm,
    digest_size: usize,
    hasher: Box<dyn Hasher>,
}

impl Opaque for State {
    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.hasher)
    }
}

#[record(HASH)]
struct Hash<'v> {
    state: Data<'v, State>,
}

static HASH: ClassDef =
    ClassDef::new("HASH").module("_hashlib").fields(Hash::FIELDS).members(&[HashMembers::ALL]).sealed();
static EXTENDABLE: ClassDef =
    ClassDef::new("HASHXOF").module("_hashlib").extends(&HASH).members(&[ExtendableMembers::ALL]).sealed();

/// An argument that is to be hashed.
#[derive(Clone, Copy)]
struct Message<'v>(Buffer<'v>);

impl<'v> FromValue<'v> for Message<'v> {
    fn expected() -> &'static str {
        Buffer::expected()
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        match Buffer::of(cx, value)? {
            Some(buffer) => Ok(Some(Self(buffer))),
            None if Str::of(value).is_some() => Err(cx.type_error("Strings must be encoded before hashing")),
            None => Err(cx.type_error("object supporting the buffer API required")),
        }
    }
}

impl<'v> Hash<'v> {
    /// A hash of a first message, which may come under either of two names.
    fn start(cx: &Context<'v>, class: Class, mut state: State, messages: [Option<Message>; 2]) -> Result<Self> {
        match messages {
            [Some(_), Some(_)] => return Err(cx.type_error("'data' and 'string' are mutually exclusive")),
            [Some(message), None] | [None, Some(message)] => feed(cx, &mut *state.hasher, &message.0.bytes(cx))?,
            [None, None] => {}
        }
        Self::create_as(cx, class, &[*Data::new(cx, state)])
    }

    fn named(cx: &Context<'v>, name: &str, messages: [Option<Message>; 2]) -> Result<Self> {
        let algorithm = Algorithm::find(cx, name)?;
        let class = cx.class(if algorithm.digest_size == 0 { &EXTENDABLE } else { &HASH });
        let state = State { algorithm, digest_size: algorithm.digest_size, hasher: (algorithm.start)() };
        Self::start(cx, class, state, messages)
    }

    fn digest(self, cx: &mut Context<'v>, length: Option<i64>) -> Result<Bytes<'v>> {
        let size = self.state(cx).get(cx).digest_size;
        let length = length.filter(|_| size == 0).map_or(Ok(size), usize::try_from);
        let length = length.map_err(|_| cx.value_error("negative digest length"))?;
        if length >= 1 << 29 {
            return Err(cx.error(&classes::OVERFLOW_ERROR, "digest length is too large"));
        }
        cx.reserve(length, 2)?;
        cx.spend(length);
        let mut digest = vec![0; length];
        self.state(cx).get(cx).hasher.digest(&mut digest);
        Ok(Bytes::new(cx, &digest))
    }

    fn hex_digest(self, cx: &mut Context<'v>, length: Option<i64>) -> Result<String> {
        self.digest(cx, length).and_then(|digest| hex::spell(cx, Buffer::Fixed(digest), None, None))
    }
}

#[natives]
impl HashMembers {
    /// Adds bytes to the message.
    fn update(cx: &mut Context, this: Hash, data: Message) -> Result<()> {
        let (state, bytes) = (this.state(cx), data.0.detached(cx));
        bytes.chunks(1 << 20).try_for_each(|piece| cx.poll().map(|()| state.get_mut(cx).hasher.absorb(piece)))
    }

    /// Gives the digest of the message so far.
    fn digest<'v>(cx: &mut Context<'v>, this: Hash<'v>) -> Result<Bytes<'v>> {
        this.digest(cx, None)
    }

    /// Gives that digest in hexadecimal.
    fn hexdigest<'v>(cx: &mut Context<'v>, this: Hash<'v>) -> Result<String> {
        this.hex_digest(cx, None)
    }

    /// Gives a hash that goes on from here on its own.
    fn copy<'v>(cx: &Context<'v>, this: Hash<'v>) -> Result<Hash<'v>> {
        let state = this.state(cx).get(cx);
        Hash::start(cx, cx.class_of(*this), State { hasher: state.hasher.duplicate(), ..*state }, [None; 2])
    }

    #[getter]
    fn name(cx: &Context, this: Hash) -> &'static str {
        this.state(cx).get(cx).algorithm.name
    }

    #[getter]
    fn digest_size(cx: &Context, this: Hash) -> usize {
        this.state(cx).get(cx).digest_size
    }

    #[getter]
    fn block_size(cx: &Context, this: Hash) -> usize {
        this.state(cx).get(cx).algorithm.block_size
    }

    fn __repr__(cx: &mut Context, this: Hash) -> Result<String> {
        let class = objects::full_name(cx, cx.class_of(*this))?;
        Ok(format!("<{} {class} object @ {:#x}>", Self::name(cx, this), this.bits()))
    }
}

#[natives]
impl ExtendableMembers {
    /// Gives a digest of the message so far, of any length.
    fn digest<'v>(cx: &mut Context<'v>, this: Hash<'v>, #[named] length: i64) -> Result<Bytes<'v>> {
        this.digest(cx, Some(length))
    }

    /// Gives that digest in hexadecimal.
    fn hexdigest<'v>(cx: &mut Context<'v>, this: Hash<'v>, #[named] length: i64) -> Result<String> {
        this.hex_digest(cx, Some(length))
    }
}

macro_rules! constructors {
    ($($name:ident)*) => {
        #[natives]
        impl Constructors {
            $(/// Starts a hash with the algorithm of this name.
            fn $name<'v>(
                cx: &Context<'v>,
                #[named] data: Option<Message<'v>>,
                #[named_only] _usedforsecurity: Option<bool>,
                #[named_only] string: Option<Message<'v>>,
            ) -> Result<Hash<'v>> {
                Hash::named(cx, stringify!($name), [data, string])
            })*
        }
    };
}

constructors!(md5 sha1 sha224 sha256 sha384 sha512 sha3_224 sha3_256 sha3_384 sha3_512 shake_128 shake_256);

#[natives]
impl Functions {
    /// Starts a hash with a named algorithm.
    #[name("new")]
    fn start_named<'v>(cx: &mut Context<'v>, name: Str<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        let constructor = constructor(cx, name)?;
        cx.start_call(constructor, args)
    }

    /// Hashes what is left of a binary file. `digest` is the name of an algorithm, or makes a hash.
    fn file_digest<'v>(cx: &mut Context<'v>, fileobj: Value<'v>, digest: Value<'v>) -> Result<Value<'v>> {
        let constructor = Str::of(digest).map_or(Ok(digest), |name| constructor(cx, name))?;
        let hash = cx.call(constructor, &[])?;
        if cx.find_attr(fileobj, cx.name("getbuffer"))?.is_some() {
            let contents = cx.call_method(fileobj, "getvalue", &[])?;
            return cx.call_method(hash, "update", &[contents]).map(|_| hash);
        } else if cx.find_attr(fileobj, cx.name("readinto"))?.is_none() {
            let shown = crate::lang::python::text::repr(cx, fileobj)?;
            return Err(cx.value_error(format!("'{shown}' is not a file-like object in binary reading mode.")));
        }
        let feed_piece = |cx: &mut Context| {
            cx.poll()?;
            let piece = cx.call_method(fileobj, "read", &[Value::int(1 << 18)])?;
            cx.call_method(hash, "update", &[piece]).and_then(|_| cx.is_true(piece))
        };
        while cx.scope(feed_piece)? {}
        Ok(hash)
    }
}

/// The function or class that starts a hash with a named algorithm.
fn constructor<'v>(cx: &mut Context<'v>, name: Str) -> Result<Value<'v>> {
    let name = Algorithm::find(cx, &name.text().to_string_lossy())?.name;
    Ok(match Constructors::ALL.iter().find(|native| native.signature.name == name) {
        Some(native) => *Native::new(cx, native, Value::NONE),
        None => *cx.class(if name == "blake2b" { &blake::BLAKE2B } else { &blake::BLAKE2S }),
    })
}
