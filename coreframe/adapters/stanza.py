"""Stanza as the analyser of any language that it has models for."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from coreframe.adapters.base import LibraryAnalyser
from coreframe.adapters.segmentation import Segments, Unit
from coreframe.layers import ANALYSIS, Layer

__all__ = ["StanzaAnalyser"]

_PROCESSORS = "tokenize,pos,lemma,depparse"


class StanzaAnalyser(LibraryAnalyser):
    library = "stanza"
    provides = ANALYSIS - {Layer.ENTITIES}

    @cached_property
    def _tokeniser(self) -> Any:
        """Stanza adds the expansion of contractions where the language has them."""
        return self._load("tokenize", download_method=None)

    @cached_property
    def _pipeline(self) -> Any:
        return self._load(_PROCESSORS, download_method=None, tokenize_pretokenized=True)

    def _fetch(self) -> None:
        import stanza

        stanza.download(self.language, model_dir=str(self.folder), processors=_PROCESSORS)

    def _segment(self, passages: Sequence[str]) -> list[Segments]:
        return [
            [
                [Unit(t.start_char, t.end_char, [word.text for word in t.words]) for t in s.tokens]
                for s in passage.sentences
            ]
            for passage in self._tokeniser.bulk_process(list(passages))
        ]
