"""What a document holds beyond its text and chains, for formats that must leave some of it out."""

from collections.abc import Container, Iterator

from coreframe.document import Document
from coreframe.layers import Layer


def input_losses(document: Document, held: Container[str], own_format: str) -> Iterator[str]:
    """Name the input's annotations that a format with only the layers `held` leaves out."""
    lost = [layer for layer in Layer if layer in document.input_layers and layer not in held]
    if lost:
        yield f"the input's {', '.join(lost)}"
    if document.from_cas:
        yield "any other layers, views and metadata of the CAS"
    if own_format != "conllu":
        if any(sentence.comments or sentence.extra_rows for sentence in document.sentences):
            yield "CoNLL-U comments, MISC values, multi-word tokens and empty nodes"
        mentions = [mention for chain in document.chains for mention in chain]
        if any(mention.nodes and "," in mention.nodes for mention in mentions):
            yield "the gaps in discontinuous mentions"
    if own_format != "conll2012" and "conll2012" in document.metadata:
        yield "the other columns of CoNLL-2012"
    if own_format != "jsonl" and "jsonl" in document.metadata:
        yield "the other keys of the JSON object"
