"""Make the extra training corpus from the articles in `labels/written/`."""

import argparse
from pathlib import Path

import coreframe
from coreframe import CoreframeError, Document
from coreframe.labelling import read_bracketed

WRITTEN = Path(__file__).parents[1] / "labels" / "written"


def without_singletons(document: Document) -> Document:
    document.chains = [c for c in document.chains if len(c) > 1 and any(m.tokens for m in c)]
    return document


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.conllu")
    args = parser.parse_args()
    try:
        articles = [one for path in sorted(WRITTEN.glob("*.txt")) for one in read_bracketed(path)]
        coreframe.write(map(without_singletons, articles), args.output)
    except (CoreframeError, OSError) as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
