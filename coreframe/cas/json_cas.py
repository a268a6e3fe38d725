"""Reads and writes JSON CAS 0.4.0, with the same guarantees as XMI."""

from __future__ import annotations

import base64
import json
import math
from typing import Any

from cassis.typesystem import Annotation, AnnotationBase

from coreframe.cas import names
from coreframe.cas.assembly import Assembly, unknown_feature
from coreframe.cas.graph import ARRAYS, Holds, Slot, Structure, elements, slots
from coreframe.cas.json_types import plain_type_name, read_types, write_types
from coreframe.cas.offsets import Offsets
from coreframe.cas.schema import Schema, merge
from coreframe.cas.store import Store, Walk
from coreframe.cas.xmi_writer import java_float
from coreframe.errors import InputError

_STRUCTURES = "%FEATURE_STRUCTURES"
_PYTHON_TYPES = {Holds.STRING: str, Holds.INTEGER: int, Holds.BOOLEAN: bool, Holds.REFERENCE: int}


def read_json(text: str, declared: Schema | None, layer: str | None = None) -> Store:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON ({error}); for JSON Lines, give --from jsonl") from None
    if not isinstance(data, dict) or _STRUCTURES not in data:
        raise InputError(
            f"not JSON CAS, as it has no {_STRUCTURES}; export as 'UIMA CAS JSON 0.4.0', "
            "or for JSON Lines give --from jsonl"
        )
    try:
        return _assemble(data, declared, layer)
    except KeyError as error:
        raise InputError(f"an entry lacks {error}; export the document again") from None
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        raise InputError(f"malformed JSON CAS ({error}); export the document again") from None


def _assemble(data: dict[str, Any], declared: Schema | None, layer: str | None) -> Store:
    entries = data[_STRUCTURES]
    if isinstance(entries, dict):
        entries = [entry | {"%ID": int(number)} for number, entry in entries.items()]
    by_type: dict[str, list[dict[str, Any]]] = {}
    for entry in entries:
        by_type.setdefault(plain_type_name(entry.pop("%TYPE")), []).append(entry)
    if section := data.get("%TYPES"):
        embedded = read_types(section)
        declared = merge(embedded, declared, strict=False) if declared else embedded
    assembly = Assembly(declared, by_type.keys(), layer)
    for sofa in by_type.pop(names.SOFA, []):
        features = {key.removeprefix("@"): v for key, v in sofa.items() if not key.startswith("%")}
        assembly.add_sofa(_value(sofa["%ID"], Holds.INTEGER), features)
    for name, group in by_type.items():
        _add_structures(assembly, name, group)
    views = (data.get("%VIEWS") or {}).values()
    return assembly.finish((view.get("%SOFA"), view.get("%MEMBERS") or []) for view in views)


def _add_structures(assembly: Assembly, name: str, entries: list[dict[str, Any]]) -> None:
    type_ = assembly.store.type(name)
    features = slots(type_)
    for entry in entries:
        structure = type_(xmiID=_value(entry["%ID"], Holds.INTEGER))
        assembly.register(structure)
        if name == names.BYTE_ARRAY:
            structure.elements = list(base64.b64decode(entry.get("%ELEMENTS") or "", validate=True))
        elif name in ARRAYS:
            members = entry.get("%ELEMENTS") or []
            structure.elements = [None if m is None else _value(m, ARRAYS[name]) for m in members]
            if name == names.FS_ARRAY:
                assembly.collections.append(structure)
        for key, value in entry.items():
            if value is None or key.startswith("%"):
                continue
            if (slot := features.get(key.lstrip("@#^"))) is None:
                raise unknown_feature(type_, key.lstrip("@#^"))
            if slot.holds is Holds.REFERENCE:
                assembly.references.append((structure, slot, _value(value, slot.holds)))
            else:
                setattr(structure, slot.attribute, _value(value, slot.holds))


def _value(value: Any, holds: Holds) -> Any:
    if holds is Holds.FLOAT:
        return float(value)
    if type(value) is not _PYTHON_TYPES[holds]:
        raise ValueError(f"{value!r:.40} is no {holds.value}")
    return value


def write_json(store: Store) -> bytes:
    walk = Walk(store)
    offsets = {id(sofa): Offsets(sofa.sofaString) for sofa in store.cas.sofas}
    known: dict[type, list[Slot]] = {}

    def entry(structure: Structure) -> str:
        if type(structure) not in known:
            known[type(structure)] = list(slots(structure.type).values())
        values = _entry(structure, known[type(structure)], walk)
        if isinstance(structure, AnnotationBase):
            sofa = structure.sofa or store.sofa
            values["@sofa"] = sofa.xmiID
            if isinstance(structure, Annotation):
                convert = offsets[id(sofa)].to_units
                values.update(begin=convert(structure.begin), end=convert(structure.end))
        return _dump(values)

    # A sofa comes before its annotations, for readers that make one pass.
    entries = ",\n".join([*map(entry, store.cas.sofas), *map(entry, walk)])
    views = {
        view.sofa.sofaID: {
            "%SOFA": view.sofa.xmiID,
            "%MEMBERS": sorted(member.xmiID for member in view.get_all_fs()),
        }
        for view in store.cas.views
    }
    text = (
        f'{{"%TYPES": {_dump(write_types(store.schema))},\n'
        f'"{_STRUCTURES}": [\n{entries}\n],\n"%VIEWS": {_dump(views)}}}\n'
    )
    # Python's escape for a lone surrogate is also JSON's.
    return text.encode(errors="backslashreplace")


_dump = json.JSONEncoder(ensure_ascii=False).encode


def _entry(structure: Structure, features: list[Slot], walk: Walk) -> dict[str, Any]:
    name = structure.type.name
    entry: dict[str, Any] = {"%ID": structure.xmiID, "%TYPE": name}
    if name in ARRAYS:
        members = elements(structure)
        if name == names.BYTE_ARRAY:
            entry["%ELEMENTS"] = base64.b64encode(bytes(m & 255 for m in members)).decode()
        elif name == names.FS_ARRAY:
            entry["%ELEMENTS"] = [None if m is None else walk.id_of(m) for m in members]
        else:
            entry["%ELEMENTS"] = [java_float(m) if _is_special(m) else m for m in members]
    for slot in features:
        value = getattr(structure, slot.attribute, None)
        if value is None:
            continue
        if slot.holds is Holds.REFERENCE:
            entry["@" + slot.name] = walk.id_of(value)
        elif _is_special(value):
            entry["#" + slot.name] = java_float(value)
        else:
            entry[slot.name] = value
    return entry


def _is_special(value: object) -> bool:
    return isinstance(value, float) and not math.isfinite(value)
