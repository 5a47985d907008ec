from .early import EARLY as EARLY

LATE = 1
