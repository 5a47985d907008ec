import types


def attempt(action):
    try:
        print(repr(action()))
    except BaseException as error:  # noqa: BLE001
        print(f"{type(error).__name__}: {error}")


class Meta(type):
    @classmethod
    def __prepare__(cls, name, bases, **options):
        print("prepare", name, options)
        return {"given": 1}

    def __new__(cls, name, bases, namespace, **options):
        print([name for name in namespace if name != "__classdictcell__"])
        return super().__new__(cls, name, bases, namespace, **options)

    def __call__(cls, *args):
        return ("made", type(super().__call__(*args)).__name__)


class Named:
    def __set_name__(self, owner, name):
        print("set_name", owner.__name__, name)


class Base:
    def __init_subclass__(cls, tag=None, **rest):
        super().__init_subclass__(**rest)
        print("subclass", cls.__name__, tag)


class Child(Base, metaclass=Meta, tag=7):
    "Documented."

    field = Named()
    seen = given  # noqa: F821

    def which(self):
        return __class__


print(Child(), Child.seen, Child.__doc__, Child.which(None), Child.__mro__, Child.__base__)
print(Base.__subclasses__(), list(Base.__dict__), Child.__qualname__, Child.__module__)
Child.__name__ = "Renamed"
print(Child, Child.__name__, type(Child), type(type), int.__module__, object.__bases__)

attempt(lambda: type("A", (Base,), {}, other=1))
attempt(lambda: type("A", (int, str), {}))
attempt(lambda: type("A", (bool,), {}))
attempt(lambda: type("A", (Base, Base), {}))
attempt(lambda: type("A", (object, Named), {}))
attempt(lambda: type("A", (Child, type("Other", (type,), {})("B", (), {})), {}))
attempt(lambda: type("A", [], {}))
attempt(lambda: type("A\0", (), {}))
attempt(lambda: type("A", (), {"__qualname__": 1}))
attempt(lambda: type(1, 2))
attempt(lambda: object(1))
attempt(lambda: Base(1))
attempt(lambda: object.__new__(int))
attempt(lambda: setattr(int, "x", 1))
attempt(lambda: setattr(Base, "__name__", 1))
attempt(lambda: setattr(Base, "__bases__", ()))
attempt(lambda: getattr(Base, 1))
attempt(lambda: format(Base(), "x"))
attempt(lambda: type(None)(1))
attempt(lambda: bool(NotImplemented))
print(type(None)(), type(...)(), NotImplemented)


class Slotted:
    __slots__ = ("__hidden", "a")


slotted = Slotted()
attempt(lambda: slotted.a)
slotted.a = slotted._Slotted__hidden = 1
attempt(lambda: setattr(slotted, "b", 1))
attempt(lambda: vars(slotted))
print(Slotted.a, Slotted.a.__get__(slotted), slotted.__getstate__())
for slots in (1,), ("a b",), ("__dict__", "__dict__"), ("x",):
    attempt(lambda slots=slots: type("A", (), {"__slots__": slots, "x": 1}))
attempt(lambda: type("A", (int,), {"__slots__": "a"}))


class Equal:
    def __eq__(self, other):
        return other == 1


print(Equal.__hash__, Equal() != 1, Equal() != 2)
attempt(lambda: hash(Equal()))


class Stand:
    def __mro_entries__(self, bases):
        return (Equal,)


class Stood(Stand()):
    pass


print(Stood.__bases__, type(Stood.__orig_bases__[0]))


class Reordering(type):
    def mro(cls):
        return [cls, Named, object]


class Reordered(metaclass=Reordering):
    pass


attempt(lambda: Reordered.late)
Named.late = "found"
print(Reordered.__mro__, Reordered.late, Named.__subclasses__())

view = Named.__dict__
Named.later = 2
print(view["later"], "later" in view, view.get("none", 0), type(view))
attempt(lambda: view.__setitem__)
thing = Named()
thing.x = 1
thing.__class__ = Base
print(type(thing), thing.__dict__, [name for name in dir(thing) if name[0] != "_"])
attempt(lambda: setattr(thing, "__class__", int))
attempt(lambda: setattr(thing, "__dict__", 1))
Stood.__bases__ = (Named,)
print(Stood().later)
print(types.new_class("Made", (Base,), {"tag": 1}, lambda namespace: namespace.update(x=1)).x)

rebuild, arguments, state, *rest = thing.__reduce_ex__(4)
print(rebuild.__name__, arguments, state, rest, type(rebuild(*arguments)))
print(isinstance(1, (str, (bytes, int))), issubclass(bool, int | str), callable(Base), callable(thing))
attempt(lambda: isinstance(1, 1))
attempt(lambda: issubclass(1, int))
attempt(lambda: issubclass(int, 1))
attempt(lambda: object.__setattr__(Base, "x", 1))
attempt(lambda: setattr(slotted, "__class__", type("Other", (), {"__slots__": ("b", "c")})))
