"""Builds a CAS from a TSV 3 table."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from coreframe.cas import names
from coreframe.cas.coreference_layers import ChainLayer
from coreframe.cas.graph import Holds, Slot, Structure, paused_collector, slots
from coreframe.cas.offsets import Offsets
from coreframe.cas.schema import merge, schema_of, shipped
from coreframe.cas.store import Store
from coreframe.cas.views import document_from_store
from coreframe.cas.xmi_reader import PARSERS
from coreframe.document import Document
from coreframe.errors import InputError
from coreframe.formats.base import ReadOptions, Source
from coreframe.formats.text import decode
from coreframe.formats.tsv.escaping import ABSENT, UNSET, split, split_id, unescape_value
from coreframe.formats.tsv.header import Column, Kind, TsvLayer
from coreframe.formats.tsv.table import Row, Table, at_line
from coreframe.formats.xmi import declared_types

_ADDRESS = r"(\d+-\d+(?:\.\d+)?)"
_SOURCE = re.compile(_ADDRESS + r"(?:\[(\d+)_(\d+)\])?")
_TARGET = re.compile(_ADDRESS + r"(?:-(\d{1,9}))?(?:\[(\d+)\])?")
_PLACE = re.compile(r"(\d{1,9})-(\d{1,9})")


def parse(source: Source, options: ReadOptions) -> Document:
    with paused_collector():
        table = Table(decode(source, options))
        known = declared_types(replace(source, typesystem=None), options)
        schema = merge(known, shipped(), strict=False) if known else shipped()
        own = schema_of(tuple(spec for layer in table.layers for spec in layer.specs()))
        store = Store.of_text(table.text, merge(schema, own, strict=False))
        store.tsv_layers = table.layers
        _Builder(store, table).build()
        if table.comments:
            store.remarks.append(f"left out {table.comments} comment line(s)")
        return document_from_store(store, source.id, options.layer)


class _Builder:
    def __init__(self, store: Store, table: Table) -> None:
        self._store, self._table = store, table
        self._to_points = Offsets(table.text).to_points
        self._rows = [row for block in table.blocks for row in block.rows]
        self._row: Row | None = None
        self._created: list[Structure] = []
        self._tokens: dict[str, Structure] = {}
        self._spans: dict[tuple[str, str], Structure] = {}
        """By layer, and by number or the address of a row."""
        self._links: dict[tuple[int, str], tuple[Row, Structure, Column, str, str]] = {}

    def build(self) -> None:
        for block in self._table.blocks:
            self._annotation(names.SENTENCE, block.begin, block.end).id = block.id
        for row in self._rows:
            if row.is_token:
                self._tokens[row.address] = self._annotation(names.TOKEN, row.begin, row.end)
        readers = {
            Kind.SPAN: self._span_layer,
            Kind.CHAIN: self._chain_layer,
            Kind.RELATION: self._relation_layer,
        }
        try:
            for kind, read in readers.items():
                for layer in (layer for layer in self._table.layers if layer.kind is kind):
                    self._check(layer)
                    read(layer)
            self._link_features()
        except (InputError, ValueError) as error:
            raise at_line(self._row.line if self._row else 2, error) from None
        self._attach_to_tokens()
        self._store.add(self._created)

    def _check(self, layer: TsvLayer) -> None:
        """Refuse a header that redefines a known type."""
        self._row = None
        for spec in layer.specs():
            type_ = self._store.type(spec.name)
            features = slots(type_)
            if not self._store.type(spec.supertype).subsumes(type_) or any(
                f.name not in features
                or (features[f.name].holds is Holds.REFERENCE) == (f.range == names.STRING)
                for f in spec.features
            ):
                raise InputError(f"the header's {spec.name} does not fit the type of that name")

    def _annotation(self, type_name: str, begin: int, end: int) -> Structure:
        begin, end = self._to_points(begin), self._to_points(end)
        self._created.append(annotation := self._store.type(type_name)(begin=begin, end=end))
        return annotation

    def _cells(self, layer: TsvLayer) -> Iterator[tuple[Row, list[list[str]]]]:
        """Yield the rows on which a layer has something, with each cell's stacked entries."""
        layers = self._table.layers
        start = sum(other.width for other in layers[: layers.index(layer)])
        for row in self._rows:
            cells = row.cells[start : start + layer.width]
            if cells.count(ABSENT) < len(cells):
                self._row = row
                yield row, [[] if cell == ABSENT else split(cell, "|") for cell in cells]

    def _span(self, known: dict[Any, Structure], key: Any, type_name: str, row: Row) -> Structure:
        if key not in known:
            known[key] = self._annotation(type_name, row.begin, row.end)
        known[key].end = max(known[key].end, self._to_points(row.end))
        return known[key]

    def _span_layer(self, layer: TsvLayer) -> None:
        features = slots(self._store.type(layer.type))
        spans: dict[Any, Structure] = {}
        for row, cells in self._cells(layer):
            remaining = iter(cells)
            for column in layer.columns:
                entries = next(remaining)
                targets = next(remaining) if column.link_type else []
                if column.link_type and len(targets) != len(entries):
                    if entries and targets:
                        raise InputError("the roles and the targets do not pair up")
                    entries, targets = entries or [ABSENT], [UNSET] * max(len(entries), 1)
                for position, entry in enumerate(entries):
                    value, number = split_id(entry)
                    span = self._span(spans, number or (row.line, position), layer.type, row)
                    self._spans.setdefault((layer.type, row.address), span)
                    if number:
                        self._spans[layer.type, number] = span
                    if column.link_type:
                        link = row, span, column, value, targets[position]
                        self._links.setdefault((id(span), column.feature), link)
                    elif column.feature:
                        _assign(span, features[column.feature], value)

    def _chain_layer(self, layer: TsvLayer) -> None:
        links: dict[tuple[int, int], Structure] = {}
        for row, cells in self._cells(layer):
            labels, arcs = cells if layer.columns[0].feature == "referenceType" else cells[::-1]
            if len(labels) != len(arcs):
                raise InputError("the two columns of the chain layer do not pair up")
            for label, arc in zip(labels, arcs, strict=True):
                relation, _, written = arc.rpartition("->")
                if not (match := _PLACE.fullmatch(written)):
                    raise InputError(f"expected label->chain-position, not {arc!r}")
                link = self._span(links, (int(match[1]), int(match[2])), layer.type, row)
                link.referenceType = unescape_value(split_id(label)[0])
                link.referenceRelation = unescape_value(relation)
        chain_type = self._store.type(ChainLayer(layer.type).chain_type)
        for before, place in pairwise([(-1, 0), *sorted(links)]):
            if before[0] == place[0]:
                links[before].next = links[place]
            else:
                self._created.append(chain_type(first=links[place]))

    def _relation_layer(self, layer: TsvLayer) -> None:
        features = slots(self._store.type(layer.type))
        base = names.TOKEN if features["Governor"].range.name == names.TOKEN else layer.base
        for row, (*values, sources) in self._cells(layer):
            if any(len(entries) not in (0, len(sources)) for entries in values):
                raise InputError("the columns of the relation layer do not pair up")
            for position, written in enumerate(sources):
                if not (source := _SOURCE.fullmatch(written)):
                    raise InputError(f"expected the token where a relation starts, not {written!r}")
                dependent = self._find(base, row.address, source[3])
                relation = self._store.type(layer.type)(begin=dependent.begin, end=dependent.end)
                relation.Governor = self._find(base, source[1], source[2])
                relation.Dependent = dependent
                if not features["Governor"].range.subsumes(dependent.type):
                    raise InputError(f"{layer.type} cannot join {dependent.type.name}")
                for column, entries in zip(layer.columns, values, strict=False):
                    if entries and not column.link_type:
                        _assign(relation, features[column.feature], split_id(entries[position])[0])
                self._created.append(relation)

    def _link_features(self) -> None:
        for row, host, column, roles, targets in self._links.values():
            self._row, links = row, []
            if targets not in (UNSET, ABSENT):
                if len(split(roles, ";")) != len(targets.split(";")):
                    raise InputError("the roles and the targets do not pair up")
                for role, written in zip(split(roles, ";"), targets.split(";"), strict=True):
                    link = self._store.type(column.link_type)()
                    link.role = unescape_value(split_id(role)[0])
                    link.target = self._target(column.target_type, written)
                    links.append(link)
            attribute = slots(host.type)[column.feature].attribute
            setattr(host, attribute, self._store.collection(names.FS_ARRAY, links))

    def _target(self, type_name: str, written: str) -> Structure:
        if not (target := _TARGET.fullmatch(written)):
            raise InputError(f"expected the token of a link's target, not {written!r}")
        layers = self._table.layers
        if target[2] and type_name == names.ANNOTATION and 0 < int(target[2]) <= len(layers):
            type_name = layers[int(target[2]) - 1].type
        return self._find(type_name, target[1], target[3])

    def _find(self, type_name: str, address: str, number: str | None) -> Structure:
        key = address if number in (None, "0") else str(number)
        if type_name == names.TOKEN:
            found = self._tokens.get(address)
        elif type_name == names.ANNOTATION:
            spans = (self._spans.get((layer.type, key)) for layer in self._table.layers)
            found = next(filter(None, spans), None)
        else:
            found = self._spans.get((type_name, key))
        if found is None:
            raise InputError(f"there is no {names.short(type_name)} at {address}")
        return found

    def _attach_to_tokens(self) -> None:
        tokens = {(token.begin, token.end): token for token in self._tokens.values()}
        for structure in self._created:
            feature = names.TOKEN_SLOTS.get(structure.type.name)
            if feature and (token := tokens.get((structure.begin, structure.end))):
                setattr(token, feature, structure)


def _assign(structure: Structure, slot: Slot, written: str) -> None:
    value = unescape_value(written)
    if value is not None:
        setattr(structure, slot.attribute, PARSERS[slot.holds](value))
