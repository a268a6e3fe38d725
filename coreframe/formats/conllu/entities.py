"""Chains to and from CorefUD's `Entity` attribute."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from coreframe.document import Document
from coreframe.errors import InputError
from coreframe.formats.brackets import BracketReader, Span, brackets_in, write_brackets
from coreframe.formats.conllu import misc
from coreframe.model import Chain, Mention, text_order

HEADER = re.compile(r"#\s*global\.Entity\s*=\s*(\S+)")
FIELDS_KEY = "global.Entity"
DEFAULT_FIELDS = "eid-etype-head-other"
_PART = re.compile(r"(.+)\[([0-9]{1,6})/([0-9]{1,6})\]")
_POINTERS = ("Bridge", "SplitAnte", "Split")
_POINTED_AT = re.compile(r"([^<,:]+)<([^<,:]+)")


class Node(NamedTuple):
    """A row that can carry brackets: a word, or an empty node, which has no width."""

    sentence: int
    id: str
    begin: int
    end: int
    misc: str
    line: int = 0

    @property
    def address(self) -> str:
        return f"{self.sentence}:{self.id}"


def _fields(document: Document) -> tuple[list[str], int]:
    """Return the fields of an opening bracket, and which of them is the entity's id."""
    fields = document.metadata.get(FIELDS_KEY, DEFAULT_FIELDS).split("-")
    return fields, next((n for n, name in enumerate(fields) if name in ("eid", "GRP")), 0)


def read_chains(document: Document, nodes: Sequence[Node]) -> list[Chain]:
    _, id_field = _fields(document)
    reader = BracketReader()
    pointed_at: set[str] = set()
    for row, node in enumerate(nodes):
        if cell := misc.get(node.misc, "Entity"):
            reader.read(cell, row, node.line, id_field)
        if "<" in node.misc:
            for name in _POINTERS:
                pointed_at.update(*_POINTED_AT.findall(misc.get(node.misc, name) or ""))
    mentions: defaultdict[str, list[Mention]] = defaultdict(list)
    for entity, parts in _join_parts(reader.spans(), nodes):
        mentions[entity].append(_mention(document, entity, parts, nodes, id_field))
    return [
        Chain(sorted(members, key=text_order), entity, pinned=entity in pointed_at)
        for entity, members in mentions.items()
    ]


def _join_parts(spans: list[Span], nodes: Sequence[Node]) -> list[tuple[str, list[Span]]]:
    """Gather the parts `e1[1/2]` and `e1[2/2]` of each discontinuous mention."""
    mentions = []
    waiting: defaultdict[tuple[str, int, int], list[list[Span]]] = defaultdict(list)
    for span in spans:
        part = _PART.fullmatch(span.key)
        entity, number, total = (part[1], int(part[2]), int(part[3])) if part else (span.key, 1, 1)
        if number == 1:
            mentions.append((entity, parts := [span]))
        elif waiting[entity, number, total]:
            (parts := waiting[entity, number, total].pop()).append(span)
        else:
            raise _missing_part(span, nodes)
        if number != total:
            waiting[entity, number + 1, total].append(parts)
    for unfinished in waiting.values():
        if unfinished:
            raise _missing_part(unfinished[0][-1], nodes)
    return mentions


def _missing_part(span: Span, nodes: Sequence[Node]) -> InputError:
    line = nodes[span.first].line
    return InputError(f"line {line}: the mention '{span.key}' lacks a part; add it or renumber")


def _mention(
    document: Document, entity: str, parts: list[Span], nodes: Sequence[Node], id_field: int
) -> Mention:
    rows = nodes[parts[0].first : max(part.last for part in parts) + 1]
    words = [node for node in rows if node.begin < node.end] or rows[:1]
    mention = document.given_mention(words[0].begin, words[-1].end)
    openings = [part.opening.split("-") for part in parts]
    stated = dict(zip(_fields(document)[0], openings[0], strict=False)).get("head", "")
    members = [node for part in parts for node in nodes[part.first : part.last + 1]]
    if re.fullmatch("[1-9][0-9]{0,8}", stated) and int(stated) <= len(members):
        head = members[int(stated) - 1]
        for token in document.tokens_in(head.begin, head.end):
            mention.head, mention.head_stated = token, True
    for fields in openings:
        fields[id_field] = "{}" + fields[id_field][len(entity) :]
    mention.attributes = "(".join("-".join(fields) for fields in openings)
    if len(parts) > 1 or "." in rows[0].id or "." in rows[-1].id:
        mention.nodes = ",".join(f"{nodes[p.first].address}-{nodes[p.last].address}" for p in parts)
    return mention


class EntityWriter:
    """Puts a document's chains on the rows, and takes away what pointed at entities now gone."""

    def __init__(self, document: Document, nodes: Sequence[Node], ordinal: int) -> None:
        self._nodes = nodes
        self._fields, self._id_field = _fields(document)
        self._row_at = {node.address: row for row, node in enumerate(nodes)}
        self._empty_at = {n.begin: row for row, n in enumerate(nodes) if "." in n.id}
        self._word_rows = [row for row, node in enumerate(nodes) if "." not in node.id]
        own = {chain: chain.id for chain in document.chains if chain.id and _from_corefud(chain)}
        cells = [misc.get(node.misc, "Entity") or "" for node in nodes]
        old = {self._entity_in(b) for cell in cells for b in brackets_in(cell) if b[0] == "("}
        self._gone = old - set(own.values())
        # CorefUD wants ids that are unique in the file, not only in the document.
        taken = old | set(own.values())
        fresh = (id for n in count(1) if (id := f"d{ordinal + 1}e{n}") not in taken)
        self.spans = [
            span
            for chain in document.chains
            for entity in [own.get(chain) or next(fresh)]
            for mention in chain
            for span in self._spans(mention, entity, chain)
        ]

    def misc_columns(self) -> list[str]:
        brackets = write_brackets(self.spans)
        columns = []
        for row, node in enumerate(self._nodes):
            column, wanted = node.misc, brackets.get(row, [])
            if sorted(wanted) != sorted(brackets_in(misc.get(column, "Entity") or "")):
                column = misc.put(column, "Entity", "".join(wanted) or None)
            columns.append(self._without_dead_pointers(column) if self._gone else column)
        return columns

    def _entity_in(self, bracket: str) -> str:
        fields = bracket.strip("()").split("-")
        return fields[min(self._id_field, len(fields) - 1)].partition("[")[0]

    def _spans(self, mention: Mention, entity: str, chain: Chain) -> list[Span]:
        extents = self._extents(mention)
        openings = (mention.attributes or "").split("(")
        if not mention.attributes or len(openings) != len(extents):
            extents = [(extents[0][0], extents[-1][1])]
            openings = [self._opening(mention, chain, extents[0][0])]
        spans = []
        for (first, last), opening in zip(extents, openings, strict=True):
            fields = opening.split("-")
            position = next((n for n, value in enumerate(fields) if value.startswith("{}")), 0)
            fields[position] = key = entity + fields[position][2:]
            spans.append(Span(first, last, key, "-".join(fields)))
        return spans

    def _extents(self, mention: Mention) -> list[tuple[int, int]]:
        parts = [part.partition("-")[::2] for part in (mention.nodes or "").split(",")]
        if all(address in self._row_at for part in parts for address in part):
            return [(self._row_at[first], self._row_at[last]) for first, last in parts]
        if mention.begin == mention.end:
            return [(self._empty_at[empty_node_offset(mention)],) * 2]
        tokens = mention.tokens or [mention.head]
        return [(self._word_rows[tokens[0].index], self._word_rows[tokens[-1].index])]

    def _opening(self, mention: Mention, chain: Chain, first_row: int) -> str:
        other = {}
        if mention is chain.mentions[0] and len(chain) > 1 and chain.name:
            other["name"] = chain.name
        if mention.link:
            other |= {"score": f"{mention.link.score:.3f}", "source": mention.link.source}
        head = self._word_rows[mention.head.index] - first_row if mention.tokens else 0
        values = {
            "head": str(head + 1),
            "other": ",".join(f"{name}:{_escape(value)}" for name, value in other.items()),
        }
        fields = [values.get(name, "") for name in self._fields]
        fields[self._id_field] = "{}"
        return "-".join(fields).rstrip("-")

    def _without_dead_pointers(self, column: str) -> str:
        for attribute in column.split("|"):
            name, _, value = attribute.partition("=")
            if name in _POINTERS:
                alive = [p for p in value.split(",") if self._gone.isdisjoint(re.split("[<:]", p))]
                column = misc.put(column, name, ",".join(alive) or None)
            elif value in self._gone and not value.isdigit():
                column = misc.put(column, name, None)
        return column


def empty_node_offset(mention: Mention) -> int:
    """An empty node stands before a word, or after the last word of a sentence."""
    return mention.head.end if mention.begin >= mention.head.end else mention.head.begin


def _from_corefud(chain: Chain) -> bool:
    return any(mention.attributes for mention in chain)


def _escape(value: str) -> str:
    return re.sub(
        r"[\s\x00-\x1f%()|=,:\[\]<-]",
        lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()),
        value,
    )
