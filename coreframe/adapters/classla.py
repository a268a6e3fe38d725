"""CLASSLA as the analyser of a South Slavic language, named entities included."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from coreframe.adapters.base import LibraryAnalyser
from coreframe.adapters.segmentation import Segments, Unit
from coreframe.layers import ANALYSIS

__all__ = ["ClasslaAnalyser"]

_PROCESSORS = "tokenize,pos,lemma,depparse,ner"


class ClasslaAnalyser(LibraryAnalyser):
    library = "classla"
    provides = ANALYSIS

    @cached_property
    def _tokeniser(self) -> Any:
        return self._load("tokenize")

    @cached_property
    def _pipeline(self) -> Any:
        return self._load(_PROCESSORS, tokenize_pretokenized=True)

    def _fetch(self) -> None:
        import classla

        classla.download(self.language, dir=str(self.folder), processors=_PROCESSORS)

    def _segment(self, passages: Sequence[str]) -> list[Segments]:
        return [self._segment_one(passage) for passage in passages]

    def _segment_one(self, passage: str) -> Segments:
        """Find each token in the text: CLASSLA's own offsets count from the start of a line."""
        segments: Segments = []
        end = 0
        for sentence in self._tokeniser(passage).sentences:
            segments.append([])
            for token in sentence.tokens:
                begin = passage.index(token.text, end)
                end = begin + len(token.text)
                segments[-1].append(Unit(begin, end))
        return segments
