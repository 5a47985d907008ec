import hashlib
import io  # noqa: F401


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!!", type(error).__name__, error)


for name in sorted(hashlib.algorithms_guaranteed):
    whole, parts = hashlib.new(name, b"abc" * 100), getattr(hashlib, name)(b"abc", usedforsecurity=False)
    fork = parts.copy()
    parts.update(memoryview(b"abc" * 99))
    length = () if whole.digest_size else (5,)
    assert whole.digest(*length) == parts.digest(*length) != fork.digest(*length)
    print(whole.name, whole.digest_size, whole.block_size, whole.hexdigest(*length))
show("hashlib.new('x')", "hashlib.new('SHA-256').name", "hashlib.md5('a')", "hashlib.md5().update(1)", "hashlib.blake2s.SALT_SIZE")
show("hashlib.blake2b(b'a', digest_size=8, key=b'k', salt=b's', person=b'p').hexdigest()")
show("hashlib.blake2s(fanout=2, depth=2, leaf_size=9, node_offset=1, node_depth=1, inner_size=32, last_node=True).hexdigest()")
show("hashlib.blake2b(digest_size=65)", "hashlib.blake2s(key=bytes(33))", "hashlib.blake2b(depth=0)", "hashlib.blake2s(node_offset=2**48)")
show("hashlib.pbkdf2_hmac('sha1', b'password', b'salt', 3, 25).hex()", "hashlib.pbkdf2_hmac('sha512', bytes(200), b'', 2).hex()")
show("hashlib.pbkdf2_hmac('md5', b'', b'', 0)", "hashlib.scrypt(b'pw', salt=b'NaCl', n=8, r=2, p=2, dklen=20).hex()")
show("hashlib.scrypt(b'', salt=b'', n=3, r=1, p=1)", "hashlib.file_digest(io.BytesIO(b'a'), 'md5').hexdigest()")
show("hashlib.file_digest(io.BufferedReader(io.BytesIO(b'a')), hashlib.md5).hexdigest()")
