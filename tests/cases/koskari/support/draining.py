async def drain(source):
    return [item async for item in source]
