"""The texts that the speed benchmark times. No resolver was trained or tuned on them."""

import gzip
import re
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from coreframe.labelling import versioned_lines

_LABELS = Path(__file__).parents[1] / "langpacks/eu/labels/bhtc.tsv"
_TEXTS = {"eu": "eu/text/news.txt.gz", "hr": "hr/text/wikipedia-sentences.txt.gz"}
# Model-written: a sentence about one name, nouns to coordinate, and the word for "and".
_SHAPES = {
    "eu": ("Miren Etxeberria etorri da. ", "sagarrak ogiak liburuak etxeak mendiak", "eta"),
    "hr": ("Marko Horvat je došao. ", "jabuke knjige kuće rijeke planine", "i"),
}
DOCUMENT_TOKENS = 600


def count_tokens(text: str) -> int:
    return len(re.findall(r"\w+(?:-\w+)*|[^\w\s]", text))


def _labelled_lines() -> set[int]:
    return {int(row.split("\t")[1]) for _, row in versioned_lines(_LABELS)}


def documents(data: Path, language: str, tokens: int, each: int = DOCUMENT_TOKENS) -> Iterator[str]:
    """Yield texts of about `each` tokens, until there are `tokens` in all."""
    with gzip.open(data / _TEXTS[language], "rt", encoding="utf-8") as file:
        skipped = _labelled_lines() if language == "eu" else set()
        lines = (line for number, line in enumerate(file, 1) if number not in skipped)
        for _ in range(max(1, tokens // each)):
            paragraphs, size = [], 0
            while size < each:
                paragraphs.append(next(lines))
                size += count_tokens(paragraphs[-1])
            yield "".join(paragraphs)


def book(data: Path, language: str, tokens: int) -> str:
    return next(documents(data, language, tokens, tokens))


def awkward_texts(data: Path, language: str, tokens: int) -> dict[str, str]:
    sentence, nouns, conjunction = _SHAPES[language]
    words = re.findall(r"\w+", book(data, language, 2 * tokens))
    listed = ", ".join(islice(cycle(nouns.split()), tokens // 2))
    return {
        "no sentence ends": " ".join(words[:tokens]),
        "one name repeated": sentence * (tokens // count_tokens(sentence)),
        "one long coordination": f"{listed} {conjunction} {nouns.split()[0]}.",
    }
