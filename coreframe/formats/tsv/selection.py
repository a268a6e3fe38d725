"""Decides which of a CAS's contents become the layers of a TSV file, and names the rest."""

from __future__ import annotations

from dataclasses import replace

from coreframe.cas import names
from coreframe.cas.coreference_layers import ChainLayer, link_types
from coreframe.cas.graph import Holds, Slot, Structure, elements, slots
from coreframe.cas.store import Store
from coreframe.formats.tsv.header import CHAIN_FEATURES, Column, Kind, TsvLayer

_BUILT_IN = (names.POS, names.DEPENDENCY, names.NAMED_ENTITY)
_STRUCTURAL = {"sofa", "begin", "end", "Governor", "Dependent"}
_OWN = {
    names.DECISION: "the source and score of each link",
    **dict.fromkeys(
        [names.MENTION_DETAILS, names.TOKEN_DETAILS, names.SENTENCE_DETAILS],
        "what CoNLL-U has beyond the tags, such as comments, MISC and empty nodes",
    ),
    names.HIDDEN_TOKEN: "words that are empty, overlap or have a blank edge",
}


class Selection:
    def __init__(self, store: Store) -> None:
        self.members: dict[str, list[Structure]] = {}
        """The annotations of each layer, in text order."""
        self.losses: list[str] = []
        self._store = store
        self._links = link_types(store)
        layers = {x.type: replace(x, columns=list(x.columns)) for x in store.tsv_layers}
        for annotation in store.select(names.ANNOTATION):
            self.members.setdefault(annotation.type.name, []).append(annotation)
        self._sort_out_types()
        for name in sorted(self.members):
            self._complete(layers.setdefault(name, self._new_layer(name)))
        self.layers = [layer for kind in Kind for layer in layers.values() if layer.kind is kind]
        if len(store.cas.views) > 1:
            self.losses.append("the other views")

    def _sort_out_types(self) -> None:
        store = self._store
        chains = {ChainLayer(link).chain_type for link in self._links}
        left_out = []
        for name in sorted(store.counts().keys() - chains):
            type_, members = store.type(name), self.members.pop(name, [])
            parents = (names.TOKEN, names.SENTENCE, names.DOCUMENT_ANNOTATION, *_BUILT_IN)
            root = next((p for p in parents if store.type(p).subsumes(type_)), name)
            if name.startswith(names.OWN):
                self.losses += [_OWN[name]] if name in _OWN else []
            elif root == names.DOCUMENT_ANNOTATION:
                left_out += [] if store.select(names.DOCUMENT_DETAILS) else [type_.short_name]
            elif root in (names.TOKEN, names.SENTENCE):
                held = {*_STRUCTURAL, *names.TOKEN_SLOTS.values()}
                held |= {"id"} if root == names.SENTENCE else set()
                left_out += [
                    f"{type_.short_name}:{slot.name}"
                    for slot in slots(type_).values()
                    if slot.name not in held and any(getattr(m, slot.attribute) for m in members)
                ]
            elif not members or name.startswith((names.WEBANNO, names.DKPRO + "metadata.")):
                left_out.append(type_.short_name)
            else:
                self.members[root] = members if root == name else store.select(root)
        for root in set(_BUILT_IN) & self.members.keys():
            self.members[root] = store.select(root)
            if any(member.type.name != root for member in self.members[root]):
                left_out.append(f"the subtypes of {names.short(root)}")
        self.losses += [", ".join(sorted(left_out))] if left_out else []

    def _new_layer(self, name: str) -> TsvLayer:
        if name in self._links:
            return TsvLayer(Kind.CHAIN, name, [Column(feature) for feature in CHAIN_FEATURES])
        if {"Governor", "Dependent"} <= slots(self._store.type(name)).keys():
            ends = [end for arc in self.members[name] for end in (arc.Governor, arc.Dependent)]
            base = names.POS if name == names.DEPENDENCY else self._common_type(ends)
            return TsvLayer(Kind.RELATION, name, base=base)
        return TsvLayer(Kind.SPAN, name)

    def layer_of(self, structure: Structure) -> str:
        roots = (root for root in _BUILT_IN if self._store.type(root).subsumes(structure.type))
        return next(roots, str(structure.type.name))

    def _common_type(self, targets: list[Structure]) -> str:
        examples = {target.type.name: target for target in targets if target is not None}
        found = {self.layer_of(target) for target in examples.values()}
        found = {n if n in self.members or n == names.TOKEN else names.ANNOTATION for n in found}
        return found.pop() if len(found) == 1 else names.ANNOTATION

    def _complete(self, layer: TsvLayer) -> None:
        """Give the layer a column for each feature that has values."""
        members = self.members[layer.type]
        held = {column.feature for column in layer.columns} | _STRUCTURAL
        for slot in slots(self._store.type(layer.type)).values():
            if slot.name in held or (layer.kind is Kind.CHAIN and slot.name == "next"):
                continue
            values = [v for m in members if (v := getattr(m, slot.attribute, None)) is not None]
            if not values:
                continue
            if column := self._column(layer, slot, values):
                layer.columns = [*(c for c in layer.columns if c.feature), column]
            elif not slot.inline or any(map(elements, values)):
                self.losses.append(f"{names.short(layer.type)}:{slot.name}")
        if layer.kind is Kind.SPAN and not layer.columns:
            strings = (s for s in slots(members[0].type).values() if s.holds is Holds.STRING)
            layer.columns.append(Column(next((slot.name for slot in strings), "")))

    def _column(self, layer: TsvLayer, slot: Slot, values: list[Structure]) -> Column | None:
        if layer.kind is Kind.CHAIN:
            return None
        if slot.holds is not Holds.REFERENCE:
            return Column(slot.name)
        if layer.kind is Kind.SPAN and slot.range.name == names.FS_ARRAY:
            links = [link for array in values for link in elements(array)]
            if links and all(hasattr(link, "role") and hasattr(link, "target") for link in links):
                targets = self._common_type([link.target for link in links])
                return Column(slot.name, links[0].type.name, targets)
        return None
