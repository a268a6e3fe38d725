"""Writes a cassis CAS as XMI 1.0. cassis's own writer takes quadratic time and drops sofa data."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from typing import Any

from cassis.typesystem import Annotation, AnnotationBase

from coreframe.cas import names
from coreframe.cas.graph import ARRAYS, Holds, Slot, Structure, elements, slots
from coreframe.cas.offsets import Offsets
from coreframe.cas.store import Store, Walk

_SPECIAL = re.compile('[\x00-\x1f&<>"\x85\u2028\ud800-\udfff\ufffe\uffff]')
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_ESCAPES |= {character: f"&#{ord(character)};" for character in "\t\n\r\x85\u2028"}


def java_float(value: float) -> str:
    if math.isnan(value):
        return "NaN"
    if math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    return repr(float(value)).upper().replace("E+", "E")


class XmiWriter:
    def __init__(self, store: Store) -> None:
        self.replaced = 0
        """How many characters that XML forbids became a space."""
        self._store = store
        self._walk = Walk(store)
        self._prefixes = {"uima.cas": "cas"}
        self._offsets = {id(sofa): Offsets(sofa.sofaString) for sofa in store.cas.sofas}
        self._formats: dict[Holds, Callable[[Any], Any]] = {
            Holds.STRING: self._escape,
            Holds.INTEGER: int,
            Holds.FLOAT: java_float,
            Holds.BOOLEAN: lambda value: "true" if value else "false",
            Holds.REFERENCE: self._walk.id_of,
        }

    def write(self) -> bytes:
        cas = self._store.cas
        lines = [self._sofa(sofa) for sofa in cas.sofas]
        writers: dict[type, Callable[[Structure], str]] = {}
        body = bytearray(b'<cas:NULL xmi:id="0"/>\n')
        for structure in self._walk:
            if type(structure) not in writers:
                writers[type(structure)] = self._writer(structure)
            body += writers[type(structure)](structure).encode()
        for view in cas.views:
            members = " ".join(map(str, sorted(member.xmiID for member in view.get_all_fs())))
            lines.append(f'<cas:View sofa="{view.sofa.xmiID}" members="{members}"/>')
        namespaces = "".join(
            f' xmlns:{prefix}="http:///{self._escape(package.replace(".", "/"))}.ecore"'
            for package, prefix in self._prefixes.items()
        )
        root = f'<xmi:XMI xmlns:xmi="http://www.omg.org/XMI"{namespaces} xmi:version="2.0">'
        head = f'<?xml version="1.0" encoding="UTF-8"?>\n{root}\n'
        return b"".join([head.encode(), body, "\n".join([*lines, "</xmi:XMI>\n"]).encode()])

    def _escape(self, text: str) -> str:
        return _SPECIAL.sub(self._substitute, str(text))

    def _substitute(self, match: re.Match[str]) -> str:
        self.replaced += match[0] not in _ESCAPES
        return _ESCAPES.get(match[0], " ")

    def _tag(self, type_name: str) -> str:
        package, _, name = type_name.rpartition(".")
        package = package or "uima.noNamespace"
        if package not in self._prefixes:
            prefix = names.short(package)
            while prefix in ("xmi", "xml", "xmlns", *self._prefixes.values()):
                prefix += str(len(self._prefixes))
            self._prefixes[package] = prefix
        return f"{self._prefixes[package]}:{name}"

    def _sofa(self, sofa: Any) -> str:
        values = {
            "sofaNum": sofa.sofaNum,
            "sofaID": sofa.sofaID,
            "mimeType": sofa.mimeType,
            "sofaURI": sofa.sofaURI,
            "sofaArray": None if sofa.sofaArray is None else self._walk.id_of(sofa.sofaArray),
            "sofaString": sofa.sofaString,
        }
        written = (f' {k}="{self._escape(v)}"' for k, v in values.items() if v is not None)
        return f'<cas:Sofa xmi:id="{sofa.xmiID}"{"".join(written)}/>'

    def _writer(self, example: Structure) -> Callable[[Structure], str]:
        """Return a function that writes structures of one type. All decisions are made here."""
        type_name = example.type.name
        tag = self._tag(type_name)
        features = slots(example.type)
        has_sofa, has_offsets = isinstance(example, AnnotationBase), isinstance(example, Annotation)
        for name in ["sofa"] * has_sofa + ["begin", "end"] * has_offsets:
            del features[name]
        present = [slot for slot in features.values() if hasattr(example, slot.attribute)]
        simple = [(s.attribute, s.name, self._formats[s.holds]) for s in present if not s.inline]
        inline = [slot for slot in present if slot.inline]
        if type_name in ARRAYS:
            inline = [Slot("elements", "", Holds.REFERENCE, example.type, ARRAYS[type_name])]
        default_sofa, all_offsets = self._store.sofa, self._offsets

        def write(structure: Structure) -> str:
            line = f'<{tag} xmi:id="{structure.xmiID}"'
            if has_sofa:
                sofa = structure.sofa or default_sofa
                line += f' sofa="{sofa.xmiID}"'
            if has_offsets:
                begin, end = structure.begin, structure.end
                if (offsets := all_offsets[id(sofa)]).differ:
                    begin, end = offsets.to_units(begin), offsets.to_units(end)
                line += f' begin="{begin or 0}" end="{end or 0}"'
            for attribute, name, format_value in simple:
                if (value := getattr(structure, attribute)) is not None:
                    line += f' {name}="{format_value(value)}"'
            return line + (self._collections(structure, inline, tag) if inline else "/>") + "\n"

        return write

    def _collections(self, owner: Structure, inline: list[Slot], tag: str) -> str:
        """Return the rest of an element that has arrays or lists, or that is an array."""
        attributes, children = "", []
        for slot in inline:
            collection = getattr(owner, slot.attribute) if slot.attribute else owner
            if collection is None:
                continue
            members = elements(collection)
            if slot.inline is Holds.STRING and members:
                children += [f"<{slot.name}>{self._escape(m or '')}</{slot.name}>" for m in members]
            elif slot.range.name == names.BYTE_ARRAY:
                attributes += f' {slot.name}="{bytes(m & 255 for m in members).hex().upper()}"'
            else:
                format_value = self._formats[slot.inline or slot.holds]
                written = ("0" if m is None else str(format_value(m)) for m in members)
                attributes += f' {slot.name}="{" ".join(written)}"'
        return f"{attributes}>{''.join(children)}</{tag}>" if children else f"{attributes}/>"
