import collections.abc
import copy
import typing
from typing import *  # noqa: F403


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


# ruff: noqa: F405, F821, F811
T, K = TypeVar("T"), TypeVar("K", bound=int)
P, Ts = ParamSpec("P"), TypeVarTuple("Ts")
for hint in [
    Any, List, List[int], Dict[str, List[T]], Dict[str, List[T]][int], Optional[int], Union[int, str, None], Tuple[()],
    Tuple[int, ...], Callable[[int, str], None], Callable[..., T][int], Callable[P, T], Callable[P, T][[int, str], bytes],
    Callable[Concatenate[int, P], T], Callable[Concatenate[int, P], T][[str], int], Callable[[], int], Literal[1, True, 1],
    Literal["a", Literal["b"]], Annotated[int, "x", 1], Annotated[Annotated[T, 1], 2][str], ClassVar[int], Final[List["X"]],
    Type[int], Generator[int], Iterable[T], List[int] | None, Self | int, Never, TypeGuard[int], Tuple[*Ts][int, str], Tuple[str, *Tuple[int]],
    DefaultDict[str, int], AbstractSet[int], ContextManager[int], IO[str], NewType("Id", int), list[int], Sequence,
]:
    print(hint, "|", get_origin(hint), get_args(hint))
print(List[int] == List[int], List[int] == list[int], list[int] == List[int], Literal[1, 2] == Literal[2, 1], Literal[0] == Literal[False])
print(len({List[int], List[int], Dict[int, int]}), isinstance([], List), issubclass(dict, Mapping), isinstance(len, Callable))
print(copy.deepcopy(Dict[str, List[int]]), Counter[str]("aab"), cast(int, "x"), NewType("Id", int)(3), Dict[K, T].__parameters__)
for mistake in [
    lambda: List[int, int], lambda: List[int][int], lambda: List(), lambda: Any(), lambda: isinstance(1, Any), lambda: Optional[int, str],
    lambda: isinstance([], List[int]), lambda: Annotated[int], lambda: Never[int], lambda: ClassVar(), lambda: Callable[int],
    lambda: Sized[int], lambda: assert_never(3), lambda: Concatenate[int, str],
]:
    attempt(mistake)


class Stack(List[T]):
    items: "list[Stack]"
    size: Annotated[int, "count"] = 0


def work(a: "int", b: List["Stack"] = None, *c: Annotated["str", 1]) -> None: ...


print(Stack.__mro__, Stack[int], Stack[int]([1]), get_type_hints(Stack), get_type_hints(Stack, include_extras=True))
print(get_type_hints(work))


class Point(NamedTuple):
    """A place."""

    x: int
    y: float = 0.5

    def norm(self):
        return abs(self.x) + abs(self.y)


class Pair[T](NamedTuple):
    first: T
    rest: Later


print(Point(1), Point(1).norm(), Point._field_defaults, Point.__annotations__, Point.__doc__, Pair[int](1, 2), Pair._fields)
print(NamedTuple("Row", [("a", int)])(1))


def misordered():
    class Bad(NamedTuple):
        a: int = 1
        b: int


attempt(misordered)


class Movie(TypedDict):
    name: ReadOnly[str]
    year: NotRequired[int]


class Film(Movie, total=False):
    cast: Required[list[str]]
    sequel: "Film"


print(Film(name="x"), sorted(Film.__required_keys__), sorted(Film.__optional_keys__), Film.__readonly_keys__, Film.__total__)
print(get_type_hints(Film), is_typeddict(Film), is_typeddict(dict), TypedDict("D", {"a": int}).__annotations__)
attempt(lambda: isinstance({}, Film))


@runtime_checkable
class Closer(Protocol):
    def close(self): ...


@runtime_checkable
class Named(Protocol[T]):
    name: T


class Hidden(Protocol):
    def hide(self): ...


class Door(Closer):
    def __init__(self):
        self.name = "door"


class File:
    def close(self): ...


print(isinstance(File(), Closer), issubclass(File, Closer), isinstance(1, Closer), isinstance(Door(), Named), isinstance(File(), Named))
print(is_protocol(Closer), is_protocol(Door), get_protocol_members(Named), isinstance(1.5, SupportsInt), isinstance("", SupportsIndex))
print(Named[int], Named.__parameters__, isinstance(File(), collections.abc.Sized))
for mistake in [lambda: Closer(), lambda: isinstance(1, Hidden), lambda: issubclass(int, Hidden), lambda: issubclass(int, Named)]:
    attempt(mistake)
attempt(lambda: type(Closer)("Bad", (int, Protocol), {}))


@overload
def twice(x: int) -> int: ...
@overload
def twice(x: str) -> str: ...
@final
def twice(x):
    return x * 2


print(twice(2), len(get_overloads(twice)), twice.__final__, typing.TYPE_CHECKING, len(typing.__all__))


class Bag(collections.abc.Sized, Protocol):
    capacity: int


print(isinstance(1.5, collections.abc.Sized), issubclass(Stack, collections.abc.Sized), issubclass(File, collections.abc.Sized))
