"""The library's own `_lazy`, for absolute imports."""

from lib._lazy import members as members
