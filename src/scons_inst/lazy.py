"""Results that are computed once.

The cached property of Python 3.11 locks all instances at once, and the engine may pause inside one while SCons builds a
file.
"""

import atexit
import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

Subject = TypeVar("Subject")
Value = TypeVar("Value")


class lazy(Generic[Value]):
    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: Any, owner: type | None = None) -> Value:
        value = self._compute(instance)
        object.__setattr__(instance, self._name, value)
        return value

    if TYPE_CHECKING:

        def __set__(self, instance: Any, value: Value) -> None: ...


def cache_until_exit(compute: Callable[[Subject], Value]) -> Callable[[Subject], Value]:
    """For large arguments, since Python's exit walks all that is still alive several times."""
    cached = functools.cache(compute)
    atexit.register(cached.cache_clear)
    return cached
