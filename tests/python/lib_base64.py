import base64
import io


def show(function, *args, **kwargs):
    try:
        print(function.__name__, function(*args, **kwargs))
    except Exception as error:
        print(function.__name__, type(error).__name__, error)


samples = [bytes(range(250, 250 - size * 7, -7)) for size in range(12)]
samples += [bytes(9), b"ab\0\0\0\0\0\0    c", b"\xff" * 8, bytearray(b"xyz"), memoryview(b"hello")]
for name in "b64 standard_b64 urlsafe_b64 b32 b32hex b16 a85 b85 z85".split():
    encode, decode = getattr(base64, name + "encode"), getattr(base64, name + "decode")
    texts = [encode(sample) for sample in samples]
    print(name, texts)
    print([decode(text) == decode(text.decode()) == sample for text, sample in zip(texts, samples)].count(True))
    long = bytes(range(256)) * 5 + b"end"
    print(decode(encode(long)) == long)
    for bad in "é", 3, b"A", b"AB=", b"\x01\x02\x03\x04\x05\x06\x07\x08", b"0000000000#####", b"uuuuu", b"|||||", b"A=======":
        show(decode, bad)
    show(encode, "text")

show(base64.b64encode, b"\xfb\xff", b"*$")
show(base64.b64decode, b"*$8=", "*$")
show(base64.b64decode, b"QQ\n==", validate=True)
show(base64.b32decode, b"me======", casefold=True)
show(base64.b32decode, b"M1023456", map01=b"L")
show(base64.b16decode, b"ab", True)
show(base64.b85encode, b"a", pad=True)
for options in {"pad": True}, {"foldspaces": True}, {"wrapcol": 5}, {"adobe": True, "wrapcol": 4}, {"adobe": True}:
    for data in b"", b"\0", b"    \0\0\0\0    abcde":
        text = base64.a85encode(data, **options)
        print(text, base64.a85decode(text, foldspaces=True, adobe="adobe" in options))
show(base64.a85decode, b"!!z")
show(base64.a85decode, b"y")
show(base64.a85decode, b"<~!!", adobe=True)
show(base64.encodebytes, b"x" * 120)
show(base64.encodebytes, "x")
show(base64.decodebytes, b"eHh4\neA==\n")
encoded, decoded = io.BytesIO(), io.BytesIO()
base64.encode(io.BytesIO(b"y" * 60), encoded)
base64.decode(io.BytesIO(encoded.getvalue()), decoded)
print(encoded.getvalue(), decoded.getvalue())
