"""Documents with explicit analyses, for tests that must not depend on an analyser.

A line is a sentence, and one that begins with + continues it. A word is
form/lemma/UPOS/head/relation/features/entity, where the head counts from 1 and an empty lemma is
the form. `[` and `]` mark mentions. Features are joined by dots; `sg` and `pl` are definite.
"""

from coreframe import Document, Features, NamedEntity, Sentence, Token, text_order

_SHORT = {
    "sg": "Definite=Def|Number=Sing",
    "pl": "Definite=Def|Number=Plur",
    **{v: f"Case={v}" for v in ("Abs", "Erg", "Dat", "Gen", "Loc", "Ine", "Com", "All")},
    **{v: f"Number={v}" for v in ("Sing", "Plur")},
    **{v: f"Gender={v}" for v in ("Masc", "Fem")},
    **{v: f"Definite={v}" for v in ("Def", "Ind")},
    **{v: f"Person={v}" for v in "123"},
    "Fin": "Mood=Ind|VerbForm=Fin",
}


def analysed(source):
    tokens, sentences, entities, spans, text = [], [], [], [], ""
    for line in " ".join(source.strip().split("\n    + ")).splitlines():
        start, heads, opened = len(tokens), [], []
        for word in line.split():
            if word == "[":
                opened.append(len(tokens))
            elif word == "]":
                spans.append((opened.pop(), len(tokens)))
            else:
                form, lemma, upos, head, deprel, feats, entity = (word.split("/") + [""] * 6)[:7]
                written = "|".join(_SHORT.get(f, f) for f in feats.split(".") if f)
                end = len(text) + len(form)
                token = Token(len(text), end, form, lemma or form, upos, deprel=deprel)
                token.feats = Features.parse(written)
                if entity == "+":
                    entities[-1].end = end
                elif entity:
                    entities.append(NamedEntity(token.begin, end, entity))
                tokens.append(token)
                heads.append(int(head or 0))
                text += form + " "
        for token, head in zip(tokens[start:], heads, strict=True):
            token.head = tokens[start + head - 1] if head else None
        sentences.append(Sentence(tokens[start].begin, tokens[-1].end))
    document = Document(text)
    document.set_tokens(tokens)
    document.set_sentences(sentences)
    document.set_entities(entities)
    document.index_children()
    document.mentions = sorted((document.mention(tokens[a:b]) for a, b in spans), key=text_order)
    return document


def links(source, *annotators):
    """Return what the annotators link, as (anaphor, antecedent)."""
    document = analysed(source)
    for annotator in annotators:
        annotator.process(document)
    return [(link.anaphor.text, link.antecedent.text) for link in document.links]


def detected(source, detector):
    document = analysed(source)
    detector.process(document)
    return [mention.text for mention in document.mentions]
