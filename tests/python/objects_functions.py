import sys
import types


def attempt(action):
    try:
        print(repr(action()))
    except BaseException as error:  # noqa: BLE001
        print(f"{type(error).__name__}: {error}")


def outer(a, /, b=2, *rest, c: int = 3, **named) -> str:
    "Outer."
    shared = a

    def inner():
        return shared

    return inner


code = outer.__code__
print(outer.__name__, outer.__doc__, outer.__module__, outer.__defaults__, outer.__kwdefaults__, outer.__annotations__)
print(code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount, code.co_varnames, code.co_cellvars)
print(hex(code.co_flags), code.co_firstlineno, code.co_name)
inner = outer(1)
inner.__closure__[0].cell_contents = 5
print(inner(), inner.__qualname__, inner.__code__.co_freevars, inner.__closure__[0] > types.CellType(1))
print(types.FunctionType(inner.__code__, {}, "copy", closure=(types.CellType(9),))())
attempt(lambda: types.CellType().cell_contents)
for name in "__name__", "__code__", "__defaults__", "__kwdefaults__", "__dict__", "__annotate__", "__type_params__":
    attempt(lambda name=name: setattr(outer, name, 1))
attempt(lambda: setattr(outer, "__code__", inner.__code__))
outer.__code__ = (lambda x: x * 2).__code__
outer.tag = 1
print(outer(), outer.__name__, outer.__doc__, vars(outer))


class Shape:
    size: int

    def __repr__(self):
        return "shape"

    def method(self):
        "Method."

    @property
    def area(self):
        "Area."
        return 4

    @area.deleter
    def area(self):
        print("deleted")

    @classmethod
    def make(cls):
        return cls.__name__

    @staticmethod
    def plain():
        return "plain"


class Square(Shape):
    @property
    def area(self):
        return super().area + 1

    @classmethod
    def make(cls):
        return "square " + super().make()

    def proxy(self):
        return super()


shape = Shape()
print(shape.method, shape.method == shape.method, shape.method.__doc__, shape.method.__func__ is Shape.method)
print(Shape.area.__doc__, Shape.area.__name__, Square().area, Square.make(), Square().proxy(), super(Square))
print(vars(Shape)["plain"](), vars(Shape)["make"].__name__, vars(Shape)["make"].__get__(shape)())
print(Shape.__annotations__, Square.__annotations__, Shape.method.__get__(1, int).__self__)
del shape.area
attempt(lambda: setattr(shape, "area", 1))
attempt(lambda: super())
attempt(lambda: super(Square, shape))
attempt(lambda: super(1, shape))
attempt(lambda: super(Shape, shape).area)
attempt(lambda: types.MethodType(1, 1))
print(len, list.append, int.__add__, [].append.__qualname__, len.__module__, dict.fromkeys.__self__)

module = types.ModuleType("made", "Doc.")
print(module, sorted(vars(module)))
attempt(lambda: module.missing)
module.__getattr__ = str.upper
print(module.missing)
space = types.SimpleNamespace({"a": 1}, b=2)
print(space, space == types.SimpleNamespace(a=1, b=2), space.__replace__(a=3))
proxy = types.MappingProxyType({"a": 1})
print(repr(proxy), list(proxy), proxy | {"b": 2}, proxy == {"a": 1})
attempt(lambda: types.MappingProxyType([]))


def variables(a):
    b = 2
    return locals(), dir(), (lambda: b)()  # noqa: PLC3002


class Body:
    x = 1
    print(sorted(locals()))


print(variables(1), locals() is globals())


def renamed(alpha):
    beta = alpha
    return dict(sys._getframe().f_locals), beta


print(renamed(1), types.FunctionType(renamed.__code__.replace(co_name="other"), {}).__name__)
renamed.__qualname__ = "alias"
attempt(lambda: renamed(alpah=1))
attempt(lambda: [].append())
attempt(lambda: [].clear(now=True))
attempt(lambda: int(1, 2, 3))
print(types.MethodType(types.MethodType(lambda *given: given, "inner"), "outer")("last"))
