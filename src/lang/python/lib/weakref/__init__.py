"""References that do not keep their targets alive, and containers of them."""

from _weakref import CallableProxyType, ProxyType, ReferenceType, getweakrefcount, getweakrefs, proxy, ref

import _lazy

ProxyTypes = (ProxyType, CallableProxyType)

_PARTS = {"_mappings": "WeakKeyDictionary WeakValueDictionary", "_set": "WeakSet", "_callbacks": "WeakMethod finalize"}
__getattr__, __dir__ = _lazy.members(globals(), **_PARTS)

__all__ = ["ref", "proxy", "getweakrefcount", "getweakrefs", "ReferenceType", "ProxyType", "CallableProxyType"]
__all__ += ["ProxyTypes", *" ".join(_PARTS.values()).split()]
