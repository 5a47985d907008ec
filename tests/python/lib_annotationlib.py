from annotationlib import Format, ForwardRef, call_evaluate_function, get_annotations, type_repr


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def work(a: int, b: Missing, c: "str") -> list[int]: ...  # noqa: F821


def plain(a: "int") -> None: ...


class Holder:
    size: int


type Alias = dict[str, int]

attempt(lambda: get_annotations(work))
print(get_annotations(work, format=Format.STRING))
found = get_annotations(work, format=Format.FORWARDREF)
print(found["a"], type(found["b"]) is ForwardRef, found["b"].__forward_arg__, found["b"].evaluate(locals={"Missing": 1}))
print(get_annotations(plain, eval_str=True), get_annotations(Holder), get_annotations(len), list(Format))
print(call_evaluate_function(Alias.evaluate_value, Format.STRING), [type_repr(x) for x in (int, Holder, ..., len, 1)])
attempt(lambda: get_annotations(1))
attempt(lambda: get_annotations(plain, format=2))
