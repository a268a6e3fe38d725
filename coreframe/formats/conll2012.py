"""CoNLL-2012: a row for each word, with the coreference brackets in the last column."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import IO

from coreframe.document import Document
from coreframe.errors import InputError
from coreframe.formats.base import ReadOptions, Rendered, Source
from coreframe.formats.brackets import BracketReader, Span, bracket_losses, write_brackets
from coreframe.formats.losses import input_losses
from coreframe.formats.text import decode, readable, split_lines
from coreframe.layers import SEGMENTATION
from coreframe.model import Chain, Mention, Sentence, Token, text_order

_BEGIN = re.compile(r"#\s*begin document\s*(.*)", re.ASCII)
_NAME = re.compile(r"\((.*)\);?\s*(?:part\s+([0-9]{1,9}))?")
_KEY = "conll2012"
"""Under this key, the metadata holds the input's lines without their last column."""


def split(whole: Source, file: IO[bytes], options: ReadOptions) -> Iterator[Source]:
    begun = False

    def starts(line: str) -> bool:
        nonlocal begun
        header = line.startswith("#") and bool(_BEGIN.match(line))
        cut, begun = header and begun, header or begun
        return cut

    for number, (source, lines) in enumerate(split_lines(whole, file, options, starts), 1):
        header = next((found[1] for line in lines if (found := _BEGIN.match(line))), "")
        unnamed = whole.id if number == 1 else f"{whole.id}-{number}"
        yield replace(source, id=_document_id(readable(header, source, options)) or unnamed)


def _document_id(header: str) -> str:
    named = _NAME.match(header)
    if not named:
        return header.strip()
    return f"{named[1]}_part{named[2]}" if named[2] and int(named[2]) else named[1]


def parse(source: Source, options: ReadOptions) -> Document:
    reader = BracketReader()
    tokens: list[Token] = []
    sentences: list[Sentence] = []
    pieces, kept = [], []
    begun, in_sentence, position = False, False, 0
    lines = re.split(r"\r\n?|\n", decode(source, options).rstrip())
    for number, line in enumerate(lines, source.first_line):
        if not line.strip() or line.startswith("#"):
            begun, in_sentence = begun or bool(_BEGIN.match(line)), False
            kept.append(line.rstrip())
            continue
        cells = re.split(r"[ \t]+", line.strip())
        if not begun or len(cells) < 2:
            raise InputError(
                f"line {number}: CoNLL-2012 has '#begin document' and then rows with a word and "
                "its brackets; mend the file, or name its real format with --from"
            )
        word = cells[3] if len(cells) > 4 else cells[-2]
        if tokens:
            pieces.append(" " if in_sentence else "\n")
            position += 1
        if not in_sentence:
            sentences.append(Sentence(position, position))
        if cells[-1] not in ("-", "_", "*"):
            reader.read(cells[-1], len(tokens), number)
        tokens.append(Token(position, position + len(word), word))
        pieces.append(word)
        position = sentences[-1].end = tokens[-1].end
        in_sentence = True
        kept.append(line.rstrip()[: -len(cells[-1])])

    document = Document("".join(pieces), source.id)
    document.set_tokens(tokens)
    document.set_sentences(sentences)
    document.assess_layers()
    document.metadata[_KEY] = "\n".join(kept)
    mentions: defaultdict[str, list[Mention]] = defaultdict(list)
    for span in reader.spans():
        begin, end = tokens[span.first].begin, tokens[span.last].end
        mentions[span.key].append(document.given_mention(begin, end))
    document.chains = [Chain(sorted(found, key=text_order), id) for id, found in mentions.items()]
    return document


def render(document: Document, options: ReadOptions, ordinal: int) -> Rendered:
    lines = document.metadata.get(_KEY, "").split("\n")
    own_rows = sum(map(_is_row, lines)) == len(document.tokens) > 0
    if not own_rows:
        lines = list(_new_lines(document))
    spans = _spans(document)
    brackets = write_brackets(spans)
    rows = count()
    text = "".join(
        f"{line}{'|'.join(brackets.get(next(rows), '-'))}\n" if _is_row(line) else f"{line}\n"
        for line in lines
    )
    losses = [*input_losses(document, SEGMENTATION, _KEY), *bracket_losses(document, spans)]
    if any(not mention.tokens for chain in document.chains for mention in chain):
        losses.append("mentions that cover no word, such as dropped subjects")
    if not own_rows:
        losses.append("the spacing of the text")
    return Rendered(text.encode(errors="replace"), losses=tuple(losses))


def _is_row(line: str) -> bool:
    return bool(line) and not line.startswith("#")


def _new_lines(document: Document) -> Iterator[str]:
    name = _cell(document.id).lstrip("#") or "document"
    yield f"#begin document ({name}); part 000"
    for sentence in document.sentences:
        for number, token in enumerate(sentence.tokens):
            word, tag, lemma = map(_cell, (token.text, token.xpos or token.upos, token.lemma))
            yield f"{name}\t0\t{number}\t{word}\t{tag}\t-\t{lemma}\t-\t-\t-\t*\t"
        if sentence.tokens:
            yield ""
    yield "#end document"


def _cell(value: str) -> str:
    return "_".join(value.split()) or "-"


def _spans(document: Document) -> list[Span]:
    own = {chain: chain.id for chain in document.chains if chain.id and chain.id.isdigit()}
    taken = set(own.values())
    fresh = (str(number) for number in count() if str(number) not in taken)
    return [
        Span(mention.tokens[0].index, mention.tokens[-1].index, id, id)
        for chain in document.chains
        for id in [own.get(chain) or next(fresh)]
        for mention in chain
        if mention.tokens
    ]
