from collections.abc import Callable
from functools import Placeholder as Placeholder
from functools import cmp_to_key as cmp_to_key
from functools import reduce as reduce
from typing import Any

def partial(function: Any, /, *args: Any, **keywords: Any) -> Any: ...
def _lru_cache_wrapper(function: Any, maxsize: int | None, typed: bool, make_info: Callable[..., Any], /) -> Any: ...
