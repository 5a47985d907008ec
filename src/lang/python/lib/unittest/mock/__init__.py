"""Stand-ins that record how they are used, and ways to put them in place for a test."""

from ._calls import ANY, DEFAULT, call, sentinel
from ._helpers import create_autospec, mock_open, seal
from ._kinds import AsyncMock, MagicMock, Mock, NonCallableMagicMock, PropertyMock
from ._patching import patch
from ._recording import NonCallableMock

__all__ = ["ANY", "AsyncMock", "DEFAULT", "MagicMock", "Mock", "NonCallableMagicMock", "NonCallableMock"]
__all__ += ["PropertyMock", "call", "create_autospec", "mock_open", "patch", "seal", "sentinel"]
