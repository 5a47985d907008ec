from __future__ import annotations

import atexit
import builtins
import sys


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def caller():
    return sys._getframe(1).f_code.co_name, sys._getframe().f_back.f_lineno, sys._getframemodulename()


class Sized:
    def __sizeof__(self):
        return "large"


print(sys.version_info[:2], sys.version_info >= (3, 14), sys.version_info.major, sys.hexversion >> 16, sys.version[:4])
print(sys.maxsize, sys.maxunicode, sys.float_info, sys.hash_info.modulus, sys.flags.optimize)
print(sys.modules["builtins"] is builtins, sys.modules[__name__].__dict__ is globals(), sys.stdout is sys.__stdout__)
print("sys" in sys.builtin_module_names, "math" in sys.stdlib_module_names, sys.getdefaultencoding())
print(sys.intern("".join(["a", " b"])) is sys.intern("a b"), sys.getsizeof([1]) > 0, sys.getsizeof(Sized(), 5), caller())
print(annotations.optional, __name__, __spec__, __package__, type(sys.implementation).__name__)
sys.setrecursionlimit(500)
sys.set_int_max_str_digits(1000)
print(sys.getrecursionlimit(), sys.get_int_max_str_digits())
attempt(lambda: sys.setrecursionlimit(0))
attempt(lambda: sys.set_int_max_str_digits(5))
attempt(lambda: sys._getframe(99))
sys.breakpointhook = lambda *arguments, **named: (arguments, named)
print(breakpoint(1, a=2))

sys.unraisablehook = lambda details: print("ignored", repr(details.exc_value))
atexit.register(print, "last", end="!\n")
atexit.register(lambda: 1 / 0)
atexit.register(print, "first")
atexit.unregister(atexit.register(caller))
attempt(lambda: atexit.register(1))
