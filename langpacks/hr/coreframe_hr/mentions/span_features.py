"""What the learned detector knows about a proposed span."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from coreframe import Document
from coreframe.learning import Floats, Integers
from coreframe.pairs import codes, lemma
from coreframe_hr import tags
from coreframe_hr.mentions.phrases import NOUNS, Phrases, Span
from coreframe_hr.wordnet import WordNet

_FAR = 1500
"""In tokens. In a long text everything recurs, so a farther repetition counts as none."""
_LONGEST_ARTICLE = 1600
_NAME_GAP = 100
"""Names are the exception: in a text longer than any article, one that recurs counts as near."""
_MARKS = tags.TagOrder('koji čiji što gdje , ( ) " - : . i te ili za o od s u na iz')
_PADDING = 3


class SpanFeatures:
    def __init__(
        self, document: Document, phrases: Phrases, spans: Sequence[Span], wordnet: WordNet
    ) -> None:
        self.document, self.phrases, self.spans = document, phrases, spans
        self.lemmas = [lemma(token) for token in document.tokens] + [""] * _PADDING
        self.classes = [
            wordnet.sense(word).category if token.upos in NOUNS else ""
            for token, word in zip(document.tokens, self.lemmas, strict=False)
        ]

    def head_words(self) -> dict[int, list[str]]:
        """Sparse features that tell whether a head's phrase is likely to corefer."""
        rows = {}
        for head in dict.fromkeys(span.head for span in self.spans):
            token, word = self.document.tokens[head], self.lemmas[head]
            governor = self.lemmas[token.head.index] if token.head else ""
            rows[head] = [
                f"l {word}",
                f"f {token.form}",
                f"e {word[-3:]}",
                f"k {self.classes[head]}",
                f"g {token.deprel} {governor}",
                f"r {token.deprel} {token.upos} {token.feats.get('Case')}",
                f"p {self.lemmas[head - 1]} {word}",
                f"n {word} {self.lemmas[head + 1]}",
                *[f"c {self.lemmas[child.index]}" for child in token.children[:6]],
            ]
        return rows

    def edge_words(self) -> list[list[str]]:
        """Sparse features that tell whether a span has the right edges."""
        lemmas = self.lemmas
        tag = [f"{t.upos}{t.feats.get('Case', '')}" for t in self.document.tokens] + [""] * _PADDING
        return [
            [
                f"a {lemmas[last + 1]}",
                f"b {lemmas[first - 1]}",
                f"c {lemmas[first] if first < head else ''}",
                f"d {lemmas[head]} {lemmas[last + 1]}",
                f"e {lemmas[head]} {tag[last + 1]} {last == head}",
                f"f {tag[last]} {tag[last + 1]} {tag[last + 2]}",
                f"g {tag[first - 1]} {tag[first]}",
                f"h {lemmas[last]} {lemmas[last + 1]}",
                f"i {lemmas[head]} {lemmas[head + 1] if last > head else ''}",
                f"j {tag[head]} {tag[head + 1]} {tag[last]} {min(last - head, 3)}",
            ]
            for first, last, head, _ in self.spans
        ]

    def rows(self) -> Floats:
        first, last, head, coordinated = np.array(self.spans, int).reshape(-1, 4).T
        columns = [
            coordinated,
            *self._words(first, last, head),
            *self._tree(first, last, head),
            *self._repetitions(first, last, head),
        ]
        return np.array(columns, np.float32).T

    def _words(self, first: Integers, last: Integers, head: Integers) -> list[Integers]:
        tokens, padding = self.document.tokens, [""] * _PADDING
        upos = tags.UPOS([t.upos for t in tokens] + padding)
        case = tags.CASE([t.feats.get("Case", "") for t in tokens] + padding)
        number = tags.NUMBER([t.feats.get("Number", "") for t in tokens] + padding)
        gender = tags.GENDER([t.feats.get("Gender", "") for t in tokens] + padding)
        capital = np.array([t.form[0].isupper() + t.form.isupper() for t in tokens] + [0])
        marks = _MARKS(self.lemmas)
        entity, entity_type = np.zeros((2, len(upos)), int)
        for count, named in enumerate(self.document.entities, 1):
            inside = [token.index for token in named.tokens]
            entity[inside], entity_type[inside] = count, tags.ENTITY([named.type])
        # The relative pronoun that follows, perhaps after a comma and a preposition.
        after = last + 1 + (marks[last + 1] == _MARKS([","]))
        after += upos[after] == tags.UPOS(["ADP"])
        relative = np.isin(marks[after], _MARKS(["koji", "čiji"]))
        agrees = (number[after] == number[head]).astype(int) + (gender[after] == gender[head])

        def within(marked: Integers) -> Integers:
            total = np.cumsum(marked)
            inside: Integers = total[last] - total[head]
            return inside

        return [
            head - first,
            last - head,
            number[head],
            relative * (1 + agrees),
            *(upos[at] for at in (first - 1, first, head, head + 1, last, last + 1, last + 2)),
            *(case[at] for at in (head, last + 1)),
            *(case[at] == case[head] for at in (first - 1, first, last, last + 1)),
            *(capital[at] for at in (first, head, last, last + 1)),
            *(marks[at] for at in (first - 1, head, last + 1, last + 2)),
            *(entity_type[at] for at in (head, last, last + 1, first - 1)),
            (entity[first] > 0) & (entity[first] == entity[first - 1]),
            (entity[last] > 0) & (entity[last] == entity[last + 1]),
            *(within(upos == tag) for tag in tags.UPOS(["ADP", "CCONJ", "PUNCT", "NOUN"])),
            np.isin(np.array(self.classes), ["person", "group"])[head].astype(int),
            np.minimum([tokens[at].sentence for at in head.tolist()], 10),
        ]

    def _tree(self, first: Integers, last: Integers, head: Integers) -> list[Integers]:
        tokens, phrases = self.document.tokens, self.phrases
        relation = tags.RELATION([t.relation for t in tokens] + [""])
        parent = np.array([t.head.index if t.head else -1 for t in tokens] + [-1])
        parent_upos = tags.UPOS([t.head.upos if t.head else "" for t in tokens])
        left, right = np.array(phrases.left), np.array(phrases.right)
        # The head of the phrase that begins after the span, which the span may have cut off.
        nouns = np.array([t.index for t in tokens if t.upos in NOUNS] + [len(tokens)])
        following = nouns[np.searchsorted(nouns, last + 1)]
        dependents = {
            name: np.bincount(parent[relation == tags.RELATION([name])] + 1, minlength=len(parent))
            for name in ("cop", "appos", "acl", "det", "case")
        }
        return [
            first - left[head],
            last - right[head],
            last - np.array(phrases.coordination_end)[head],
            *(relation[at] for at in (head, first, last, last + 1, following, parent[head])),
            parent_upos[head],
            np.clip(parent[head] - head, -8, 8),
            np.clip(parent[following] - head, -3, 3),
            parent[following] > last,
            np.clip(parent[last] - head, -3, 3),
            np.minimum(following - last, 6),
            *(counts[head + 1] for counts in dependents.values()),
        ]

    def _repetitions(self, first: Integers, last: Integers, head: Integers) -> list[Integers]:
        """How far it is to the same words: what recurs tends to corefer, with the same edges."""
        lemmas, tokens = self.lemmas, self.document.tokens
        names = np.array([token.upos == "PROPN" for token in tokens])[head]
        longest_gap = np.where(names & (len(tokens) > _LONGEST_ARTICLE), _NAME_GAP, _FAR)
        columns: list[Integers] = []
        for keys in (
            (lemmas[s.head] for s in self.spans),
            (lemmas[s.head][:5] for s in self.spans),
            (lemmas[s.last] for s in self.spans),
            (tuple(lemmas[s.first : s.last + 1]) for s in self.spans),
            (tuple(lemmas[s.head : s.last + 1]) for s in self.spans),
            (tuple(lemmas[s.head : s.last + 2]) for s in self.spans),
            (tuple(lemmas[max(s.first - 1, 0) : s.head + 1]) for s in self.spans),
        ):
            columns += _distances(keys, head, longest_gap)
        return [*columns, *(np.minimum(*columns[n : n + 2]) for n in range(0, len(columns), 2))]


def _distances(keys: Iterable[Hashable], heads: Integers, longest: Integers) -> list[Integers]:
    """The distances to the previous and to the next other head that has the same key, or `_FAR`."""
    end = heads.max(initial=0) + 1
    places, inverse = np.unique(codes(keys) * 2 * end + heads, return_inverse=True)
    gaps = np.diff(places, prepend=-end, append=places[-1:] + end)
    return [
        np.where(g < end, np.minimum(g, longest), _FAR) for g in (gaps[inverse], gaps[inverse + 1])
    ]
