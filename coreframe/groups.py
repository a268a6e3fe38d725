"""Disjoint sets, for whatever turns links into clusters."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class Groups(Generic[T]):
    """Each item is in a set of its own until it is joined."""

    def __init__(self) -> None:
        self._parent: dict[T, T] = {}

    def find(self, item: T) -> T:
        parent = self._parent
        while item in parent:
            above = parent[item]
            parent[item] = parent.get(above, above)
            item = parent[item]
        return item

    def join(self, kept: T, other: T) -> bool:
        """Put `other` in the set of `kept`, and say whether they were apart."""
        kept, other = self.find(kept), self.find(other)
        if kept != other:
            self._parent[other] = kept
        return kept != other

    def partition(self, items: Iterable[T]) -> list[list[T]]:
        """Sort the items into their sets, keeping their order."""
        sets: dict[T, list[T]] = {}
        for item in items:
            sets.setdefault(self.find(item), []).append(item)
        return list(sets.values())
