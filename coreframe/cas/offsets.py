"""Offsets in files count UTF-16 code units; offsets in memory count code points."""

import re
from bisect import bisect_left

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class _InsidePair(int):
    """An offset that a file had in the middle of a surrogate pair. It is written back there."""


class Offsets:
    """Converts both ways without loss, even offsets that lie outside the text."""

    def __init__(self, text: str | None) -> None:
        self._points = [match.start() for match in _ASTRAL.finditer(text or "")]
        self._units = [point + count for count, point in enumerate(self._points)]
        self.differ = bool(self._points)

    def to_points(self, unit: int) -> int:
        before = bisect_left(self._units, unit)
        if before and self._units[before - 1] == unit - 1:
            return _InsidePair(unit - before)
        return unit - before

    def to_units(self, point: int | None) -> int:
        if point is None:
            return 0
        return point + bisect_left(self._points, point) + isinstance(point, _InsidePair)
