import types


def attempt(action):
    try:
        print(repr(action()))
    except BaseException as error:  # noqa: BLE001
        print(f"{type(error).__name__}: {error}")


def inner():
    try:
        print("got", (yield 1))
        yield 2
    except KeyError:
        yield "caught"
    finally:
        print("inner done")
    return "result"


def outer():
    print((yield from inner()))


generator = outer()
attempt(lambda: generator.send(1))
print(next(generator), generator.gi_suspended, generator.gi_yieldfrom.__name__, generator.gi_frame.f_lineno)
print(generator.send("x"), generator.throw(KeyError))
attempt(lambda: next(generator))
print(generator.gi_frame, generator.close())
attempt(lambda: generator.throw(ValueError("late")))
attempt(lambda: generator.throw(1))
generator = outer()
next(generator)
generator.close()
generator = outer()
next(generator)
try:
    generator.throw(ValueError)
except ValueError as error:
    entry = error.__traceback__
    while entry:
        print(entry.tb_frame.f_code.co_name)
        entry = entry.tb_next


def stubborn(yields):
    try:
        yield
    except GeneratorExit:
        if yields:
            yield
        return "closed"


for yields in False, True:
    generator = stubborn(yields)
    next(generator)
    attempt(generator.close)


@types.coroutine
def pause(value):
    return (yield value)


class Waiter:
    def __await__(self):
        return pause("waiter")


def run(awaitable):
    try:
        while True:
            print("paused at", awaitable.send(None))
    except StopIteration as stop:
        return stop.value


async def wait(awaitable):
    return await awaitable


coroutine = wait(pause(1))
attempt(lambda: run(coroutine))
attempt(lambda: run(coroutine))
attempt(lambda: run(wait(1)))
attempt(lambda: run(wait(Waiter())))
print(list(wait(pause(2)).__await__()))


async def count():
    try:
        await pause("start")
        print("sent", (yield 1))
        yield 2
    except KeyError:
        yield "recovered"
    finally:
        await pause("cleanup")


async def leak():
    yield
    raise StopAsyncIteration


async def consume(source):
    return [item async for item in source]


attempt(lambda: run(consume(count())))
attempt(lambda: run(consume(leak())))
attempt(lambda: run(consume([])))
source = count()
request = anext(source)
attempt(lambda: run(request))
attempt(lambda: run(request))
attempt(lambda: run(source.asend("hello")))
attempt(lambda: run(source.athrow(KeyError)))
attempt(lambda: run(source.aclose()))
attempt(lambda: run(anext(source)))
attempt(lambda: run(anext(aiter(source), "default")))
source = count()
request = anext(source)
request.send(None)
print(source.ag_running)
attempt(lambda: run(anext(source)))
attempt(lambda: run(request))
attempt(lambda: run(source.aclose()))
attempt(lambda: aiter(1))
attempt(lambda: anext(1))


class Manager:
    def __aenter__(self):
        return 1

    def __aexit__(self, *details):
        return 1


async def enter(manager):
    async with manager:
        pass


def enter_now(manager):
    with manager:
        pass


attempt(lambda: run(enter(Manager())))
attempt(lambda: run(enter(1)))
attempt(lambda: enter_now(Manager()))


class Catcher:
    def __iter__(self):
        return self

    def __next__(self):
        return 1

    def throw(self, *arguments):
        return arguments


def relay(source):
    yield from source


generator = relay(relay(Catcher()))
print(next(generator), generator.throw(KeyError), generator.throw(123), generator.throw(KeyError(1)))
