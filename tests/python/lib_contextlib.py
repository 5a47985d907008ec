import contextlib
import io


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


@contextlib.contextmanager
def tagged(name, swallows=()):
    print("enter", name)
    try:
        yield name
    except swallows as error:
        print("swallowed", repr(error))
    finally:
        print("exit", name)


@tagged("decorator")
def decorated():
    return 1


def inside(manager, error=None):
    with manager as value:
        if error:
            raise error
        return value


print(decorated(), decorated(), tagged.__name__)
for error in (None, KeyError(1), ValueError(2), StopIteration(3)):
    attempt(lambda: inside(tagged("a", KeyError), error))
attempt(lambda: inside(contextlib.contextmanager(lambda: iter(()))()))
attempt(lambda: inside(contextlib.contextmanager(lambda: (x for x in "ab"))()))
attempt(lambda: inside(contextlib.suppress(KeyError), ExceptionGroup("g", [KeyError(), ValueError()])))
attempt(lambda: inside(contextlib.suppress(LookupError), KeyError()))
with contextlib.redirect_stdout(io.StringIO()) as captured, contextlib.closing(io.StringIO()) as closed:
    print("hidden")
print(captured.getvalue(), closed.closed, inside(contextlib.nullcontext(4)), isinstance(closed, contextlib.AbstractContextManager))


def fail(error):
    raise error


try:
    with contextlib.ExitStack() as stack:
        stack.callback(fail, KeyError("last"))
        stack.enter_context(tagged("b"))
        stack.callback(fail, ValueError("second"))
        raise OSError("first")
except KeyError as error:
    print(repr(error), repr(error.__context__), repr(error.__context__.__context__))
with contextlib.ExitStack() as stack:
    stack.push(lambda *details: print(details[0]) or True)
    stack.callback(print, "moved")
    moved = stack.pop_all()
    attempt(lambda: stack.enter_context(1))
inside(moved, KeyError())


@contextlib.asynccontextmanager
async def opened():
    try:
        yield "resource"
    except KeyError:
        print("handled")


async def main():
    async with contextlib.AsyncExitStack() as stack:
        print(await stack.enter_async_context(opened()), stack.enter_context(tagged("c")))
        raise KeyError
    async with opened():
        return "done"


attempt(lambda: main().send(None))
