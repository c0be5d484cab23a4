"""A bounded cache that is as quick to read as a dict."""

from collections.abc import Callable
from typing import TypeVar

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
