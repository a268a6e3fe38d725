"""Finds what the Wikipedia lexicon knows about the names in a document."""

from __future__ import annotations

from dataclasses import dataclass

from coreframe import Kind
from coreframe.sieves import Discourse, Profile

_ARTICLES = ("", "a", "ak")


@dataclass(frozen=True)
class Entry:
    title: str
    labels: tuple[str, ...]
    """The nouns and nicknames that name the entity."""

    @property
    def heads(self) -> set[str]:
        return {label.rpartition(" ")[2] for label in self.labels}

    @property
    def words(self) -> set[str]:
        return {word for label in self.labels for word in label.split()}


def entries(discourse: Discourse) -> dict[Profile, Entry]:
    """Of several entities with one name, take the one whose words the document uses most."""
    lexicon = discourse.words["wikipedia"]
    vocabulary = set(discourse.spellings)
    found = {}
    for mention in discourse.profiles:
        if mention.kind is Kind.NAME:
            name = next((name for name in _names(mention) if name in lexicon), None)
            if name:
                found[mention] = _choose(lexicon.rows(name), vocabulary)
    return found


def _names(mention: Profile) -> list[str]:
    """Return the capitalised words around the head, without the case ending, the longest first."""
    tokens = mention.tokens
    if mention.head_token not in tokens:
        return []
    start = end = tokens.index(mention.head_token)
    while start and end - start < 4 and not tokens[start - 1].form.islower():
        start -= 1
    while end + 1 < len(tokens) and end - start < 5 and tokens[end + 1].form[0].isupper():
        end += 1
    # A surname alone is not the town that has the same name.
    shortest = min(start + 2, end) if mention.mention.entity_type == "PER" else end + 1
    return [
        " ".join([*(token.form.lower() for token in tokens[first:end]), mention.words[end]])
        + suffix
        for first in range(start, shortest)
        for suffix in _ARTICLES
    ]


def _choose(rows: list[list[str]], vocabulary: set[str]) -> Entry:
    def overlap(row: list[str]) -> int:
        return len(vocabulary.intersection(" ".join(row[1:]).replace("|", " ").split()))

    title = max(rows, key=overlap)[0]
    labels = (label for row in rows if row[0] == title for label in "".join(row[1:2]).split("|"))
    return Entry(title, tuple(filter(None, labels)))
