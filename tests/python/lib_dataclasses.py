import copy
from dataclasses import KW_ONLY, InitVar, asdict, astuple, dataclass, field, fields, is_dataclass, make_dataclass, replace
from typing import ClassVar


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


@dataclass(order=True)
class Item:
    name: str
    price: float = 1.0
    tags: list[str] = field(default_factory=list, compare=False)
    made: ClassVar[int] = 0
    scale: InitVar[int] = 1
    _: KW_ONLY
    secret: str = field(default="s", repr=False, metadata={"a": 1})

    def __post_init__(self, scale):
        self.price *= scale


item = Item("a", 2, scale=3, secret="t")
print(item, item == Item("a", 6, secret="t"), item < Item("b"), Item.__hash__, Item.__match_args__, Item.__doc__)
print([each.name for each in fields(item)], fields(Item)[-1].metadata, asdict(item), astuple(item), Item.__dataclass_params__)
print(replace(item, name="z"), copy.replace(item, price=0), is_dataclass(Item), is_dataclass(1), Item.__init__.__annotations__)
item.tags.append(item)
print(item)
attempt(lambda: Item())
attempt(lambda: item < 1)


@dataclass(frozen=True, slots=True)
class Point:
    x: int
    y: "ClassVar[int]" = 4
    z: Unknown = None  # noqa: F821

    def describe(self):
        return super().__eq__(self)


@dataclass(frozen=True)
class Labelled(Point):
    label: str = "p"


point = Point(1)
print(point, Point.__slots__, hash(point) == hash((1, None)), point.describe(), copy.deepcopy(point), Labelled(1, label="q"))
attempt(lambda: setattr(point, "x", 2))
attempt(lambda: delattr(Labelled(1), "label"))
match point:
    case Point(x, z):
        print(x, z)

Row = make_dataclass("Row", ["a", ("b", int), ("c", int, field(default=3))], namespace={"total": lambda self: self.b + self.c})
print(Row(1, 2), Row(1, 2).total(), Row.__module__, asdict(Row([Row(1, 2)], {"k": (Row(0, 0),)})))
for mistake in [
    lambda: make_dataclass("B", [("a", int, 1), ("b", int)]), lambda: make_dataclass("B", [("a", list, [])]),
    lambda: make_dataclass("B", ["a", "a"]), lambda: make_dataclass("B", [], bases=(Point,)), lambda: fields(1), lambda: asdict(Row),
    lambda: make_dataclass("B", [], order=True, eq=False), lambda: field(default=1, default_factory=int), lambda: replace(point, w=1),
    lambda: make_dataclass("B", [], namespace={"a": field()}), lambda: make_dataclass("B", [], namespace={"__lt__": 1}, order=True),
]:
    attempt(mistake)


@dataclass(slots=True, weakref_slot=True, kw_only=True)
class Box[T]:
    content: T


print(Box[int](content=1), Box.__slots__, Box.__doc__)
