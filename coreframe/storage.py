"""Reading and writing documents from Python."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from coreframe import formats
from coreframe.batch.inputs import find_inputs, sources_of
from coreframe.batch.outputs import Claims, Destination, Writer
from coreframe.document import Document
from coreframe.errors import InputError, UsageError
from coreframe.formats.base import ReadOptions


def read(
    path: str | Path,
    *,
    format: str | None = None,
    encoding: str | None = None,
    code_page: str | None = None,
    typesystem: str | Path | None = None,
    layer: str | None = None,
    annotator: str | None = None,
) -> Iterator[Document]:
    """Yield the documents of a file, a folder or a zip, one at a time."""
    descriptor = Path(typesystem) if typesystem else None
    options = ReadOptions(format, encoding, code_page, descriptor, layer, annotator)
    return read_all([Path(path)], options)


def read_all(paths: Iterable[Path], options: ReadOptions) -> Iterator[Document]:
    inputs, _ = find_inputs(list(paths), options)
    for input in inputs:
        name = input.name
        try:
            for _stem, source, _position in sources_of(input, options):
                name = source.name
                yield formats.parse(source, options)
        except (InputError, OSError) as error:
            raise InputError(formats.located(name, error)) from error


def write(
    documents: Document | Iterable[Document],
    path: str | Path,
    format: str | None = None,
    *,
    layer: str | None = None,
    force: bool = False,
) -> list[str]:
    """Write to one file, or to a folder with a file for each document's id.

    Return what the format cannot hold. An existing file is replaced only with `force`.
    """
    documents = [documents] if isinstance(documents, Document) else documents
    destination = Destination.choose(str(path), format)
    claims = Claims([], force=force, resume=False)
    if not (destination.is_folder or destination.format.many):
        documents = list(islice(documents, 2))
        if len(documents) > 1:
            raise UsageError(f"{path} can hold one document; write to a folder, ending in /")
    losses: dict[str, None] = {}
    with Writer(destination.format) as writer:
        for number, document in enumerate(documents):
            ordinal = 0 if destination.is_folder else number
            target = destination.target(Path(), document.id)
            if target and not ordinal:
                claims.claim(target, f"document {number + 1}")
            rendered = formats.render(
                document, destination.format, ReadOptions(layer=layer), ordinal
            )
            writer.write(target, rendered)
            losses.update(dict.fromkeys(rendered.losses))
    return list(losses)
