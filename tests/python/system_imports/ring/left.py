from . import right

PARTNER = right.__name__
