"""Tells the user how a batch is going, on standard error."""

import re
import sys
import time
from collections import Counter

from tqdm import tqdm

from coreframe.formats.terminal import printable

_REPEATS = 5


class Report:
    def __init__(self, size: int) -> None:
        self.done = self.failed = self.tokens = 0
        self._started = time.monotonic()
        self._said: Counter[str] = Counter()
        self._bar = tqdm(
            total=size or None, unit="B", unit_scale=True, disable=None, leave=False, delay=1
        )

    def advance(self, position: int) -> None:
        self._bar.set_postfix_str(f"{self.done:,} documents, {self._rate():,.0f} tokens/s", False)
        self._bar.update(max(0, position - self._bar.n))

    def tell(self, name: str, message: str) -> None:
        """A message that many documents cause is shown for the first few, and then counted."""
        kind = re.sub(r"\b\d+\b", "N", message)
        self._said[kind] += 1
        if self._said[kind] <= _REPEATS:
            self.say(f"{name}: {message}")

    def fail(self, message: str) -> None:
        self.failed += 1
        self.say(f"error: {message}")

    def say(self, message: str) -> None:
        self._bar.write(printable(message), file=sys.stderr)

    def close(self) -> None:
        self._bar.close()

    def summarise(self, where: str, skipped: int) -> None:
        for kind, times in self._said.items():
            if times > _REPEATS:
                self.say(f"{times - _REPEATS:,} more documents: {kind}")
        if not (where or skipped or self.done + self.failed > 1):
            return
        seconds = time.monotonic() - self._started
        documents = "1 document" if self.done == 1 else f"{self.done:,} documents"
        summary = f"{documents} ({self.tokens:,} tokens) in {seconds:.1f} s"
        summary += f", written to {where}" if where and self.done else ""
        summary += f"; {skipped:,} already there" if skipped else ""
        summary += f"; {self.failed:,} failed" if self.failed else ""
        self.say(summary)

    def _rate(self) -> float:
        return self.tokens / max(time.monotonic() - self._started, 1e-3)
