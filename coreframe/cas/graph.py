"""A CAS as a graph: what each feature holds, and a walk over every structure.

cassis structures of one type all compare equal, so this package keys them by `id()`.
"""

from __future__ import annotations

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import Enum
from typing import Any, NamedTuple, TypeAlias

from cassis.typesystem import ArrayBase, ListBase, NonEmptyListBase

from coreframe.cas import names
from coreframe.errors import InputError

Structure: TypeAlias = Any
"""A cassis feature structure. Its class is made at run time."""
UimaType: TypeAlias = Any


class Holds(Enum):
    STRING = "string"
    INTEGER = "integer"
    FLOAT = "number"
    BOOLEAN = "boolean"
    REFERENCE = "reference"


_PRIMITIVES = {
    "String": Holds.STRING,
    "Boolean": Holds.BOOLEAN,
    **dict.fromkeys(["Byte", "Short", "Integer", "Long"], Holds.INTEGER),
    **dict.fromkeys(["Float", "Double"], Holds.FLOAT),
}
_HOLDS = {f"uima.cas.{name}": holds for name, holds in _PRIMITIVES.items()}
ARRAYS = {f"{name}Array": holds for name, holds in _HOLDS.items()}
ARRAYS[names.FS_ARRAY] = Holds.REFERENCE
LISTS = {f"uima.cas.{name}List": _PRIMITIVES[name] for name in ("String", "Integer", "Float")}
LISTS["uima.cas.FSList"] = Holds.REFERENCE


class Slot(NamedTuple):
    """A feature of a type."""

    name: str
    attribute: str
    """Its name in Python."""
    holds: Holds
    range: UimaType
    inline: Holds | None
    """For an array or list that XMI writes within its owner, what the elements are."""


def slots(type_: UimaType) -> dict[str, Slot]:
    """Return a type's features by name. An array has none."""
    if type_.name in ARRAYS:
        return {}
    found = {}
    for feature in type_.all_features:
        name = feature.name[:-1] if feature._has_reserved_name else feature.name
        target = feature.rangeType
        parent = target.supertype.name if target.supertype else ""
        holds = _HOLDS.get(target.name) or _HOLDS.get(parent, Holds.REFERENCE)
        inline = ARRAYS.get(target.name) or LISTS.get(target.name)
        shared = feature.multipleReferencesAllowed
        found[name] = Slot(name, feature.name, holds, target, None if shared else inline)
    return found


def is_collection(structure: Structure) -> bool:
    return isinstance(structure, ArrayBase | ListBase)


def elements(collection: Structure) -> list[Any]:
    """Return the members of an array or a list."""
    if isinstance(collection, ArrayBase):
        return list(collection.elements or ())
    nodes: dict[int, Any] = {}
    while isinstance(collection, NonEmptyListBase):
        if id(collection) in nodes:
            raise InputError(f"the list with id {collection.xmiID} runs in a circle")
        nodes[id(collection)] = collection.head
        collection = collection.tail
    return list(nodes.values())


def collection_of(type_: UimaType, members: list[Any]) -> Structure:
    """Make an array, or a list of one of the types in `LISTS`."""
    if type_.name in ARRAYS:
        return type_(elements=members)
    kinds = {child.short_name.startswith("NonEmpty"): child for child in type_.children}
    node = kinds[False]()
    for member in reversed(members):
        node = kinds[True](head=member, tail=node)
    return node


class References:
    """Lists what structures point to. It remembers the features of each type that it meets."""

    def __init__(self) -> None:
        self._slots: dict[type, list[Slot]] = {}

    def of(self, structure: Structure) -> list[tuple[Slot | None, Structure]]:
        """Return each target with its feature, which is None for the element of an array."""
        if structure.type.name == names.FS_ARRAY:
            return [(None, target) for target in elements(structure) if target is not None]
        known = self._slots.get(type(structure))
        if known is None:
            known = self._slots[type(structure)] = [
                slot
                for slot in slots(structure.type).values()
                if slot.holds is Holds.REFERENCE and slot.range.name != names.SOFA
            ]
        return [
            (slot, target)
            for slot in known
            if (target := getattr(structure, slot.attribute, None)) is not None
        ]

    def reachable(self, roots: Iterable[Structure]) -> list[Structure]:
        found = {id(root): root for root in roots}
        waiting = list(found.values())
        for structure in waiting:
            for _, target in self.of(structure):
                if id(target) not in found:
                    found[id(target)] = target
                    waiting.append(target)
        return waiting


@contextmanager
def paused_collector() -> Iterator[None]:
    """Spare a burst of allocations the garbage collector, which would find nothing to free."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
