"""Encodings and their error handlers."""

import codecs


def show(action, *arguments, **named):
    try:
        print(ascii(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, MemoryError, TypeError, ValueError) as error:
        print(type(error).__name__, ascii(str(error)))


handlers = "strict ignore replace backslashreplace surrogateescape surrogatepass xmlcharrefreplace namereplace absent"
names = "UTF8 utf-8-sig ascii latin_1 cp1252 utf-16 utf-16-be utf-32 utf-32-be unicode_escape raw_unicode_escape"
for encoding in names.split():
    data = "a\\\né€\U0001f600".encode(encoding, "replace")
    print(codecs.lookup(encoding).name, data, ascii(data.decode(encoding)))
for errors in handlers.split():
    for encoding in ["utf-8", "ascii", "cp1252", "utf-16-le"]:
        show("a\udc80\udc81b€".encode, encoding, errors)
        show(b"a\x81\xed\xa0\x80\xdc\xe2\x82".decode, encoding, errors)
for data in [rb"\101\x41\u0041\N{digit one}\t\'", rb"\x4", rb"\U00110000", rb"\N{nothing}", rb"\N", b"\\"]:
    show(data.decode, "unicode_escape")
    show(data.decode, "raw_unicode_escape")
for data in [b"\xfe\xff\0a", b"\0\xd8a\0", b"\0\xd8", b"a", b"\0\0\x11\0"]:
    show(data.decode, "utf-16")
    show(data.decode, "utf-32")

codecs.register_error("span", lambda error: (f"<{error.start}-{error.end}>", error.end))
print("aééb".encode("ascii", "span"), codecs.decode(b"a\xffb", errors="span"), codecs.encode("é", "latin-1"))
for result in [(b"!", -1), ("é", 1), ("", 9), "text"]:
    codecs.register_error("fixed", lambda error, result=result: result)
    show("éab".encode, "ascii", "fixed")
    show(b"\xffab".decode, "ascii", "fixed")
print(codecs.BOM_UTF8, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_LE, codecs.lookup("u8").decode(b"ab"))
show("a".encode, "nothing")
show(codecs.register_error, "name", 1)
