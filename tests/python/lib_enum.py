import copy
import enum
from dataclasses import dataclass
from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Color(Enum):
    RED = 1
    GREEN = auto()
    CRIMSON = 1
    name = 7
    helper = enum.nonmember(5)

    def describe(self):
        return f"{self.name}={self.value}"

    @enum.property
    def double(self):
        return self.value * 2

    @classmethod
    def _missing_(cls, value):
        return cls.__members__.get(str(value).upper())


print(Color, list(Color), Color.CRIMSON, Color(2), Color["RED"], Color("green"), len(Color), list(Color.__members__), Color.helper)
print(Color.RED.describe(), Color.name, Color.name.name, Color.GREEN.double, f"{Color.RED:>12}", 1 in Color, 9 in Color, list(reversed(Color)))
print(copy.deepcopy(Color.RED) is Color.RED, {Color.RED: 1}[Color(1)], Color.RED == 1, bool(Color.RED), dir(Color.RED))
for mistake in [
    lambda: Color(9), lambda: Color["x"], lambda: setattr(Color, "RED", 2), lambda: delattr(Color, "RED"), lambda: Color.RED < Color.GREEN,
    lambda: setattr(Color.RED, "value", 2), lambda: type(Color).__prepare__("More", (Color,)), lambda: enum.unique(Color),
    lambda: Enum("Twice", [("A", 1), ("A", 2)]), lambda: Enum("Odd", {"_x_": 1}), lambda: StrEnum("S", {"A": 1}),
    lambda: enum.verify(enum.CONTINUOUS)(Enum("Gap", {"A": 1, "B": 4})), lambda: enum.verify(enum.NAMED_FLAGS)(Flag("F", {"A": 1, "B": 7})),
]:
    attempt(mistake)


class Planet(Enum):
    EARTH = (5.9, 6.3)
    MARS = (0.6, 3.4)
    LIST = ([], 0)

    def __init__(self, mass, radius):
        self.mass = mass


class Coded(bytes, Enum):
    def __new__(cls, code, label):
        member = bytes.__new__(cls, [code])
        member._value_, member.label = code, label
        return member

    A = (65, "a")


@dataclass
class Size:
    width: int


class Paper(Size, Enum):
    A4 = 210


class Mixed(str, Enum):
    A = "a"


Level, Mode = IntEnum("Level", "LOW HIGH", start=10), StrEnum("Mode", ["READ", "WRITE"])
print(Planet.MARS.mass, Planet(5.9, 6.3), Planet(([], 0)), Coded(65), Coded.A.label, repr(Paper.A4), Mixed.A, f"{Mixed.A}", Mixed.A == "a")
print(Level.LOW, repr(Level.HIGH), Level.LOW + 1, f"{Level.LOW:03}", Mode.READ, repr(Mode("write")), Mode.READ.upper(), Level.__module__)


class Access(Flag):
    R = 4
    W = 2
    X = 1
    RW = 6


Bits = IntFlag("Bits", "A B C")
print(Access, list(Access), Access.R | Access.X, repr(Access.R | Access.W), repr(~Access.R), repr(Access(0)), Access(0), Access(7), Access(-1))
print(Access.R in Access.RW, list(Access.RW), len(Access.RW), bool(Access.R & Access.X), (Access.R | Access.X).name, 5 in Access)
print(repr(Bits.A | 2), repr(8 | Bits.A), repr(Bits(8)), repr(~Bits.A), Bits.A | Bits.C, repr(Bits.C ^ 4), Bits.A + 1, enum.show_flag_values(11))
print(repr(Flag("C", "A B", boundary=enum.CONFORM)(7)), Flag("E", "A B", boundary=enum.EJECT)(7), enum.bin(10), enum.bin(-3))
attempt(lambda: Access(8))
attempt(lambda: Access.R | 1)
attempt(lambda: 1 in Access.R)
Color.RED._add_alias_("SCARLET")
Color.RED._add_value_alias_(100)
print(Color.SCARLET, Color(100), repr(enum.global_enum(IntFlag("Shared", "UP DOWN"))(3)))
