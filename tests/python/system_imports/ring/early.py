from .late import LATE as LATE

EARLY = 1
