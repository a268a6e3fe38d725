"""Make the extra training corpus from `labels/` and the news text that its labels point into."""

import argparse
import gzip
import json
import re
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import coreframe
from coreframe import CoreframeError, Document, InputError
from coreframe.labelling import from_words, labelled, read_bracketed, versioned_lines

LABELS = Path(__file__).parents[1] / "labels"
SPAN = re.compile(r"(\d*):(\d+)-(\d+)")


def checksum(document: Document) -> str:
    return f"{zlib.crc32(document.text.encode()):08x}"


def written() -> Iterator[Document]:
    for path in sorted(LABELS.glob("written/*.txt")):
        yield from read_bracketed(path)


def stand_off(name: str, eu: Path) -> Iterator[Document]:
    """A row names a source file and some of its lines, counted from 1, which make a document."""
    for place, row in versioned_lines(LABELS / f"{name}.tsv"):
        source, numbers, expected, mentions = row.split("\t")
        lines = source_lines(eu / source)
        chosen = [lines[n - 1] for n in map(int, numbers.split()) if n <= len(lines)]
        id = f"{name}-{Path(source).name.partition('.')[0]}-{numbers.split()[0]}"
        if source.endswith(".jsonl"):
            document = from_words(id, (json.loads(line)["tokens"] for line in chosen))
        else:
            # The source adds a full stop to every lead, even after one.
            document = Document(re.sub(r'(?<=[.?!"”])\.$', "", "".join(chosen)), id)
        if checksum(document) != expected:
            raise InputError(
                f"{place}: {eu / source} has other text there; see Data in docs/development.md"
            )
        yield labelled(document, ((e, int(a), int(b)) for e, a, b in SPAN.findall(mentions)))


@cache
def source_lines(path: Path) -> list[str]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
        return file.read().split("\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora; see docs/development.md")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    args = parser.parse_args()
    try:
        files = {
            "bhtc.jsonl": list(stand_off("bhtc", args.data / "eu")),
            "nerc.conllu": list(stand_off("nerc", args.data / "eu")),
            "written.conllu": list(written()),
        }
        for name, documents in files.items():
            coreframe.write(documents, args.output / name)
    except (CoreframeError, OSError, UnicodeDecodeError) as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
