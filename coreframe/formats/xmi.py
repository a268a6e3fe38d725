"""UIMA XMI."""

from coreframe.cas.graph import paused_collector
from coreframe.cas.schema import Schema, parse_descriptor
from coreframe.cas.views import document_from_store, load_descriptor, update_store
from coreframe.cas.xmi_reader import read_xmi
from coreframe.cas.xmi_writer import XmiWriter
from coreframe.document import Document
from coreframe.formats.base import ReadOptions, Rendered, Source


def declared_types(source: Source, options: ReadOptions) -> Schema | None:
    """Return the type system that the user named, or else the one that lay beside the file."""
    if options.typesystem:
        return load_descriptor(options.typesystem)
    return parse_descriptor(source.typesystem) if source.typesystem else None


def parse(source: Source, options: ReadOptions) -> Document:
    with paused_collector():
        store = read_xmi(source.content, declared_types(source, options), options.layer)
        return document_from_store(store, source.id, options.layer)


def render(document: Document, options: ReadOptions, ordinal: int = 0) -> Rendered:
    with paused_collector():
        store = update_store(document, options.layer)
        writer = XmiWriter(store)
        content = writer.write()
    losses = ("characters that XML forbids (each became a space)",) if writer.replaced else ()
    return Rendered(content, store.schema.descriptor, losses)
