"""`async for` over generators that wait, yield themselves, or are in use already."""


class Pause:
    def __await__(self):
        return (yield "paused")


async def source():
    yield 1
    yield await Pause()
    yield generator
    try:
        await Pause()
    except KeyError:
        yield "caught"


async def relay(items):
    async for item in items:
        yield item


async def show(items):
    async for item in items:
        print("item", "itself" if item is generator else item, generator.ag_running)
    async for item in items:
        print("never", item)


generator = source()
task = show(relay(generator))
print(task.send(None), generator.ag_running)
try:
    show(generator).send(None)
except RuntimeError as error:
    print(error)
print(task.send("sent"))
try:
    task.throw(KeyError())
except StopIteration:
    print("done", generator.ag_running)
