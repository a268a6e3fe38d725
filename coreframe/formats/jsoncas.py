"""UIMA JSON CAS."""

from dataclasses import replace

from coreframe.cas.graph import paused_collector
from coreframe.cas.json_cas import read_json, write_json
from coreframe.cas.views import document_from_store, update_store
from coreframe.document import Document
from coreframe.formats.base import ReadOptions, Rendered, Source
from coreframe.formats.text import decode
from coreframe.formats.xmi import declared_types


def parse(source: Source, options: ReadOptions) -> Document:
    text = decode(source, replace(options, code_page=None))
    with paused_collector():
        store = read_json(text, declared_types(source, options), options.layer)
        return document_from_store(store, source.id, options.layer)


def render(document: Document, options: ReadOptions, ordinal: int = 0) -> Rendered:
    with paused_collector():
        store = update_store(document, options.layer)
        content = write_json(store)
    closed = [name for name, spec in store.schema.types.items() if spec.allowed]
    losses = (f"the lists of allowed values of {', '.join(closed)}",) if closed else ()
    return Rendered(content, losses=losses)
