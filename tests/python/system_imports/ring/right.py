from . import left

PARTNER = left.__name__
