"""Writes a document's CAS as WebAnno TSV 3.3."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count

from coreframe.cas import names
from coreframe.cas.coreference_layers import ChainLayer
from coreframe.cas.graph import Structure, elements, paused_collector, slots
from coreframe.cas.offsets import Offsets
from coreframe.cas.store import Store
from coreframe.cas.views import update_store
from coreframe.document import Document
from coreframe.formats.base import ReadOptions, Rendered
from coreframe.formats.tsv.escaping import ABSENT, UNSET, escape_text, escape_value
from coreframe.formats.tsv.header import Column, Kind, TsvLayer
from coreframe.formats.tsv.selection import Selection
from coreframe.model import Sentence, Token

Unit = tuple[int, int, int]
"""A row: the position of its token, and offsets that may cover only a part of it."""

_BREAKS_A_ROW = re.compile(r"[\t\n\r]")


def render(document: Document, options: ReadOptions, ordinal: int = 0) -> Rendered:
    with paused_collector():
        writer = _Writer(document, update_store(document, options.layer))
        content = "\n".join(writer.lines()) + "\n"
    return Rendered(content.encode(errors="replace"), losses=tuple(dict.fromkeys(writer.losses)))


class _Writer:
    def __init__(self, document: Document, store: Store) -> None:
        self._document, self._store = document, store
        self._selection = Selection(store)
        self.losses = self._selection.losses
        self._sentences: list[tuple[Sentence, range]] = []
        self._tokens: list[Token] = []
        self._addresses: dict[Unit, str] = {}
        self._parts: defaultdict[int, set[Unit]] = defaultdict(set)
        self._units: dict[int, list[Unit]] = {}
        """The rows of each annotation that is written."""
        self._numbers: dict[int, int] = {}
        self._lay_out_tokens()
        self._lay_out_annotations()

    def _lay_out_tokens(self) -> None:
        tokens = self._tokens
        for sentence in self._document.sentences:
            start = len(tokens)
            for token in sentence.tokens:
                if (tokens[-1].end if tokens else 0) <= token.begin < token.end:
                    unit = len(tokens), token.begin, token.end
                    tokens.append(token)
                    self._addresses[unit] = f"{len(self._sentences) + 1}-{len(tokens) - start}"
                    self._units[id(token.origin)] = [unit]
            if len(tokens) > start:
                self._sentences.append((sentence, range(start, len(tokens))))
        self._begins = [token.begin for token in tokens]
        self._ends = [token.end for token in tokens]
        if len(self._store.select(names.TOKEN)) > len(tokens):
            self.losses.append("tokens that are empty or overlap")

    def _lay_out_annotations(self) -> None:
        numbers = count(1)
        for layer in self._selection.layers:
            if layer.kind is Kind.RELATION:
                continue
            members = self._selection.members.get(layer.type, [])
            load: Counter[Unit] = Counter()
            for member in members:
                units = self._rows_of(member.begin, member.end)
                if not units or (units[0][1], units[-1][2]) != (member.begin, member.end):
                    self.losses.append(f"the extent of a {names.short(layer.type)} between tokens")
                if units:
                    self._units[id(member)] = units
                    load.update(units)
            for member in members if layer.kind is Kind.SPAN else ():
                units = self._units.get(id(member), [])
                if len(units) > 1 or (units and load[units[0]] > 1):
                    self._numbers[id(member)] = next(numbers)
        for position, parts in self._parts.items():
            whole = self._addresses[position, self._begins[position], self._ends[position]]
            for number, unit in enumerate(sorted(parts), 1):
                self._addresses[unit] = f"{whole}.{number}"

    def _rows_of(self, begin: int, end: int) -> list[Unit]:
        begins, ends = self._begins, self._ends
        if begin == end and begins:
            units = [(max(bisect_right(begins, begin) - 1, 0), begin, end)]
        else:
            positions = range(bisect_right(ends, begin), bisect_left(begins, end))
            units = [
                (p, max(begin, begins[p]), min(end, ends[p])) for p in positions if begin < end
            ]
        for unit in units[:1] + units[-1:]:
            if unit not in self._addresses:
                self._parts[unit[0]].add(unit)
        return units

    def lines(self) -> Iterator[str]:
        text, layers = self._document.text, self._selection.layers
        to_units = Offsets(text).to_units
        tables = [(self._entries(layer), "\t".join([ABSENT] * layer.width)) for layer in layers]
        yield from ("#FORMAT=WebAnno TSV 3.3", *map(str, layers), "")
        reached, gaps = 0, []
        for sentence, positions in self._sentences:
            yield ""
            if sentence_id := getattr(sentence.origin, "id", None):
                yield f"#Sentence.id={escape_text(sentence_id)}"
            begin = self._begins[positions[0]]
            gaps.append(text[reached:begin])
            reached = max(self._ends[positions[-1]], sentence.end)
            yield from (f"#Text={escape_text(line)}" for line in text[begin:reached].split("\n"))
            for position in positions:
                whole = position, self._begins[position], self._ends[position]
                for unit in (whole, *sorted(self._parts.get(position, ()))):
                    _, begin, end = unit
                    row = [self._addresses[unit], f"{to_units(begin)}-{to_units(end)}"]
                    row.append(_BREAKS_A_ROW.sub(" ", text[begin:end]))
                    for entries, empty in tables:
                        stacked = zip(*entries.get(unit, ()), strict=True)
                        row += map("|".join, stacked) if unit in entries else [empty]
                    yield "\t".join(row) + "\t"
        outside = "".join(gaps) + text[reached:]
        if outside.strip():
            self.losses.append("the text outside sentences")
        elif outside.strip(" ") or reached < len(text):
            self.losses.append("the line breaks and other white space between sentences")

    def _entries(self, layer: TsvLayer) -> dict[Unit, list[list[str]]]:
        """Return, for each row, the cells of each of the layer's annotations on it."""
        entries = defaultdict(list)
        cells_of = self._chain_cells if layer.kind is Kind.CHAIN else self._annotation_cells
        for units, cells in cells_of(layer):
            for unit in units:
                entries[unit].append(cells)
        return entries

    def _chain_cells(self, layer: TsvLayer) -> Iterator[tuple[list[Unit], list[str]]]:
        for number, group in enumerate(ChainLayer(layer.type).read(self._store), 1):
            links = [link for link in group.spans if id(link) in self._units]
            for position, link in enumerate(links, 1):
                cells = {
                    "referenceType": f"{escape_value(link.referenceType)}[{number}]",
                    "referenceRelation": (
                        f"{escape_value(link.referenceRelation)}->{number}-{position}"
                    ),
                }
                yield self._units[id(link)], [cells[column.feature] for column in layer.columns]

    def _annotation_cells(self, layer: TsvLayer) -> Iterator[tuple[list[Unit], list[str]]]:
        features = slots(self._store.type(layer.type))
        for member in self._selection.members.get(layer.type, []):
            suffix, cells = self._suffix(member), []
            for column in layer.columns:
                value = (
                    getattr(member, features[column.feature].attribute) if column.feature else None
                )
                if column.link_type:
                    roles, targets = self._link_cells(layer, column, value)
                    cells += [roles + suffix, targets]
                else:
                    cells.append(escape_value(value) + suffix)
            if layer.kind is Kind.SPAN:
                yield self._units.get(id(member), []), cells
            elif id(member.Governor) in self._units and id(member.Dependent) in self._units:
                numbers = [self._numbers.get(id(e), 0) for e in (member.Governor, member.Dependent)]
                ends = f"[{numbers[0]}_{numbers[1]}]" if any(numbers) else ""
                source = self._address(member.Governor) + ends
                yield self._units[id(member.Dependent)][:1], [*cells, source]
            else:
                self.losses.append(f"a {names.short(layer.type)} with an end that is not written")

    def _link_cells(self, layer: TsvLayer, column: Column, array: Structure) -> tuple[str, str]:
        order = [other.type for other in self._selection.layers]
        roles, targets = [], []
        for link in elements(array):
            target = link.target
            written = id(target) in self._units
            generic = written and column.target_type == names.ANNOTATION
            if not written or (generic and self._selection.layer_of(target) not in order):
                self.losses.append(f"a link of {names.short(layer.type)}:{column.feature}")
                continue
            infix = f"-{order.index(self._selection.layer_of(target)) + 1}" if generic else ""
            roles.append(escape_value(link.role))
            targets.append(self._address(target) + infix + self._suffix(target))
        return ";".join(roles) if roles else ABSENT, ";".join(targets) or UNSET

    def _address(self, annotation: Structure) -> str:
        return self._addresses[self._units[id(annotation)][0]]

    def _suffix(self, annotation: Structure) -> str:
        return f"[{self._numbers[id(annotation)]}]" if id(annotation) in self._numbers else ""
