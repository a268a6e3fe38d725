"""Reads CoNLL-U: the rows, the text that they spell, and the analysis."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import IO

from coreframe.document import Document
from coreframe.errors import InputError
from coreframe.formats.base import ReadOptions, Source
from coreframe.formats.conllu import misc
from coreframe.formats.conllu.entities import FIELDS_KEY, HEADER, Node, read_chains
from coreframe.formats.text import decode, readable, split_lines
from coreframe.model import Features, NamedEntity, Sentence, Token

NEWDOC = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*\S))?", re.ASCII)
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_TEXT = re.compile(r"#\s*text\s*=\s*(.*)")
_NEWPAR = re.compile(r"#\s*newpar\b")


@dataclass
class _Row:
    line: int
    cells: list[str]
    size: int
    """How many words it spells: 1, more for a multi-word token, 0 for an empty node."""


@dataclass
class _Block:
    comments: list[str] = field(default_factory=list)
    rows: list[_Row] = field(default_factory=list)
    words: list[_Row] = field(default_factory=list)
    spelled: int = 0
    """The last word that a multi-word token covers."""


def split(whole: Source, file: IO[bytes], options: ReadOptions) -> Iterator[Source]:
    has_rows = False

    # The first `# newdoc` may follow other comments, which are no document of their own.
    def starts(line: str) -> bool:
        nonlocal has_rows
        cut = has_rows and line.startswith("#") and bool(NEWDOC.match(line))
        has_rows = not cut and (has_rows or line[0].isdigit())
        return cut

    fields = ""
    for number, (source, lines) in enumerate(split_lines(whole, file, options, starts), 1):
        head = [line for line in lines[:50] if line.startswith("#")]
        named = next((found[1] for line in head if (found := NEWDOC.match(line))), None)
        id = whole.id if number == 1 else f"{whole.id}-{number}"
        yield replace(source, id=readable(named, source, options) if named else id, context=fields)
        fields = next((found[1] for line in head if (found := HEADER.match(line))), fields)


def parse(source: Source, options: ReadOptions) -> Document:
    blocks = _blocks(decode(source, options), source.first_line)
    text = _Text()
    sentences = []
    nodes: list[Node] = []
    for number, block in enumerate(blocks):
        tokens = text.add_sentence(block)
        _analyse(block, tokens)
        extra_rows = ["\t".join(row.cells) for row in block.rows if row.size != 1]
        sentences.append(
            Sentence(tokens[0].begin, tokens[-1].end, tokens, False, block.comments, extra_rows)
        )
        nodes += _nodes(block, tokens, number)

    comments = blocks[0].comments if blocks else []
    named = next((found[1] for line in comments if (found := NEWDOC.match(line))), None)
    document = Document(text.finish(), named or source.id)
    document.set_tokens(token for sentence in sentences for token in sentence.tokens)
    document.set_sentences(sentences)
    document.set_entities(_named_entities(document))
    document.assess_layers()
    fields = next((found[1] for line in comments if (found := HEADER.match(line))), source.context)
    if fields:
        document.metadata[FIELDS_KEY] = fields
    document.chains = read_chains(document, nodes)
    return document


def _blocks(content: str, first_line: int) -> list[_Block]:
    blocks = [_Block()]
    for number, line in enumerate(re.split(r"\r\n?|\n", content), first_line):
        block = blocks[-1]
        if block.rows and (not line.strip() or line[0] == "#"):
            blocks.append(block := _Block())
        if line.startswith("#"):
            block.comments.append(line)
        elif line.strip():
            _add_row(block, line.rstrip(), number)
    if not blocks[-1].rows:
        trailing = blocks.pop().comments
        if blocks:
            blocks[-1].comments += trailing
    for block in blocks:
        if len(block.words) < max(block.spelled, 1):
            raise InputError(f"line {block.rows[-1].line}: the sentence lacks word rows; add them")
    return blocks


def _add_row(block: _Block, line: str, number: int) -> None:
    cells = line.split("\t")
    if len(cells) != 10:
        raise InputError(
            f"line {number}: CoNLL-U has 10 columns separated by tabs, and this line has "
            f"{len(cells)}; mend it, or name the file's real format with --from"
        )
    due = len(block.words) + 1
    row = _Row(number, cells, 1)
    if cells[0] == str(due):
        block.words.append(row)
    else:
        found = _ID.fullmatch(cells[0])
        if found and found[2] == "-" and block.spelled < due == int(found[1]) < int(found[3]):
            block.spelled = int(found[3])
            row.size = block.spelled - due + 1
        elif found and found[2] == "." and int(found[1]) == due - 1:
            row.size = 0
        else:
            raise InputError(
                f"line {number}: the ID is '{cells[0]}' where word {due} is due; "
                "number each sentence's words from 1, with a blank line between sentences"
            )
    if row.size and not cells[1].strip():
        raise InputError(f"line {number}: the FORM column is blank; fill it in")
    block.rows.append(row)


class _Text:
    """Spells the document's text, and gives each word its offsets."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._gap: str | None = ""

    def add_sentence(self, block: _Block) -> list[Token]:
        if self._gap is None and any(map(_NEWPAR.match, block.comments)):
            self._gap = "\n\n"
        units, position = [], 0
        for row in block.rows:
            if row.size > 1 or (position < len(block.words) and row is block.words[position]):
                units.append((row, block.words[position : position + row.size]))
                position += row.size
        gaps = [misc.gap_after(row.cells[9]) for row, _ in units]
        if all(gap is None for gap in gaps[:-1]):
            gaps[:-1] = _stated_gaps(block, [row.cells[1] for row, _ in units]) or gaps[:-1]
        tokens = []
        for (row, words), gap in zip(units, gaps, strict=True):
            self._append(" " if self._gap is None else self._gap)
            self._append(misc.unescape_spaces(misc.get(row.cells[9], "SpacesBefore") or ""))
            forms = [word.cells[1] for word in words]
            for form, piece in zip(forms, share_out(row.cells[1], forms), strict=True):
                begin = self._length + len(piece) - len(piece.lstrip())
                tokens.append(Token(begin, begin + len(piece.strip()), form))
                self._append(piece)
            self._gap = gap
        return tokens

    def finish(self) -> str:
        return "".join(self._pieces) + (self._gap or "")

    def _append(self, piece: str) -> None:
        self._pieces.append(piece)
        self._length += len(piece)


def _stated_gaps(block: _Block, forms: list[str]) -> list[str | None] | None:
    """Take the spacing from `# text`, for files that have no SpaceAfter."""
    text = next((found[1] for line in block.comments if (found := _TEXT.match(line))), "")
    gaps: list[str | None] = []
    position = 0
    for form in forms:
        begin = text.find(form, position)
        if begin < 0 or text[position:begin].strip():
            return None
        gaps.append(text[position:begin])
        position = begin + len(form)
    return gaps[1:]


def share_out(surface: str, forms: list[str]) -> list[str]:
    """Give each word of a multi-word token its own piece of it: INCEpTION forbids overlap."""
    if len(forms) == 1:
        return [surface]
    if len(surface) < len(forms) or len(surface.split()) > 1 or surface != surface.strip():
        return [forms[0], *(f" {form}" for form in forms[1:])]
    pieces: list[str] = []
    for remaining in range(len(forms) - 1, 0, -1):
        size = min(len(forms[remaining]), len(surface) - remaining)
        surface, pieces = surface[:-size], [surface[-size:], *pieces]
    return [surface, *pieces]


def _analyse(block: _Block, tokens: list[Token]) -> None:
    for token, row in zip(tokens, block.words, strict=True):
        _, _, lemma, upos, xpos, feats, head, deprel, deps, token.misc = row.cells
        token.lemma = "" if lemma == "_" else lemma
        token.upos = "" if upos == "_" else upos
        token.xpos = "" if xpos == "_" else xpos
        token.feats = Features.parse("" if feats == "_" else feats)
        token.deps = "" if deps == "_" else deps
        if head == "_" == deprel:
            continue
        if not re.fullmatch("[0-9]{1,9}", head) or int(head) > len(tokens):
            raise InputError(
                f"line {row.line}: the HEAD is '{head}'; give a word's ID up to {len(tokens)}, "
                "0 for the root, or _ in both HEAD and DEPREL"
            )
        token.head, token.deprel = tokens[int(head) - 1] if int(head) else None, deprel


def _nodes(block: _Block, tokens: list[Token], sentence: int) -> Iterator[Node]:
    passed = 0
    for row in block.rows:
        if row.size == 1:
            begin, end = tokens[passed].begin, tokens[passed].end
            passed += 1
        elif row.size == 0:
            begin = end = tokens[passed].begin if passed < len(tokens) else tokens[-1].end
        else:
            continue
        yield Node(sentence, row.cells[0], begin, end, row.cells[9], row.line)


def _named_entities(document: Document) -> list[NamedEntity]:
    entities: list[NamedEntity] = []
    for sentence in document.sentences:
        previous = ""
        for token in sentence.tokens:
            position, _, label = (misc.get(token.misc or "", "NER") or "O").partition("-")
            if label and position in ("I", "E", "L") and label == previous:
                entities[-1].end = token.end
            elif label:
                entities.append(NamedEntity(token.begin, token.end, label))
            previous = label
    return entities
