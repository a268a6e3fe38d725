"""Type systems as immutable values, so that a batch parses and merges each of them once.

cassis's own descriptor code loses `allowedValues` and cannot be shared safely between documents.
"""

from __future__ import annotations

import keyword
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from graphlib import CycleError, TopologicalSorter
from importlib.resources import files
from typing import Any, NamedTuple

from cassis import TypeSystem
from cassis.typesystem import is_predefined
from lxml import etree

from coreframe.cas import names
from coreframe.errors import InputError

_NAMESPACE = "http://uima.apache.org/resourceSpecifier"


class FeatureSpec(NamedTuple):
    name: str
    range: str = names.STRING
    element: str | None = None
    shared: bool | None = None
    """UIMA's `multipleReferencesAllowed`."""
    description: str | None = None

    @property
    def shape(self) -> tuple[str, str, bool]:
        return self.range, self.element or names.TOP, bool(self.shared)


class TypeSpec(NamedTuple):
    name: str
    supertype: str = names.ANNOTATION
    features: tuple[FeatureSpec, ...] = ()
    description: str | None = None
    allowed: tuple[tuple[str, str | None], ...] = ()
    """The values of a subtype of String, each with its description."""


class Schema:
    """A set of type declarations. Make one with `schema_of` or `parse_descriptor`."""

    def __init__(self, specs: Iterable[TypeSpec]) -> None:
        self.types: dict[str, TypeSpec] = {}
        for spec in specs:
            known = self.types.get(spec.name)
            self.types[spec.name] = _combine(known, spec, strict=True) if known else spec

    @cached_property
    def typesystem(self) -> TypeSystem:
        """Shared by every document with this schema, so never to be changed."""
        return self.new_typesystem()

    def new_typesystem(self) -> TypeSystem:
        typesystem = TypeSystem()
        self.add_to(typesystem, also=[names.DOCUMENT_ANNOTATION])
        if names.DOCUMENT_ANNOTATION in self.types:
            typesystem._defines_predefined_type(names.DOCUMENT_ANNOTATION)
        return typesystem

    def add_to(self, typesystem: TypeSystem, also: Iterable[str] = ()) -> None:
        """Create the missing types. Of the others, only those in `also` gain features."""
        new = {n: s for n, s in self.types.items() if not typesystem.contains_type(n, True)}
        for spec in new.values():
            for name in _needs(spec):
                if name not in new and not typesystem.contains_type(name, True):
                    raise InputError(f"the type {spec.name} needs {name}, which is not declared")
        try:
            order = list(TopologicalSorter({n: [new[n].supertype] for n in new}).static_order())
            for name in filter(new.__contains__, order):
                typesystem.create_type(name, new[name].supertype, new[name].description)
        except (CycleError, ValueError) as error:
            raise InputError(f"the type system's inheritance is unsound: {error}") from None
        for name in [*filter(self.types.__contains__, also), *filter(new.__contains__, order)]:
            for feature in self.types[name].features:
                _create_feature(typesystem, name, feature)

    @cached_property
    def descriptor(self) -> bytes:
        root = etree.Element("typeSystemDescription", xmlns=_NAMESPACE)
        types = _element(root, "types")
        for _, spec in sorted(self.types.items()):
            node = _element(
                types,
                "typeDescription",
                name=spec.name,
                description=spec.description,
                supertypeName=spec.supertype,
            )
            features = _element(node, "features") if spec.features else None
            for feature in spec.features:
                _element(
                    features,
                    "featureDescription",
                    name=feature.name,
                    description=feature.description,
                    rangeTypeName=feature.range,
                    elementType=feature.element,
                    multipleReferencesAllowed=_BOOLEANS.get(feature.shared),
                )
            values = _element(node, "allowedValues") if spec.allowed else None
            for value, description in spec.allowed:
                _element(values, "value", string=value, description=description)
        return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)

    def closure(self, wanted: Iterable[str]) -> Schema:
        """Return those of the wanted types that are here, with all that they refer to."""
        found: dict[str, TypeSpec] = {}
        waiting = sorted(wanted)
        for name in waiting:
            if name in self.types and name not in found:
                found[name] = self.types[name]
                waiting.extend(_needs(found[name]))
        return schema_of(tuple(found.values()))


_BOOLEANS: dict[bool | None, str] = {True: "true", False: "false"}


@lru_cache(maxsize=64)
def schema_of(specs: tuple[TypeSpec, ...]) -> Schema:
    return Schema(spec for spec in specs if not is_predefined(spec.name))


@lru_cache(maxsize=128)
def merge(old: Schema, new: Schema, *, strict: bool = True) -> Schema:
    """Unite two schemas. Where they disagree, that is an error if `strict`, or else `old` wins."""
    types = dict(old.types)
    for name, spec in new.types.items():
        types[name] = _combine(types[name], spec, strict) if name in types else spec
    return old if types == old.types else schema_of(tuple(types.values()))


@lru_cache(maxsize=32)
def merge_descriptors(old: bytes, new: bytes) -> bytes:
    """Return a descriptor with the types of both; `old` itself if it has them all."""
    before = parse_descriptor(old)
    after = merge(before, parse_descriptor(new))
    return old if after is before else after.descriptor


@lru_cache(maxsize=32)
def parse_descriptor(content: bytes) -> Schema:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True)
    try:
        root = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"the type system is not well-formed XML: {error.msg}") from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise InputError("the type system has a DOCTYPE, which UIMA never writes; remove it")
    if next(root.iter("{*}typeSystemDescription"), None) is None:
        raise InputError("the type system is not a UIMA descriptor (no typeSystemDescription)")
    return schema_of(tuple(map(_parse_type, root.iter("{*}typeDescription"))))


@cache
def shipped() -> Schema:
    """The types in `typesystem/`."""
    paths = sorted(files("coreframe_typesystem").iterdir(), key=lambda path: path.name)
    schemas = [parse_descriptor(path.read_bytes()) for path in paths if path.name.endswith(".xml")]
    return schema_of(tuple(spec for schema in schemas for spec in schema.types.values()))


@cache
def dkpro_core() -> Schema:
    """The rest of DKPro Core, such as `POS_NOUN`, for files that come without a type system."""
    return parse_descriptor((files("cassis.resources") / "dkpro-core-types.xml").read_bytes())


def _needs(spec: TypeSpec) -> list[str]:
    return [spec.supertype, *(n for f in spec.features for n in (f.range, f.element) if n)]


def _combine(old: TypeSpec, new: TypeSpec, strict: bool) -> TypeSpec:
    if old.supertype != new.supertype:
        if not strict:
            return old
        raise InputError(
            f"the type systems conflict: {old.name} extends {old.supertype} in one "
            f"and {new.supertype} in the other"
        )
    features = {feature.name: feature for feature in old.features}
    for feature in new.features:
        known = features.setdefault(feature.name, feature)
        if strict and known.shape != feature.shape:
            raise InputError(
                f"the type systems conflict: {old.name}:{feature.name} is declared differently "
                f"({known.range} in one, {feature.range} in the other)"
            )
    allowed = dict(old.allowed)
    extra = tuple(value for value in new.allowed if value[0] not in allowed)
    return old._replace(features=tuple(features.values()), allowed=old.allowed + extra)


def _create_feature(typesystem: TypeSystem, type_name: str, spec: FeatureSpec) -> None:
    # cassis makes each feature a Python parameter. It renames two names, and fails on keywords.
    reserved = spec.name in ("type", "self", "xmiID") or keyword.iskeyword(spec.name)
    name = spec.name + "_" * reserved
    if not name.isidentifier() or name.startswith("_"):
        raise InputError(f"the type {type_name} has a feature with the illegal name '{spec.name}'")
    if typesystem.get_type(type_name).get_feature(name) is None:
        feature = typesystem.create_feature(
            type_name, name, spec.range, spec.element, spec.description, spec.shared
        )
        feature._has_reserved_name = reserved


def _element(parent: Any, tag: str, **children: str | None) -> Any:
    node = etree.SubElement(parent, tag)
    for name, text in children.items():
        if text is not None:
            etree.SubElement(node, name).text = text
    return node


def _text(node: Any, tag: str) -> str | None:
    return (node.findtext("{*}" + tag) or "").strip() or None


def _required(node: Any, tag: str) -> str:
    text = _text(node, tag)
    if text is None:
        raise InputError(f"the type system lacks a <{tag}> at line {node.sourceline}")
    return text


def _parse_type(node: Any) -> TypeSpec:
    features = tuple(
        FeatureSpec(
            _required(feature, "name"),
            _required(feature, "rangeTypeName"),
            _text(feature, "elementType"),
            {"true": True, "false": False}.get(_text(feature, "multipleReferencesAllowed") or ""),
            _text(feature, "description"),
        )
        for feature in node.iterfind("{*}features/{*}featureDescription")
    )
    allowed = tuple(
        (value.findtext("{*}string") or "", _text(value, "description"))
        for value in node.iterfind("{*}allowedValues/{*}value")
    )
    name, supertype = _required(node, "name"), _required(node, "supertypeName")
    return TypeSpec(name, supertype, features, _text(node, "description"), allowed)
