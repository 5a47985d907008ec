def attempt(action):
    try:
        print(repr(action()))
    except BaseException as error:
        print("raised", repr(error))


def tree():
    return ExceptionGroup("top", [ValueError(1), ExceptionGroup("inner", [TypeError(2), ValueError(3)]), KeyError(4)])


group = tree()
group.add_note("note")
print(group, group.message, group.exceptions, ExceptionGroup[int])
for condition in ValueError, (TypeError, KeyError), OSError, Exception, lambda error: error.args == (3,):
    print(group.split(condition), group.subgroup(condition))
print(group.subgroup(ValueError).__notes__, group.subgroup(Exception) is group)
attempt(lambda: group.split(1))
attempt(lambda: BaseException.__new__(BaseExceptionGroup))
attempt(lambda: BaseExceptionGroup("m", [ValueError()]))
attempt(lambda: BaseExceptionGroup("m", [SystemExit()]))
for arguments in ("m", [SystemExit()]), ("m", []), ("m", [1]), ("m", {ValueError()}), (1, [ValueError()]), ("m",):
    attempt(lambda: ExceptionGroup(*arguments))


class Coded(ExceptionGroup):
    def __new__(cls, members, code):
        self = super().__new__(cls, f"code {code}", members)
        self.code = code
        return self

    def derive(self, members):
        return Coded(members, self.code)


print([(part.code, part.exceptions) for part in Coded([ValueError(), KeyError()], 7).split(KeyError)])


def handle(error, handler):
    try:
        raise error
    except* ValueError as values:
        print("values", repr(values), values.__traceback__ is not None)
        if handler == "again":
            raise
        if handler == "new":
            raise OSError("new")
    except* TypeError as types:
        print("types", repr(types))


for handler in "done", "again", "new":
    for error in tree(), ValueError(1), KeyError(2), ExceptionGroup("all", [ValueError(5)]):
        attempt(lambda: handle(error, handler))
attempt(lambda: exec("try: 1 / 0\nexcept* ExceptionGroup: pass"))
attempt(lambda: exec("try: 1 / 0\nexcept* 1: pass"))
