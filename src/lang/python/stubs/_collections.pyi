from collections import OrderedDict as OrderedDict
from collections import defaultdict as defaultdict
from collections import deque as deque
from collections.abc import Iterable, MutableMapping
from typing import Any

def _count_elements(mapping: MutableMapping[Any, int], iterable: Iterable[Any], /) -> None: ...
def _tuplegetter(index: int, doc: str, /) -> Any: ...
