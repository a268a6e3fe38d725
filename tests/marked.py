"""Documents written with their chains in the text: `[1 Ana] saw [2 Ivo]`."""

import re

from hypothesis import strategies as st

from coreframe import Chain, Document, Sentence, Token, text_order


def marked(source, id="document"):
    text, opened, spans = "", [], []
    for piece in re.split(r"(\[\d+ |\])", source):
        if piece == "]":
            spans.append((*opened.pop(), len(text)))
        elif piece.startswith("["):
            opened.append((piece, len(text)))
        else:
            text += piece
    document = Document(text, id)
    chains = {}
    for entity, begin, end in sorted(spans, key=lambda span: (span[1], -span[2])):
        chains.setdefault(entity, []).append(document.given_mention(begin, end))
    document.chains = [Chain(mentions) for mentions in chains.values()]
    return document


def words_of(document):
    return [[mention.text for mention in chain] for chain in document.chains]


def spans_of(document):
    return sorted(sorted((m.begin, m.end) for m in chain) for chain in document.chains)


def conllu(*sentences):
    """Rows are written `FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC`, cut short at will."""
    lines = []
    for sentence in sentences:
        for number, row in enumerate(sentence.split(" / "), 1):
            lines.append("\t".join([str(number), *row.split(), *"_" * 9][:10]))
        lines.append("")
    return "\n".join(lines) + "\n"


@st.composite
def documents(draw):
    """Tokenised documents with awkward words and spacing, and chains that nest."""
    words = st.sampled_from(
        ["a", "čć", "😀", "_", "#", "-", "(1)", "a|b", "\\s", "<b>", "1.1", "é"]
    )
    gaps = st.sampled_from([" ", " ", "", "  ", "\n", "\r\n", "\t", "\u00a0", "\n\n", "\u2028"])
    text, sentences = draw(gaps), []
    for size in draw(st.lists(st.integers(1, 6), min_size=1, max_size=3)):
        sentences.append([])
        for _ in range(size):
            word = draw(words)
            sentences[-1].append(Token(len(text), len(text) + len(word), word))
            text += word + draw(gaps)
    document = Document(text)
    document.set_tokens(token for sentence in sentences for token in sentence)
    document.set_sentences(Sentence(tokens[0].begin, tokens[-1].end) for tokens in sentences)
    document.assess_layers()
    chains, taken = {}, []
    for _ in range(draw(st.integers(0, 6))):
        tokens = draw(st.sampled_from(sentences))
        first, last = sorted(draw(st.integers(0, len(tokens) - 1)) for _ in range(2))
        new = document.given_mention(tokens[first].begin, tokens[last].end)
        if all(
            old.contains(new) != new.contains(old) or old.end <= new.begin or new.end <= old.begin
            for old in taken
        ):
            taken.append(new)
            chains.setdefault(draw(st.integers(0, 2)), []).append(new)
    document.chains = [Chain(sorted(mentions, key=text_order)) for mentions in chains.values()]
    return document
