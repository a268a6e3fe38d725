"""The document that readers fill, annotators work on and writers write."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from coreframe.layers import ANALYSIS, Layer, flaw, has_values
from coreframe.model import Chain, Link, Mention, NamedEntity, Sentence, Token, text_order

if TYPE_CHECKING:
    from cassis import Cas

# What INCEpTION counts as white space at the edge of an annotation, beyond `str.isspace`.
_BLANKS = frozenset(
    map(chr, [0xFEFF, *range(0x2000, 0x2010), *range(0x2028, 0x2030), *range(0x2060, 0x2070)])
)


def is_blank(character: str) -> bool:
    """No annotation may begin or end with such a character. XMI makes a control one a space."""
    return character <= " " or character.isspace() or character in _BLANKS


class Document:
    """A text with typed views of its annotations, over a UIMA CAS.

    The views are plain Python objects, which keeps annotators fast. `to_cas` stores what is new
    in them in the CAS, and leaves whatever else the CAS holds untouched.
    """

    def __init__(self, text: str, id: str = "document") -> None:
        self.text = text
        self.id = id
        self.language = ""
        self.tokens: list[Token] = []
        self.sentences: list[Sentence] = []
        self.entities: list[NamedEntity] = []
        self.mentions: list[Mention] = []
        """What resolvers link: in text order, with distinct spans, each with tokens."""
        self.links: list[Link] = []
        self.chains: list[Chain] = []
        """The input's chains until a pipeline has run, and its result afterwards."""
        self.fixed: list[list[Mention]] = []
        """Given entities of several mentions. `links` joins each; no two may be merged."""
        self.mentions_given = False
        """The input's spans are the complete list (`--existing mentions`)."""
        self.layers: set[str] = set()
        """The layers that annotators can rely on."""
        self.input_layers: set[Layer] = set()
        """The analysis layers of which the input had anything, usable or not."""
        self.flaws: dict[Layer, str] = {}
        """Why one of `input_layers` is not usable."""
        self.added_layers: set[Layer] = set()
        """The analysis layers that a pipeline added and that are to be written."""
        self.metadata: dict[str, str] = {}
        """What a format needs to write the document back. It survives a trip through XMI."""
        self.messages: list[str] = []
        """What the user should be told about this document."""
        self.notes: dict[str, Any] = {}
        """Where the annotators of a pack pass their own layers on. Never written."""
        self.dictionary_forms: dict[Token, str] = {}
        """How a chain's name spells a word, where that is not its lemma. A describer may set it."""
        self.from_cas = False
        """The input was a CAS, so it may hold annotators' work."""
        self.store: Any = None
        """The CAS layer's own record of the CAS behind the views."""

    def __repr__(self) -> str:
        return f"<Document {self.id!r}: {len(self.tokens)} tokens, {len(self.chains)} chains>"

    def to_cas(self) -> Cas:
        """Return the CAS, brought up to date with the views."""
        from coreframe.cas import update_cas

        return update_cas(self)

    def annotate(self, type_name: str, begin: int, end: int, **features: object) -> Any:
        """Add an annotation of a UIMA type that the pack or the input declares."""
        from coreframe.cas import annotate

        return annotate(self, type_name, begin, end, features)

    def select(self, type_name: str) -> list[Any]:
        """Return the annotations of a UIMA type that has no typed view, in text order."""
        from coreframe.cas import select

        return select(self, type_name)

    def set_tokens(self, tokens: Iterable[Token]) -> None:
        self.tokens = list(tokens)
        for index, token in enumerate(self.tokens):
            token.index = index
        self._place_tokens()
        self.anchor_chains()

    def set_sentences(self, sentences: Iterable[Sentence]) -> None:
        """Set the sentences by their offsets; each gets its tokens."""
        self.sentences = list(sentences)
        self._place_tokens()

    def set_entities(self, entities: Iterable[NamedEntity]) -> None:
        """Set the named entities by their offsets; each gets its tokens."""
        self.entities = sorted(entities, key=text_order)
        for entity in self.entities:
            entity.tokens = self.tokens_in(entity.begin, entity.end)

    def index_children(self) -> None:
        """Derive each token's `children` from the heads. Pipelines do so after a parser."""
        children: dict[Token, list[Token]] = {}
        for token in self.tokens:
            if token.head is not None:
                children.setdefault(token.head, []).append(token)
        for token in self.tokens:
            token.children = children.get(token, ())

    def tokens_in(self, begin: int, end: int) -> list[Token]:
        """Return the tokens that overlap a span."""
        if begin >= end:
            return []
        first = bisect_right(self.tokens, begin, key=attrgetter("end"))
        return self.tokens[first : bisect_left(self.tokens, end, key=attrgetter("begin"))]

    def trim(self, begin: int, end: int) -> tuple[int, int]:
        """Shrink a span until it has no white space at an edge."""
        while begin < end and is_blank(self.text[begin]):
            begin += 1
        while begin < end and is_blank(self.text[end - 1]):
            end -= 1
        return begin, end

    def mention(self, tokens: Sequence[Token], head: Token | None = None) -> Mention:
        """Make a mention of consecutive tokens. The head defaults to the highest in the tree."""
        begin, end = self.trim(tokens[0].begin, tokens[-1].end)
        return Mention(begin, end, self.text[begin:end], tokens, head or syntactic_head(tokens))

    def given_mention(self, begin: int, end: int) -> Mention:
        """Make a mention that a reader found in the input."""
        mention = Mention(begin, end, self.text[begin:end], given=True)
        self.anchor(mention)
        return mention

    def anchor_chains(self) -> None:
        """Bring every chain's mentions up to date with the tokens and the tree."""
        for chain in self.chains:
            for mention in chain:
                self.anchor(mention)

    def anchor(self, mention: Mention) -> None:
        """Give a mention the tokens under its offsets, and a head."""
        mention.tokens = self.tokens_in(mention.begin, mention.end)
        if mention.head_stated:
            return
        if mention.tokens:
            mention.head = syntactic_head(mention.tokens)
        elif self.tokens:
            following = bisect_right(self.tokens, mention.begin, key=attrgetter("end"))
            mention.head = self.tokens[min(following, len(self.tokens) - 1)]

    def assess_layers(self, also_present: Iterable[Layer] = ()) -> None:
        """Record which layers the input has and which are usable. A reader's last step.

        `also_present` names layers whose values did not fit the views, such as XPOS-only tags.
        """
        self.index_children()
        self.input_layers = {layer for layer in ANALYSIS if has_values(self, layer)}
        self.input_layers.update(also_present)
        flaws = {layer: flaw(self, layer) for layer in sorted(self.input_layers)}
        self.flaws = {layer: reason for layer, reason in flaws.items() if reason}
        self.layers = set(self.input_layers - self.flaws.keys())

    def unlabelled(self, *, keep_mentions: bool = False) -> Document:
        """Copy the text and its analysis, without the CAS and without the coreference.

        With `keep_mentions`, the copy has each span as a chain of its own.
        """
        copy = Document(self.text, self.id)
        copy.language = self.language
        copy.set_tokens(replace(token, origin=None, misc=None) for token in self.tokens)
        for token in copy.tokens:
            token.head = token.head and copy.tokens[token.head.index]
        copy.set_sentences(Sentence(s.begin, s.end) for s in self.sentences if not s.implicit)
        copy.set_entities(replace(entity, origin=None) for entity in self.entities)
        copy.index_children()
        copy.layers = self.layers & set(ANALYSIS)
        copy.input_layers = self.input_layers & copy.layers
        if keep_mentions:
            spans = {(m.begin, m.end) for chain in self.chains for m in chain}
            copy.chains = [Chain([copy.given_mention(*span)]) for span in sorted(spans)]
        return copy

    def _place_tokens(self) -> None:
        if not self.sentences:
            return
        stated = [sentence for sentence in self.sentences if not sentence.implicit]
        self.sentences = []
        placed = 0

        def take(sentence: Sentence, before: int) -> None:
            nonlocal placed
            stop = bisect_left(self.tokens, before, lo=placed, key=attrgetter("begin"))
            sentence.tokens, placed = self.tokens[placed:stop], stop
            if sentence.implicit:
                if not sentence.tokens:
                    return
                sentence.begin, sentence.end = sentence.tokens[0].begin, sentence.tokens[-1].end
            for token in sentence.tokens:
                token.sentence = len(self.sentences)
            self.sentences.append(sentence)

        for sentence in stated:
            take(Sentence(0, 0, implicit=True), sentence.begin)
            take(sentence, sentence.end)
        take(Sentence(0, 0, implicit=True), len(self.text) + 1)


def syntactic_head(tokens: Sequence[Token]) -> Token:
    """Return the word of a span that attaches outside it; of several, the one that governs most."""
    if len(tokens) == 1:
        return tokens[0]
    first, last = tokens[0].index, tokens[-1].index
    outward = [t for t in tokens if t.head is None or not first <= t.head.index <= last]
    return max(
        outward or tokens,
        key=lambda token: (
            token.upos != "PUNCT",
            sum(first <= child.index <= last for child in token.children),
            token.upos in ("NOUN", "PROPN", "PRON"),
        ),
    )
