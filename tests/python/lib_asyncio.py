import asyncio
import contextvars


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


async def after(turns, result):
    try:
        for _ in range(turns):
            await asyncio.sleep(0)
    except asyncio.CancelledError as error:
        print("cancelled", result, error.args)
        raise
    if isinstance(result, Exception):
        raise result
    return result


async def outcome(awaitable):
    try:
        print(repr(await awaitable))
    except BaseException as error:
        print("raised", repr(error))


async def tasks():
    await outcome(asyncio.gather(after(2, "a"), after(0, "b"), asyncio.sleep(0.001, "c")))
    await outcome(asyncio.gather(after(1, KeyError(1)), after(0, 2), return_exceptions=True))
    await outcome(asyncio.gather(after(1, KeyError(1)), after(0, 2)))
    task = asyncio.create_task(after(9, "slow"), name="slow")
    task.add_done_callback(lambda done: print("callback", done.get_name()))
    await asyncio.sleep(0)
    print(len(asyncio.all_tasks()), asyncio.current_task().get_name(), task.cancel("why"), task.cancelling())
    await outcome(task)
    future = asyncio.get_running_loop().create_future()
    attempt(future.result)
    future.get_loop().call_later(0.001, future.set_result, 3)
    print(repr(future), await future, future, task.cancelled())
    await outcome(asyncio.wait_for(asyncio.sleep(9), 0.001))
    await outcome(asyncio.wait_for(after(1, "in time"), 9))
    group = [asyncio.create_task(after(turns, turns)) for turns in (9, 1, 5)]
    done, pending = await asyncio.wait(group, return_when=asyncio.FIRST_COMPLETED)
    print([each.result() for each in done], len(pending), [await each for each in asyncio.as_completed(pending)])
    inner = asyncio.create_task(after(3, "shielded"))
    asyncio.shield(inner).cancel()
    await outcome(inner)


async def grouped(*results):
    async with asyncio.TaskGroup() as group:
        made = [group.create_task(after(turns * 4, result)) for turns, result in enumerate(results)]
    return [task.result() for task in made]


async def limited():
    async with asyncio.timeout(9) as outer:
        try:
            async with asyncio.timeout(0) as inner:
                await after(9, "limited")
        except TimeoutError:
            return inner.expired(), outer.expired(), asyncio.current_task().cancelling()


async def sharing():
    async def hold(guard, name):
        async with guard as given:
            print(name, given, end=" in; ")
            await asyncio.sleep(0)
            print(name, end=" out; ")

    for guard in (asyncio.Lock(), asyncio.Semaphore(2), asyncio.Condition()):
        print(await asyncio.gather(*(hold(guard, name) for name in "abc")))
    barrier, event, items = asyncio.Barrier(2), asyncio.Event(), asyncio.Queue(1)
    print(sorted(await asyncio.gather(barrier.wait(), barrier.wait())))

    async def consume():
        await event.wait()
        while True:
            print("got", await items.get())
            items.task_done()

    consumer = asyncio.create_task(consume())
    asyncio.get_running_loop().call_soon(event.set)
    for item in range(3):
        await items.put(item)
        print("put", item)
    await items.join()
    attempt(items.get_nowait)
    items.shutdown()
    await outcome(consumer)


async def ticker():
    try:
        yield 1
    finally:
        print("generator closed")


variable, suspended = contextvars.ContextVar("variable"), ticker()


async def change():
    variable.set(variable.get() + 1)
    return variable.get()


async def main():
    await tasks()
    await outcome(grouped(1, 2))
    await outcome(grouped(1, ValueError(2), 3))
    await outcome(limited())
    await sharing()
    variable.set(1)
    print(await asyncio.gather(change(), change()), variable.get(), await anext(suspended))
    asyncio.get_running_loop().set_task_factory(asyncio.eager_task_factory)
    print(asyncio.create_task(after(0, "eager")).result())
    asyncio.create_task(after(99, "left over"))
    return "finished"


print(asyncio.run(main()))
attempt(lambda: asyncio.run(after(1, KeyError("failed"))))
attempt(asyncio.get_running_loop)
attempt(lambda: asyncio.run(1))
