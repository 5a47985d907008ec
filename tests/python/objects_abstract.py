import abc


def attempt(action):
    try:
        print(repr(action()))
    except BaseException as error:  # noqa: BLE001
        print(f"{type(error).__name__}: {error}")


class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self): ...

    @property
    @abc.abstractmethod
    def name(self): ...

    @classmethod
    def __subclasshook__(cls, other):
        return True if cls is Shape and hasattr(other, "corners") else NotImplemented


class Half(Shape):
    name = "half"


class Whole(Half):
    def area(self):
        return 1


class Duck:
    corners = 4


class Stranger:
    pass


attempt(Shape)
attempt(Half)
print(Whole().area(), sorted(Shape.__abstractmethods__), type(Shape), isinstance(Duck(), Shape))
print(isinstance(Stranger(), Shape), Half.register(Stranger), isinstance(Stranger(), Shape), issubclass(int, Shape))
attempt(lambda: Half.register(Shape))
attempt(lambda: Half.register(1))
attempt(lambda: issubclass(1, Shape))
Half.area = Whole.area
print(abc.update_abstractmethods(Half)().area())


class Point:
    __match_args__ = ("x", "y")
    x, y = 1, 2


def classify(subject):
    match subject:
        case [first, *_, last]:
            return "sequence", first, last
        case {"key": value, **rest}:
            return "mapping", value, rest
        case int(number) | float(number):
            return "number", number
        case Point(x, y=2):
            return "point", x
        case Duck(_):
            return "duck"


for subject in range(5), (1, 2), "ab", {"key": 1, "z": 2}, {}, 2.5, Point(), Duck():
    attempt(lambda subject=subject: classify(subject))
