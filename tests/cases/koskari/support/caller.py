"""Python that imports a Koskari module, for python_imports.ki."""

from .greeting import Counter, greet, letters, shout


async def use_everything():
    counter = Counter()
    await counter.bump()
    spelled = [letter async for letter in letters("ab")]
    return await greet("a"), shout("b"), list(letters("xy")), spelled, await anext(letters("z")), len(counter)
