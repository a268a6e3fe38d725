"""Reads XMI into a cassis CAS. cassis's own reader alters or drops several things."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any, NoReturn
from xml.parsers import expat

from coreframe.cas import names
from coreframe.cas.assembly import Assembly, unknown_feature
from coreframe.cas.graph import ARRAYS, Holds, Slot, Structure, collection_of, slots
from coreframe.cas.schema import Schema
from coreframe.cas.store import Store
from coreframe.errors import InputError

_ROOT = "http://www.omg.org/XMI XMI"
_ID = "http://www.omg.org/XMI id"
_NULL, _VIEW = "uima.cas.NULL", "uima.cas.View"

# XML 1.1 allows references to control characters, and no Python parser does. They pass through
# the parser as the 32 code points that Unicode reserves for a program's internal use.
_CONTROL = re.compile(rb"&#(?:x0*(1?[0-9a-fA-F])|0*([12]?[0-9]|3[01]));")
_STAND_IN = 0xFDD0
_RESTORE = {_STAND_IN + code: code for code in range(32)}

Attributes = dict[str, Any]
Packed = tuple[tuple[str, ...], str]
"""Names, shared between elements, and values joined by NUL: a quarter of the size of a dict."""


def _boolean(text: str) -> bool:
    if text not in ("true", "false"):
        raise ValueError(f"'{text}' is neither true nor false")
    return text == "true"


PARSERS: dict[Holds, Callable[[str], Any]] = {
    Holds.STRING: str,
    Holds.INTEGER: int,
    Holds.FLOAT: float,
    Holds.BOOLEAN: _boolean,
    Holds.REFERENCE: int,
}


def read_xmi(content: bytes, declared: Schema | None, layer: str | None = None) -> Store:
    records = _Records(content)
    used = [name for name in records.by_type if name not in (_NULL, _VIEW, names.SOFA)]
    assembly = Assembly(declared, used, layer)
    name = names.SOFA
    try:
        for sofa in records.take(name):
            assembly.add_sofa(_id(sofa, name), sofa)
        for name in used:
            _add_structures(assembly, name, records.take(name))
        name = _VIEW
        members = [
            (int(view.get("sofa", 0)), _values(view.get("members", ""), Holds.REFERENCE))
            for view in records.take(name)
        ]
    except (ValueError, TypeError) as error:
        raise InputError(f"a {names.short(name)} has a malformed value: {error}") from None
    return assembly.finish(members)


def _id(attributes: Attributes, type_name: str) -> int:
    number = int(attributes.pop(_ID, 0))
    if number <= 0:
        raise InputError(f"a {names.short(type_name)} has no xmi:id")
    return number


def _add_structures(assembly: Assembly, name: str, records: Iterator[Attributes]) -> None:
    type_ = assembly.store.type(name)
    features = slots(type_)
    plain = {
        key: (slot.attribute, PARSERS[slot.holds])
        for key, slot in features.items()
        if slot.holds is not Holds.REFERENCE
    }
    for attributes in records:
        structure = type_(xmiID=_id(attributes, name))
        assembly.register(structure)
        if name in ARRAYS:
            structure.elements = _array(attributes.pop("elements", ""), name, ARRAYS[name])
            if name == names.FS_ARRAY:
                assembly.collections.append(structure)
        for key, value in attributes.items():
            if key in plain:
                attribute, parse = plain[key]
                setattr(structure, attribute, parse(value if type(value) is str else _one(value)))
            elif (slot := features.get(key)) is None:
                raise unknown_feature(type_, key)
            elif slot.inline:
                setattr(structure, slot.attribute, _inline(assembly, slot, slot.inline, value))
            else:
                number = int(value if type(value) is str else _one(value))
                assembly.references.append((structure, slot, number))


def _one(children: list[str]) -> str:
    if len(children) > 1:
        raise ValueError("a feature that takes one value has several")
    return children[0]


def _values(written: str | list[str], holds: Holds) -> list[Any]:
    return list(map(PARSERS[holds], written.split() if isinstance(written, str) else written))


def _array(written: str | list[str], type_name: str, holds: Holds) -> list[Any]:
    if type_name == names.BYTE_ARRAY:
        return list(bytes.fromhex("".join(written)))
    return _values(written, holds)


def _inline(assembly: Assembly, slot: Slot, holds: Holds, written: str | list[str]) -> Structure:
    collection = collection_of(slot.range, _array(written, slot.range.name, holds))
    if holds is Holds.REFERENCE:
        assembly.collections.append(collection)
    return collection


class _Records:
    """The elements of a file by type, each as its attributes. Child elements become lists."""

    def __init__(self, content: bytes) -> None:
        self._by_tag: dict[str, list[Attributes | Packed]] = {}
        self._names: dict[tuple[str, ...], tuple[str, ...]] = {}
        self._depth = 0
        self._current: Attributes = {}
        self._text: list[str] = []
        """Of the current element's latest child; empty if it has none."""
        if content.startswith((b"\xff\xfe", b"\xfe\xff")):
            # An editor that saves as UTF-16 leaves the declaration saying UTF-8.
            content, encoding = content.decode("utf-16", "replace").encode(), "UTF-8"
        else:
            encoding = None
        content = content.removeprefix(b"\xef\xbb\xbf").lstrip()
        self._has_controls = False
        self._parser = expat.ParserCreate(encoding, namespace_separator=" ")
        self._parser.StartDoctypeDeclHandler = self._refuse_doctype
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        try:
            self._parser.Parse(_CONTROL.sub(self._stand_in, content), True)
        except (expat.ExpatError, ValueError, LookupError) as error:
            raise InputError(f"not well-formed XML ({error}); export the document again") from None
        finally:
            del self._parser
        self.by_type: dict[str, list[Attributes | Packed]] = {}
        for tag in list(self._by_tag):
            self.by_type.setdefault(_type_name(tag), []).extend(self._by_tag.pop(tag))

    def take(self, type_name: str) -> Iterator[Attributes]:
        for record in self.by_type.pop(type_name, ()):
            if isinstance(record, tuple):
                record = dict(zip(record[0], record[1].split("\0"), strict=False))
            yield {k: _restore(v) for k, v in record.items()} if self._has_controls else record

    def _stand_in(self, match: re.Match[bytes]) -> bytes:
        code = int(match[1], 16) if match[1] else int(match[2])
        if code in (9, 10, 13):
            return match[0]
        self._has_controls = True
        return b"&#%d;" % (_STAND_IN + code)

    def _refuse_doctype(self, *_: object) -> NoReturn:
        raise InputError("the file has a DOCTYPE, which UIMA never writes; remove it")

    def _start(self, tag: str, attributes: Attributes) -> None:
        self._depth += 1
        if self._depth == 2:
            self._current, self._text = attributes, []
        elif self._depth == 1:
            if tag != _ROOT:
                root = tag.rpartition(" ")[2]
                raise InputError(f"not UIMA XMI: the root element is <{root}>, not <xmi:XMI>")
        elif self._depth == 3:
            self._text = [attributes.get("href", "").removeprefix("#")]
            self._parser.CharacterDataHandler = self._text.append
        else:
            line = self._parser.CurrentLineNumber
            raise InputError(f"line {line}: elements are nested deeper than UIMA XMI allows")

    def _end(self, tag: str) -> None:
        if self._depth == 3:
            self._parser.CharacterDataHandler = None
            values = self._current.setdefault(tag, [])
            if isinstance(values, str):
                line = self._parser.CurrentLineNumber
                raise InputError(f"line {line}: the feature {tag} is given twice")
            values.append("".join(self._text))
        elif self._depth == 2:
            record: Attributes | Packed = self._current
            if not self._text:
                keys = tuple(self._current)
                record = self._names.setdefault(keys, keys), "\0".join(self._current.values())
            self._by_tag.setdefault(tag, []).append(record)
        self._depth -= 1


def _restore(value: str | list[str]) -> str | list[str]:
    if isinstance(value, str):
        return value.translate(_RESTORE)
    return [text.translate(_RESTORE) for text in value]


def _type_name(tag: str) -> str:
    namespace, _, name = tag.rpartition(" ")
    package = namespace.removeprefix("http:///").removesuffix(".ecore").replace("/", ".")
    return name if package in ("", "uima.noNamespace") else f"{package}.{name}"
