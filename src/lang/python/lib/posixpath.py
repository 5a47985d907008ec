"""POSIX paths, under their other name."""

import os.path
import sys

sys.modules[__name__] = os.path
