import functools
import inspect


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


# About the function.
def function(a, b: int = 1, /, c=2, *rest, d: "str", e=None, **more) -> list[int]:
    """Summary.

        Indented.
    Last.
    """
    return (a,
    b)  # not the end (


class Base:
    def __init__(self, x, y=0): ...

    def method(self, z):
        """Inherited."""

    @classmethod
    def make(cls, *, n): ...


class Child(Base):
    def method(self, z): ...

    def __call__(self, q): ...

    @property
    def broken(self):
        raise AttributeError


@functools.wraps(function)
def wrapper(*args, **kwargs): ...


def generator():
    yield


async def coroutine(): ...


for target in (function, wrapper, Base, Child(1), Child(1).method, Child.make, functools.partial(function, 1, c=5), lambda: 0, type("E", (), {}), 1):
    attempt(lambda: inspect.signature(target))
signature = inspect.signature(function)
bound = signature.bind(1, 2, 3, 4, d=5, z=6)
print(bound, bound.args, bound.kwargs, [each.kind.description for each in signature.parameters.values()], repr(signature.parameters["b"]))
bound = signature.bind_partial(1)
bound.apply_defaults()
print(bound, signature.format(max_width=20), signature == inspect.signature(wrapper), signature.replace(parameters=[]))
for mistake in [
    lambda: signature.bind(), lambda: signature.bind(1), lambda: signature.bind(1, 2, 3, c=4), lambda: inspect.signature(Base).bind(1, 2, 3),
    lambda: inspect.signature(Base).bind(1, w=2), lambda: inspect.Parameter("if", 1), lambda: inspect.Signature(list(signature.parameters.values())[::-1]),
]:
    attempt(mistake)
print(inspect.getfullargspec(function), inspect.getfullargspec(Base), sorted(inspect.getcallargs(function, 1, d=2).items()))
print(repr(inspect.getdoc(function)), inspect.getdoc(Child.method), inspect.getdoc(Child(1).method), inspect.getcomments(function))
print(inspect.getsource(wrapper), inspect.getsource(function), inspect.getsourcelines(Child)[1], inspect.getmodule(Child).__name__)
names = [name for name in dir(inspect) if name.startswith("is") and name != "iskeyword"]
for value in (function, Base, Base(1).method, len, __import__("sys"), generator, generator(), coroutine, Child.broken, function.__code__, str.upper, (1).__add__):
    print([name for name in names if getattr(inspect, name)(value)])
print([name for name, _ in inspect.getmembers(Child(1), inspect.ismethod)], type(inspect.getattr_static(Child(1), "broken")))
running = generator()
print([inspect.getgeneratorstate(running) + str(next(running, 0)) for _ in range(3)], inspect.unwrap(wrapper) is function)
print([(frame.function, frame.lineno) for frame in (lambda: inspect.stack())()], inspect.getclasstree([Child, Base]))
