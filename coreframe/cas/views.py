"""From a CAS to a document's views, and back."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

from cassis import Cas
from cassis.typesystem import TypeNotFoundError

from coreframe.cas import names
from coreframe.cas.analysis_reader import read_analysis
from coreframe.cas.analysis_writer import write_analysis, write_metadata
from coreframe.cas.chains import ChainBinding
from coreframe.cas.coreference_layers import CoreferenceLayer, find_layer, link_types
from coreframe.cas.graph import Structure, UimaType, elements, paused_collector, slots
from coreframe.cas.schema import Schema, parse_descriptor, shipped
from coreframe.cas.store import Store
from coreframe.document import Document
from coreframe.errors import InputError, UsageError, unknown
from coreframe.layers import ANALYSIS, Layer, has_values


def document_from_cas(cas: Cas, id: str = "document", layer: str | None = None) -> Document:
    """Return the views of a cassis CAS. `layer` is as for `--layer`."""
    return document_from_store(Store(cas, None), id, layer)


def document_from_store(store: Store, id: str, layer: str | None = None) -> Document:
    document = Document(store.text, id)
    document.from_cas, document.store, store.layer = True, store, layer
    if store.sofa.sofaString is None:
        document.messages.append(f"the view {store.sofa.sofaID} holds no text")
    with paused_collector():
        _read_metadata(store, document)
        read_analysis(store, document)
        store.written = set(document.input_layers)
        found = find_layer(layer, store.schema if layer else shipped())
        binding = store.bindings[found] = ChainBinding(found)
        if all(map(store.has_type, found.schema().types)):
            found.check(store)
            document.chains = binding.read(store, document)
    document.messages += store.remarks
    if not document.chains:
        for stem in (name.removesuffix("Link") for name in link_types(store)):
            document.messages.append(f"has chains on another layer; --layer {stem} uses them")
    return document


def _read_metadata(store: Store, document: Document) -> None:
    for metadata in store.select(names.DOCUMENT_ANNOTATION)[:1]:
        text = document.text
        if len(text) > (metadata.end or 0) == len(unicodedata.normalize("NFC", text)):
            raise InputError(
                "the text's accents were decomposed after it was annotated, so its offsets no "
                "longer fit; export the document again"
            )
        if metadata.language not in (None, "x-unspecified"):
            document.language = metadata.language
        # INCEpTION may name both the file and `documentId` after the annotator.
        title = getattr(metadata, "documentTitle", None)
        if title and getattr(metadata, "documentId", None) == document.id != title:
            document.id = PurePosixPath(title).stem or document.id
    for details in store.select(names.DOCUMENT_DETAILS):
        document.id = details.id or document.id
        document.metadata.update(
            zip(elements(details.keys), elements(details.values), strict=False)
        )


def update_cas(document: Document, layer: str | None = None) -> Cas:
    """Bring the document's CAS up to date with its views, and return it.

    `layer` defaults to the one that the document was read from.
    """
    return update_store(document, layer).release()


def update_store(document: Document, layer: str | None = None) -> Store:
    store = store_of(document)
    store.declare(shipped())
    with paused_collector():
        if document.from_cas:
            layers = document.added_layers
        else:
            write_metadata(store, document)
            layers = set(ANALYSIS)
        layers = {x for x in layers - store.written if _has_values(document, x)}
        if layers:
            write_analysis(store, document, layers)
            store.written |= layers
        found = target_layer(store, layer)
        store.bindings.setdefault(found, ChainBinding(found)).write(store, document)
    return store


def target_layer(store: Store, layer: str | None) -> CoreferenceLayer:
    """Return the coreference layer to write, declared if it was not."""
    layer = layer or store.layer
    found = find_layer(layer, store.schema if layer else shipped())
    store.declare(found.schema())
    found.check(store)
    return found


def _has_values(document: Document, layer: Layer) -> bool:
    tagged = layer is Layer.UPOS and any(token.xpos for token in document.tokens)
    return tagged or has_values(document, layer)


def store_of(document: Document) -> Store:
    if document.store is None:
        document.store = Store.of_text(document.text, shipped())
    store: Store = document.store
    return store


def declare_types(document: Document, descriptors: Sequence[Path]) -> None:
    """Make the types of some descriptor files available to `annotate` and `select`."""
    for path in descriptors:
        store_of(document).declare(load_descriptor(path), strict=True)


def load_descriptor(path: Path) -> Schema:
    try:
        return _load_descriptor(path, path.stat().st_mtime_ns)
    except OSError as error:
        raise UsageError(f"cannot read the type system {path}: {error.strerror}") from None
    except InputError as error:
        raise UsageError(f"{path}: {error}") from None


@lru_cache(maxsize=32)
def _load_descriptor(path: Path, _modified: int) -> Schema:
    return parse_descriptor(path.read_bytes())


def annotate(
    document: Document, type_name: str, begin: int, end: int, features: Mapping[str, Any]
) -> Structure:
    """Add an annotation. A Python list serves as the value of an array or list feature."""
    store = store_of(document)
    type_ = _find_type(store, type_name)
    if not store.type(names.ANNOTATION).subsumes(type_):
        raise UsageError(f"{type_.name} is not an annotation type")
    if not 0 <= begin <= end <= len(document.text):
        raise UsageError(f"{begin}-{end} is not a span of the text")
    known = slots(type_)
    values = {}
    for name, value in features.items():
        if name not in known:
            raise unknown(f"feature of {type_.short_name}", name, known)
        if isinstance(value, list | tuple):
            value = store.collection(known[name].range.name, value)
        values[known[name].attribute] = value
    return store.create(type_.name, begin=begin, end=end, **values)


def select(document: Document, type_name: str) -> list[Structure]:
    """Return the annotations of a type and its subtypes, in text order."""
    store = store_of(document)
    return store.select(_find_type(store, type_name).name)


def _find_type(store: Store, name: str) -> UimaType:
    try:
        return store.type(name)
    except TypeNotFoundError as error:
        raise UsageError(f"{error.message} A pack lists its descriptors in `typesystems`") from None
