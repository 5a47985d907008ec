import builtins


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


for name in sorted(dir(builtins)):
    value = getattr(builtins, name)
    if isinstance(value, type) and issubclass(value, BaseException) and not name.startswith("_"):
        print(name, *(base.__name__ for base in value.__bases__))

for error in Exception(), ValueError("a"), TypeError(1, "b"), KeyError("k"), KeyError(), KeyError(1, 2):
    print(repr(error), str(error), error.args, error.__reduce__())
attempt(lambda: ValueError(x=1))
print(StopIteration().value, StopIteration(1, 2).value, SystemExit().code, SystemExit(3).code, SystemExit(1, 2).code)
print(NameError("m", name="n").name, AttributeError("m", name="n", obj=5).obj, AttributeError().name)
error = ImportError("m", name="n", path="p")
print(error, error.msg, error.name, error.path, error.__reduce__(), ImportError(1, 2).msg)

error = ValueError("old")
error.args = [1, 2]
error.extra = 3
error.add_note("first")
error.add_note("second")
print(error, error.__dict__, error.__reduce__())
error.__setstate__({"more": 4})
print(error.more, error.__suppress_context__)
error.__cause__ = None
print(error.__suppress_context__, error.with_traceback(None) is error)
for name in "__cause__", "__context__", "__traceback__", "__suppress_context__", "args":
    attempt(lambda: setattr(error, name, 1))
for name in "__cause__", "__context__", "__traceback__", "args":
    attempt(lambda: delattr(error, name))
error.__notes__ = ()
attempt(lambda: error.add_note("third"))


class Coded(Exception):
    def __init__(self, code, *, detail):
        super().__init__(f"code {code}")
        self.detail = detail


class Silent(OSError):
    def __init__(self, path):
        super().__init__(2, "gone", path)


print(repr(Coded(1, detail=2)), repr(Exception.__new__(Coded, 1, 2)), Silent("f"), Silent("f").args)
for arguments in (), ("m",), (2, "m"), (13, "m", "f"), (17, "m", "f", None, "g"), (999, "m"), (None, None), ("x", "y"):
    error = OSError(*arguments)
    print(repr(error), error, error.errno, error.strerror, error.filename, error.filename2, error.__reduce__()[1])
print(BlockingIOError(11, "m", 5).characters_written, hasattr(OSError(), "characters_written"), IOError is OSError)

error = SyntaxError("bad", ("dir/f.py", 3, 4, "text", 3, 6))
print(error, error.msg, error.filename, error.lineno, error.offset, error.text, error.end_lineno, error.end_offset)
print(SyntaxError(), SyntaxError("m"), SyntaxError("m", (None, 1, 1, "")), SyntaxError("m", ("f", None, 1, "")))
attempt(lambda: SyntaxError("m", (1, 2)))

print(UnicodeEncodeError("ascii", "aé€😀", 1, 2, "why"), UnicodeEncodeError("ascii", "aé€😀", 1, 4, "why"))
print(UnicodeDecodeError("utf-8", bytearray(b"\xff"), 0, 1, "why"), UnicodeDecodeError("utf-8", b"ab", 0, 2, "why"))
print(UnicodeTranslateError("€😀", 0, 1, "why"), UnicodeTranslateError("€😀", 1, 2, "why"))
print(UnicodeEncodeError("ascii", "", 5, 6, "why"), repr(str(UnicodeEncodeError.__new__(UnicodeEncodeError))))
attempt(lambda: UnicodeEncodeError("ascii"))
attempt(lambda: UnicodeEncodeError(1, "", 0, 0, ""))
attempt(lambda: UnicodeDecodeError("ascii", "", 0, 0, ""))
