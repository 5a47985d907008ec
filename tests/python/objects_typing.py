from _typing import Generic, NoDefault, ParamSpec, TypeAliasType, TypeVar, TypeVarTuple, Union  # noqa: F401, I001


def attempt(action):
    try:
        print(repr(action()))
    except BaseException as error:  # noqa: BLE001
        print(f"{type(error).__name__}: {error}")


T, U, Ts, P = TypeVar("T"), TypeVar("U", default=int), TypeVarTuple("Ts"), ParamSpec("P")


class Pair[K: int, V = str]:
    first: K


class Row[K, *Rest]:
    pass


class Call[**Q, R]:
    pass


class Sub(Pair[int, T]):
    pass


def pick[A: (int, str), B: Later](a: A) -> B: ...


type Listed[A] = list[A]
type Plain = Later


class Later:
    pass


for source in """
    list[int], tuple[()], tuple[int, ...], [*tuple[int]], list[[int, str]], type[int], tuple[*Ts]
    list[int]("ab"), list[int].__origin__, dict[T, U].__parameters__, list[int] == list[int]
    dict[T, list[U]][str], tuple[T, *Ts][int, str, str], list[T][None], (T | list[T])[int]
    list[T][int, str]
    list[int][int]
    isinstance(1, list[int])
    int | None | int, None | str, T | "a", Union[int], Union[int, str] == str | int, Plain | None
    int | "a"
    Union[()]
    Pair[int], Pair["x", None], Pair.__orig_bases__, Pair.__annotations__, Pair[int]().__orig_class__
    Pair[int, str, int]
    Pair[()]
    Row[int, str, bytes], Row.__orig_bases__, Call[[int, str], int], Call[..., int]
    Sub.__parameters__, Sub.__mro__, Sub[str]
    Generic[int]
    Generic[T, T]
    type("Bare", (Generic,), {})
    pick.__type_params__[0].__constraints__, pick.__type_params__[1].__bound__, pick.__annotations__
    Listed[int], Listed.__value__, Plain.__value__, TypeAliasType("Z", int).__value__
    Plain[int]
    P.args, T.__default__ is NoDefault, U.has_default(), T.__module__, TypeVar("C", covariant=True)
    TypeVar("T", int)
    TypeVar("T", covariant=True, contravariant=True)
""".strip().splitlines():
    attempt(lambda source=source: eval(source))
