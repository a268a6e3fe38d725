"""Puts a CAS together from the records of an XMI or JSON file, and checks what cassis does not."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from cassis import Cas
from cassis.cas import NAME_DEFAULT_SOFA, IdGenerator
from cassis.typesystem import Annotation, AnnotationBase

from coreframe.cas import names
from coreframe.cas.coreference_layers import find_layer
from coreframe.cas.graph import Slot, Structure, UimaType, is_collection
from coreframe.cas.offsets import Offsets
from coreframe.cas.schema import Schema, dkpro_core, merge, shipped
from coreframe.cas.store import Store, index_all
from coreframe.errors import InputError


class Assembly:
    """A reader fills `structures`, notes the references, and calls `finish`."""

    def __init__(self, declared: Schema | None, used: Iterable[str], layer: str | None) -> None:
        schema = merge(declared, shipped(), strict=False) if declared else shipped()
        wanted = find_layer(layer, schema, used).schema()
        absent = _undeclared(schema, wanted.types) if declared else []
        schema = merge(schema, wanted, strict=False)
        if missing := _undeclared(schema, used):
            schema = merge(schema, dkpro_core().closure(missing), strict=False)
        if missing := _undeclared(schema, used):
            raise InputError(
                f"no type system declares {', '.join(missing)}; put the export's TypeSystem.xml "
                "beside the file, or name it with --typesystem"
            )
        self.store = Store(Cas(schema.typesystem), schema)
        if absent:
            self.store.remarks.append(
                f"the type system has no {absent[0]}; check --layer, or create that layer in "
                "INCEpTION before importing"
            )
        self.structures: dict[int, Structure] = {}
        self.references: list[tuple[Structure, Slot, int]] = []
        """Owner, feature and the target's id."""
        self.collections: list[Structure] = []
        """Arrays whose elements, and list nodes whose heads, are still ids."""
        self._sofas: dict[str, Any] = {}
        self._sofa_arrays: list[tuple[Any, int]] = []

    def register(self, structure: Structure) -> None:
        if self.structures.setdefault(structure.xmiID, structure) is not structure:
            raise InputError(f"the id {structure.xmiID} is used twice")

    def add_sofa(self, id: int, features: dict[str, Any]) -> None:
        name = features.pop("sofaID", NAME_DEFAULT_SOFA)
        if name in self._sofas:
            raise InputError(f"there are two views called {name}")
        cas = self.store.cas
        sofa = (cas if name == NAME_DEFAULT_SOFA else cas.create_view(name)).get_sofa()
        self._sofas[name] = sofa
        sofa.xmiID, sofa.sofaNum = id, int(features.pop("sofaNum", sofa.sofaNum))
        if array := int(features.pop("sofaArray", None) or 0):
            self._sofa_arrays.append((sofa, array))
        for feature, value in features.items():
            if feature not in ("sofaString", "mimeType", "sofaURI"):
                raise unknown_feature(sofa.type, feature)
            if not isinstance(value, str | None):
                raise InputError(f"the {feature} of the view {name} is not a string")
            setattr(sofa, "_sofaString" if feature == "sofaString" else feature, value)
        self.register(sofa)

    def finish(self, views: Iterable[tuple[int | None, Sequence[int]]]) -> Store:
        """Resolve references and offsets, and index each view's members."""
        cas = self.store.cas
        referenced = self._resolve()
        cas._xmi_id_generator = IdGenerator(max(self.structures, default=0) + 1)
        numbers = [sofa.sofaNum for sofa in self._sofas.values()]
        if NAME_DEFAULT_SOFA not in self._sofas:
            self.store.sofa.xmiID = cas._xmi_id_generator.generate_id()
            self.store.sofa.sofaNum = max(numbers) + 1 if 1 in numbers else 1
        cas._sofa_num_generator = IdGenerator(max(sofa.sofaNum for sofa in cas.sofas) + 1)
        members = self._members(views)
        self._convert_offsets()
        unindexed = dict(self.structures)
        for view in cas.views:
            own = members.get(view.sofa.xmiID, {})
            index_all(view, own.values())
            for number in (view.sofa.xmiID, *own):
                unindexed.pop(number, None)
        self.store.loose = [
            structure
            for number, structure in unindexed.items()
            if not (is_collection(structure) and number in referenced)
        ]
        return self.store

    def _find(self, number: int, owner: str) -> Structure:
        if number and number not in self.structures:
            raise InputError(f"{owner} refers to the id {number}, which nothing in the file has")
        return self.structures.get(number)

    def _resolve(self) -> set[int]:
        structures, fitting = self.structures, set()
        for owner, slot, number in self.references:
            target = structures.get(number) or self._find(number, describe(owner))
            if target is not None and (kinds := (slot.range.name, type(target))) not in fitting:
                if not slot.range.subsumes(target.type):
                    raise InputError(
                        f"the feature {slot.name} of {describe(owner)} needs a "
                        f"{slot.range.short_name}, but refers to {describe(target)}"
                    )
                fitting.add(kinds)
            setattr(owner, slot.attribute, target)
        for node in self.collections:
            if node.type.name == names.FS_ARRAY:
                node.elements = [self._find(number, "an array") for number in node.elements]
                continue
            while hasattr(node, "head"):
                node.head, node = self._find(node.head, "a list"), node.tail
        for sofa, number in self._sofa_arrays:
            sofa.sofaArray = self._find(number, "a view")
        return {number for _, _, number in self.references}

    def _members(
        self, views: Iterable[tuple[int | None, Sequence[int]]]
    ) -> dict[int, dict[int, Structure]]:
        members: dict[int, dict[int, Structure]] = {}
        for sofa_id, numbers in views:
            sofa = self._find(sofa_id, "a view") if sofa_id else self.store.sofa
            if sofa.type.name != names.SOFA:
                raise InputError(f"a view has {describe(sofa)} in place of a sofa")
            own = members.setdefault(sofa.xmiID, {})
            for number in filter(None, numbers):
                member = own[number] = self.structures.get(number) or self._find(number, "a view")
                if isinstance(member, AnnotationBase) and member.sofa is None:
                    member.sofa = sofa
            for other in self._sofas.values():
                own.pop(other.xmiID, None)
        return members

    def _convert_offsets(self) -> None:
        offsets = {sofa.xmiID: Offsets(sofa.sofaString) for sofa in self.store.cas.sofas}
        differ = any(converter.differ for converter in offsets.values())
        for structure in self.structures.values():
            if isinstance(structure, AnnotationBase):
                sofa = structure.sofa = structure.sofa or self.store.sofa
                if differ and isinstance(structure, Annotation):
                    convert = offsets[sofa.xmiID].to_points
                    structure.begin = convert(structure.begin)
                    structure.end = convert(structure.end)


def describe(structure: Structure) -> str:
    return f"{structure.type.short_name} {structure.xmiID}"


def unknown_feature(type_: UimaType, name: str) -> InputError:
    return InputError(
        f"no type system declares the feature {name} of {type_.name}; put the export's "
        "TypeSystem.xml beside the file, or name it with --typesystem"
    )


def _undeclared(schema: Schema, used: Iterable[str]) -> list[str]:
    return sorted(name for name in used if not schema.typesystem.contains_type(name, True))
