"""Caches that are as quick to read as a dict or an attribute."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """The results of `function`, computed at first use and dropped when `limit` are held.

    Threads may share one: a result is stored whole, and at worst is computed twice.
    """

    def __init__(self, function: Callable[[Key], Value], limit: int = 200_000) -> None:
        super().__init__()
        self._function = function
        self._limit = limit

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._function(key)
        return value


class Lazy(Generic[Value]):
    """A `cached_property` without the lock, which in Python 3.11 costs more than a small value."""

    def __init__(self, function: Callable[[Any], Value]) -> None:
        self._function = function
        self.__doc__ = function.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        if instance is None:
            raise AttributeError(self._function.__name__)
        value = self._function(instance)
        setattr(instance, self._function.__name__, value)
        return value
