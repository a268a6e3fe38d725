"""The layers of a TSV 3 file, as its header declares them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum

from coreframe.cas import names
from coreframe.cas.coreference_layers import TYPE_NAME, ChainLayer
from coreframe.cas.schema import FeatureSpec, TypeSpec
from coreframe.errors import InputError

CHAIN_FEATURES = ("referenceType", "referenceRelation")


class Kind(Enum):
    """In the order of the columns."""

    SPAN = "#T_SP="
    CHAIN = "#T_CH="
    RELATION = "#T_RL="


@dataclass(frozen=True)
class Column:
    feature: str
    """Empty for the one column of a span layer that has no features."""
    link_type: str = ""
    """Of a link feature, which takes two cells: the roles, then the targets."""
    target_type: str = ""


@dataclass(eq=False)
class TsvLayer:
    kind: Kind
    type: str
    columns: list[Column] = field(default_factory=list)
    base: str = ""
    """The layer that a relation joins."""

    @property
    def width(self) -> int:
        return sum(1 + bool(column.link_type) for column in self.columns) + bool(self.base)

    def __str__(self) -> str:
        fields = [
            f"ROLE_{self.type}:{c.feature}_{c.link_type}|{c.target_type}"
            if c.link_type
            else c.feature
            for c in self.columns
        ]
        base = [f"BT_{self.base}"] if self.base else []
        return self.kind.value + "|".join([self.type, *fields, *base])

    def specs(self) -> Iterator[TypeSpec]:
        """Declare the layer. TSV does not tell the types of features, so they are strings."""
        if self.kind is Kind.CHAIN:
            yield from ChainLayer(self.type).schema().types.values()
            return
        features = [FeatureSpec(end, self.base) for end in ("Dependent", "Governor") if self.base]
        for column in self.columns:
            if column.link_type:
                link = FeatureSpec("role"), FeatureSpec("target", column.target_type)
                yield TypeSpec(column.link_type, names.TOP, link)
                features.append(FeatureSpec(column.feature, names.FS_ARRAY, column.link_type))
            elif column.feature:
                features.append(FeatureSpec(column.feature))
        yield TypeSpec(self.type, features=tuple(features))


def parse_layer(line: str) -> TsvLayer:
    name, *fields = line[len(Kind.SPAN.value) :].strip().split("|")
    layer = TsvLayer(Kind(line[: len(Kind.SPAN.value)]), _type_name(name))
    if name in (names.TOKEN, names.SENTENCE) or name.startswith(names.OWN):
        raise InputError(f"{name} is not a layer")
    remaining = iter(filter(None, fields))
    for entry in remaining:
        if entry.startswith("BT_") and layer.kind is Kind.RELATION:
            layer.base = _type_name(entry.removeprefix("BT_"))
        elif link := re.fullmatch(r"ROLE_[^:]+:([^.]+)_([^._]+\..+|[^._]+)", entry):
            target = _type_name(next(remaining, ""))
            layer.columns.append(Column(link[1], _type_name(link[2]), target))
        else:
            layer.columns.append(Column(entry))
    features = sorted(column.feature for column in layer.columns)
    if layer.kind is Kind.CHAIN and (features != sorted(CHAIN_FEATURES) or name[-4:] != "Link"):
        raise InputError(f"a chain layer is a type ending in Link, with {'|'.join(CHAIN_FEATURES)}")
    if layer.kind is Kind.RELATION and not layer.base:
        raise InputError("a relation layer must end with BT_ and the layer that it joins")
    if {"begin", "end", "sofa", "Governor", "Dependent"} & set(features):
        raise InputError(f"{name} has a feature with a reserved name")
    if layer.kind is Kind.SPAN and not layer.columns:
        layer.columns.append(Column(""))
    return layer


def _type_name(name: str) -> str:
    if not re.fullmatch(TYPE_NAME, name):
        raise InputError(f"'{name}' is not the name of a type")
    return name
