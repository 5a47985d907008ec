import asyncio
import inspect
import os
import re
from unittest.mock import ANY, DEFAULT, AsyncMock, MagicMock, Mock, PropertyMock, call, create_autospec, mock_open, patch, seal, sentinel


def show(*attempts):
    for attempt in attempts:
        try:
            text = repr(attempt())
        except Exception as error:
            text = f"{type(error).__name__} {error}"
        print(re.sub(r" id='\d+'", "", text))


class Shop:
    size = 3

    def buy(self, item, count=1):
        return "real"

    @classmethod
    def open(cls, hour):
        return "real"

    async def deliver(self):
        return "real"


mock = Mock()
mock(1, key=2).next("a")
mock.child.method(3)
print(mock.mock_calls, mock.method_calls, mock.call_args, mock.call_args.kwargs, mock.call_args == ((1,), {"key": ANY}))
print(call(1, key=2).next("a").call_list() == mock.mock_calls[:2], sentinel.thing, mock.call_args != call(2))
show(lambda: mock.child.method.return_value, lambda: mock.assert_called_once_with(1, key=2), lambda: mock.assert_called_with(2))
show(mock.assert_not_called, mock.other.assert_called, mock.other.assert_called_once, lambda: mock.assert_any_call(5))
show(lambda: mock.assert_has_calls([call.child.method(3), call(1, key=2)]), lambda: mock.assert_has_calls([call(9)], True))
show(lambda: mock.assret_called, lambda: len(mock), lambda: mock.reset_mock() or mock.child.method.called)
series = Mock(side_effect=[1, KeyError("k"), DEFAULT], return_value=7, **{"a.b.return_value": 2})
show(series, series, series, series, series.a.b, lambda: Mock(wraps="text").upper())
del mock.child
seal(mock)
show(lambda: mock.child, lambda: mock.new, lambda: mock.other)

magic = MagicMock(name="magic")
magic.__iter__.return_value = [1, 2]
magic.__len__ = lambda self: 5
with magic as entered:
    entered[0] = 1
show(lambda: (list(magic), list(magic), len(magic), int(magic), magic + 1, magic == magic, magic == 1, 3 in magic), lambda: magic < 1)
print(magic.mock_calls[:3])
limited = MagicMock(spec_set=Shop)
show(lambda: (limited, isinstance(limited, Shop), limited.deliver), lambda: limited.sell, lambda: setattr(limited, "x", 1), lambda: len(limited))
shop = create_autospec(Shop)()
show(lambda: shop, shop.buy, lambda: shop.buy("tea"), lambda: shop.buy.assert_called_with(item="tea"), shop.open, lambda: shop.size, shop)


@patch("os.getcwd", return_value="here")
@patch.object(Shop, "size", 9)
@patch.object(Shop, "buy", autospec=True)
def patched(buy, getcwd):
    shop = Shop()
    shop.buy("tea")
    buy.assert_called_once_with(shop, "tea")
    return os.getcwd(), shop.size, getcwd


show(patched, lambda: (Shop.size, Shop().buy(1)), patch.object(Shop, "absent").start, lambda: patch("plain"))
table = {"a": 1}
with patch.dict(table, b=2, clear=True), patch.multiple(Shop, size=0, open=DEFAULT) as made:
    show(lambda: (table, made, Shop.size))
patch.object(Shop, "size", new_callable=PropertyMock, return_value=4).start()
print(Shop().size, patch.stopall(), Shop.size, table)
with patch("builtins.open", mock_open(read_data="a\nb\n")) as opener:
    with open("name") as file:
        lines = [file.readline(), *file]
        file.write("c")
print(lines, opener.mock_calls)


async def main():
    waiter = AsyncMock(side_effect=[1, 2])
    show(waiter.assert_awaited)
    print(await waiter("x"), waiter.await_args_list, inspect.iscoroutinefunction(waiter))
    show(lambda: waiter.assert_awaited_once_with("y"))
    magic.__aiter__.return_value = "ab"
    async with magic:
        print([item async for item in magic])
    with patch.object(Shop, "deliver", return_value="fake"):
        print(await Shop().deliver())


asyncio.run(main())
