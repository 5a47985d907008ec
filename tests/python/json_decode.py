import io
import json

DOCUMENTS = [
    "", "[", "[1", "[1,", "[1,]", "[1 2]", "[,]", "{", '{"a"', '{"a":', '{"a":1', '{"a":1,', '{"a":1 , }', "{1:2}", '"a',
    '"a\\', '"a\\q"', '"\\u12"', '"\\u12zz"', '"\\ud800\\u12zz"', '"\\u1234', '"é\n"', "1 2", "-", "-x", "01", "1.", "1e",
    "1e+", "nul", "\ufeff1", 1, "-0", "-0.0", "1E5", "2.5e-3", "1e999", " [ ] ", "{ }", '[\n"é",\n  ?]', "-Inf",
    "[true,false,null,NaN,Infinity,-Infinity]", "[123456789012345678,-9223372036854775809," + "9" * 40 + "]",
    r'"\"\\\/\b\f\n\r\t\u00e9\ud83d\ude00\ud800\u0041\udc00 and a plain tail"', '{"a":1,"b":{"a":[{}]},"a":2}',
    b"\xef\xbb\xbf1", bytearray(b'"\xc3\xa9"'), "[1]".encode("utf-16"), "[1]".encode("utf-32-be"), "1".encode("utf-16-le"),
]
for document in DOCUMENTS:
    try:
        print(ascii(document), ascii(json.loads(document)))
    except (json.JSONDecodeError, TypeError) as error:
        print(ascii(document), type(error).__name__, error)

text = '{"a": [1, 2.50, NaN], "b": {"c": null}}'
print(json.loads(text, parse_int=float, parse_float=str, parse_constant=len, object_hook=None))
print(json.loads(text, object_hook=sorted), json.loads(text, object_pairs_hook=tuple, object_hook=sorted))
print(repr(json.loads('"a\tb"', strict=False)), json.load(io.StringIO("[1]")), json.load(io.BytesIO(b"[2]"), parse_int=str))


class Tagged(json.JSONDecoder):
    def __init__(self, tag, **options):
        super().__init__(object_hook=self.tagged, **options)
        self.tag = tag

    def tagged(self, mapping):
        return self.tag, mapping

    def raw_decode(self, s, idx=0):
        print("from", idx)
        return super().raw_decode(s, idx)


print(json.loads('  {"a": {}} ', cls=Tagged, tag="t"), json.JSONDecoder().raw_decode('é["ü"] more', 1))
print(json.decoder.scanstring('x"é\\n" y', 2), json.decoder.JSONDecodeError is json.JSONDecodeError)

error = json.JSONDecodeError("bad", "a\néb", 3)
print(error.args, vars(error), error.__reduce__(), isinstance(error, ValueError))

for action in [
    lambda: json.JSONDecoder().raw_decode("a", -1), lambda: json.JSONDecoder().raw_decode("a", 5),
    lambda: json.loads("1" * 5000),
]:
    try:
        action()
    except ValueError as error:
        print(error)
