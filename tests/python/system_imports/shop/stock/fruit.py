from .. import NAME
from ..prices import APPLE

LABEL = f"{NAME} {APPLE}"
