"""Join the stand-off coreference labels to UD Croatian-SET, or take them from a joined corpus."""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from coreframe_hr.zeros import add_labelled_zeros

import coreframe
from coreframe import CoreframeError, InputError
from coreframe.labelling import versioned_lines

HEADER = [
    "# version 1",
    "# Model-labelled coreference for UD Croatian-SET. CC BY-SA 4.0. See docs/croatian.md.",
    "# document, sent_id, words, mentions (entity:first-last), dropped subjects (entity:verb)",
]
ROW = re.compile(r"(\S+)\t(\S+)\t(\d+)\t(_|(?:\w+:\d+-\d+ ?)+)\t(_|(?:\w+:\d+ ?)+)")
SENTENCE_ID = re.compile(r"^# sent_id = (\S+)", re.MULTILINE)


def extract(corpus: Path) -> Iterator[str]:
    yield from HEADER
    for document in coreframe.read(corpus):
        add_labelled_zeros(document)
        overt, dropped = defaultdict(list), defaultdict(list)
        for chain in document.chains:
            for mention in chain:
                before = document.sentences[mention.sentence].tokens[0].index - 1
                first, *_, last = [t.index - before for t in mention.tokens or [mention.head]] * 2
                if mention.tokens:
                    overt[mention.sentence].append((first, f"{chain.id}:{first}-{last}"))
                else:
                    dropped[mention.sentence].append((first, f"{chain.id}:{first}"))
        for number, sentence in enumerate(document.sentences):
            (name,) = SENTENCE_ID.findall("\n".join(sentence.comments))
            cells = (" ".join(x for _, x in sorted(found[number])) for found in (overt, dropped))
            yield "\t".join(
                [document.id, name, str(len(sentence.tokens)), *(c or "_" for c in cells)]
            )


def join(labels: Path, treebank: Path) -> Iterator[str]:
    """Yield CorefUD CoNLL-U with the treebank's words, and none of its analysis."""
    blocks = treebank.read_text("utf-8-sig").split("\n\n")
    sentences = {found[1]: block for block in blocks if (found := SENTENCE_ID.search(block))}
    current = None
    for place, row in versioned_lines(labels):
        if not (cells := ROW.fullmatch(row)):
            raise InputError(f"{place}: not a row of labels; restore the file")
        document, name, size, mentions, zeros = cells.groups()
        block = sentences.get(name, "").splitlines()
        words = [line.split("\t") for line in block if re.match(r"\d+\t", line)]
        if len(words) != int(size):
            raise InputError(
                f"{treebank} has no sentence {name} of {size} words; use the same split of "
                "UD Croatian-SET at commit 5432251"
            )
        if document != current:
            current = document
            yield from (f"# newdoc id = {document}", "# global.Entity = eid-etype-head-other")
        yield from (line for line in block if line.startswith(("# sent_id", "# text =")))
        brackets = _brackets(mentions)
        subjects = {int(verb): entity for entity, verb in re.findall(r"(\S+):(\d+)", zeros)}
        for number, word in zip(count(1), words):
            misc = [f"Entity={brackets[number]}"] if number in brackets else []
            misc += ["SpaceAfter=No"] if "SpaceAfter=No" in word[9] else []
            misc += [f"ZeroSubject={subjects[number]}"] if number in subjects else []
            yield "\t".join([*word[:2], *"_" * 7, "|".join(misc) or "_"])
        yield ""


def _brackets(cell: str) -> dict[int, str]:
    spans = [(int(a), int(b), entity) for entity, a, b in re.findall(r"(\S+):(\d+)-(\d+)", cell)]
    spans.sort(key=lambda span: (span[0], -span[1]))
    brackets: defaultdict[int, str] = defaultdict(str)
    for first, _, entity in spans:
        brackets[first] += f"({entity}"
    for first, last, entity in reversed(spans):
        brackets[last] += ")" if first == last else f"{entity})"
    return brackets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    joining = commands.add_parser("join", help="labels and a treebank file to a corpus")
    joining.add_argument("labels", type=Path)
    joining.add_argument("treebank", type=Path)
    extracting = commands.add_parser("extract", help="a corpus to labels")
    extracting.add_argument("corpus", type=Path)
    for command in (joining, extracting):
        command.add_argument("-o", "--output", type=Path, required=True)
    args = parser.parse_args()
    if args.output.exists():
        parser.error(f"{args.output} exists; choose another -o")
    try:
        lines = join(args.labels, args.treebank) if args.command == "join" else extract(args.corpus)
        coreframe.write_atomically(args.output, "".join(f"{line}\n" for line in lines).encode())
    except (CoreframeError, OSError, UnicodeDecodeError) as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
