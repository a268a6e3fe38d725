"""Writes CoNLL-U. Rows that came from CoNLL-U go back as they were, with empty columns filled."""

from bisect import bisect_left
from collections import defaultdict
from operator import attrgetter

from coreframe.document import Document
from coreframe.formats.base import ReadOptions, Rendered
from coreframe.formats.brackets import bracket_losses
from coreframe.formats.conllu import misc
from coreframe.formats.conllu.entities import (
    DEFAULT_FIELDS,
    FIELDS_KEY,
    HEADER,
    EntityWriter,
    Node,
    empty_node_offset,
)
from coreframe.formats.conllu.reader import NEWDOC
from coreframe.formats.losses import input_losses
from coreframe.layers import ANALYSIS
from coreframe.model import Kind, Mention, Sentence, Token

_ONE_LINE = str.maketrans("\t\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029", " " * 11)


def render(document: Document, options: ReadOptions, ordinal: int) -> Rendered:
    if not document.tokens:
        return Rendered(b"", losses=("a document with no words",))
    zeros = _unplaced_zeros(document)
    columns = _misc_columns(document)
    blocks, nodes, carriers = [], [], []
    for number, sentence in enumerate(document.sentences):
        if sentence.tokens:
            rows = _rows(sentence, columns, zeros.get(number, []))
            blocks.append((_comments(document, sentence, number), rows))
            for cells in rows:
                if "-" not in cells[0]:
                    nodes.append(Node(number, cells[0], *_offsets(sentence, cells[0]), cells[9]))
                    carriers.append(cells)
    entities = EntityWriter(document, nodes, ordinal)
    for cells, column in zip(carriers, entities.misc_columns(), strict=True):
        cells[9] = column
    _open_document(document, blocks[0][0], ordinal)
    lines = [line for comments, rows in blocks for line in (*comments, *map("\t".join, rows), "")]
    losses = (
        *input_losses(document, ANALYSIS, "conllu"),
        *bracket_losses(document, entities.spans),
    )
    return Rendered(("\n".join(lines) + "\n").encode(errors="replace"), losses=losses)


def _open_document(document: Document, comments: list[str], ordinal: int) -> None:
    """Add the `newdoc` and `global.Entity` lines, where the file would be wrong without them."""
    changed = any(mention.attributes is None for chain in document.chains for mention in chain)
    changed = changed or document.tokens[0].misc is None
    if not any(map(NEWDOC.match, comments)) and (changed or ordinal):
        comments.insert(0, f"# newdoc id = {document.id.translate(_ONE_LINE)}")
    inherited = FIELDS_KEY in document.metadata
    if not any(map(HEADER.match, comments)) and (changed or (inherited and not ordinal)):
        position = next((n for n, line in enumerate(comments, 1) if NEWDOC.match(line)), 0)
        fields = document.metadata.get(FIELDS_KEY, DEFAULT_FIELDS)
        comments.insert(position, f"# global.Entity = {fields}")


def _comments(document: Document, sentence: Sentence, number: int) -> list[str]:
    if sentence.tokens[0].misc is not None:
        return list(sentence.comments)
    text = document.text[sentence.tokens[0].begin : sentence.tokens[-1].end]
    id = "_".join(document.id.replace("/", " ").split())
    return [f"# sent_id = {id}-{number + 1}", f"# text = {' '.join(text.split())}"]


def _misc_columns(document: Document) -> list[str]:
    tokens = document.tokens
    columns = [
        token.misc if token.misc is not None else _spacing(document, token) for token in tokens
    ]
    if not any(misc.get(column, "NER") for column in columns):
        for entity in reversed(document.entities):
            label = "_".join(entity.label.replace("|", " ").split())
            for token in entity.tokens if label else ():
                position = "B" if token is entity.tokens[0] else "I"
                columns[token.index] = misc.put(columns[token.index], "NER", f"{position}-{label}")
    return columns


def _spacing(document: Document, token: Token) -> str:
    last = token is document.tokens[-1]
    gap = document.text[token.end : None if last else document.tokens[token.index + 1].begin]
    column = "_"
    if gap != ("" if last else " "):
        column = f"SpacesAfter={misc.escape_spaces(gap)}" if gap else "SpaceAfter=No"
    if token.index == 0 and token.begin:
        column = misc.put(column, "SpacesBefore", misc.escape_spaces(document.text[: token.begin]))
    return column


def _unplaced_zeros(document: Document) -> dict[int, list[Mention]]:
    """Return, by sentence, the mentions of no width that may have no empty node yet."""
    zeros = defaultdict(list)
    for chain in document.chains:
        for mention in chain:
            if mention.begin == mention.end:
                zeros[mention.sentence].append(mention)
    return zeros


def _rows(sentence: Sentence, columns: list[str], zeros: list[Mention]) -> list[list[str]]:
    rows = [_word_row(token, sentence, columns[token.index]) for token in sentence.tokens]
    extra = [row.split("\t") for row in sentence.extra_rows]
    if sentence.tokens[0].misc is None:
        _move_spacing(rows, [cells for cells in extra if "-" in cells[0]])
    placed = {_offsets(sentence, cells[0])[0] for cells in extra if "." in cells[0]}
    for mention in zeros:
        offset = empty_node_offset(mention)
        if offset not in placed and not mention.nodes:
            placed.add(offset)
            before = bisect_left(sentence.tokens, offset, key=attrgetter("begin"))
            relation = "nsubj" if mention.kind is Kind.ZERO else "dep"
            deps = f"{mention.head.index - sentence.tokens[0].index + 1}:{relation}"
            extra.append([f"{before}.1", "_", "_", "PRON", "_", "_", "_", "_", deps, "_"])
    return sorted(rows + extra, key=_row_order) if extra else rows


def _move_spacing(rows: list[list[str]], ranges: list[list[str]]) -> None:
    """The spacing around an analyser's multi-word token belongs on its range row."""
    for cells in ranges:
        first, last = map(int, cells[0].split("-"))
        for row in rows[first - 1 : last]:
            for name in ("SpacesBefore", "SpaceAfter", "SpacesAfter"):
                value = misc.get(row[9], name)
                if value and (row is rows[last - 1] or name == "SpacesBefore"):
                    cells[9] = misc.put(cells[9], name, value)
                row[9] = misc.put(row[9], name, None)


def _word_row(token: Token, sentence: Sentence, column: str) -> list[str]:
    offset = sentence.tokens[0].index - 1
    head, deprel = "0" if token.deprel else "", token.deprel
    if token.head is not None:
        inside = token.head.sentence == token.sentence
        head, deprel = (str(token.head.index - offset), deprel) if inside else ("", "")
    values = (
        token.text,
        token.lemma,
        token.upos,
        token.xpos,
        str(token.feats),
        head,
        deprel,
        token.deps,
    )
    cells = [value if value.isprintable() else value.translate(_ONE_LINE) for value in values]
    return [str(token.index - offset), *(cell if cell.strip() else "_" for cell in cells), column]


def _row_order(cells: list[str]) -> tuple[int, int]:
    if "-" in cells[0]:
        return int(cells[0].partition("-")[0]), -1
    word, _, empty = cells[0].partition(".")
    return int(word), int(empty) + 1 if empty else 0


def _offsets(sentence: Sentence, id: str) -> tuple[int, int]:
    tokens = sentence.tokens
    word, empty, _ = id.partition(".")
    if not empty:
        return tokens[int(word) - 1].begin, tokens[int(word) - 1].end
    offset = tokens[int(word)].begin if int(word) < len(tokens) else tokens[-1].end
    return offset, offset
