"""JSON Lines: a document on each line, with offsets in code points."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import IO, Any

from coreframe.document import Document
from coreframe.errors import InputError
from coreframe.existing import GIVEN
from coreframe.formats.base import ReadOptions, Rendered, Source
from coreframe.formats.losses import input_losses
from coreframe.formats.text import decode, split_lines
from coreframe.model import Chain, Link, Mention

_KEY = "jsonl"
"""Under this key, the metadata holds the keys of the input's object that are not ours."""
_SHAPE = '{"id", "text", "chains": [{"mentions": [{"begin", "end"}]}]}'
# Line-based tools break at these, which JSON itself leaves bare.
_LINE_BREAKS = {ord(character): f"\\u{ord(character):04x}" for character in "\x85\u2028\u2029"}


def split(whole: Source, file: IO[bytes], options: ReadOptions) -> Iterator[Source]:
    for source, lines in split_lines(whole, file, options, lambda line: True):
        if "".join(lines).strip():
            id = f"{whole.id}-{source.first_line}"
            # Parsing reports a bad line, for that document alone.
            with suppress(InputError):
                id = str(_record(source, options).get("id", id))
            yield replace(source, id=id)


def _record(source: Source, options: ReadOptions) -> dict[str, Any]:
    try:
        record = json.loads(decode(source, options))
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", error)
        raise InputError(
            f"line {source.first_line}: not JSON ({cause}); write one object on each line"
        ) from error
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise InputError(f"line {source.first_line}: there is no text; write {_SHAPE}")
    return record


def parse(source: Source, options: ReadOptions) -> Document:
    record = _record(source, options)
    document = Document(record.pop("text"), str(record.pop("id", source.id)))
    try:
        chains = [_chain(document, chain) for chain in record.pop("chains", None) or []]
    except (KeyError, TypeError, ValueError, OverflowError, AttributeError) as error:
        raise InputError(
            f"line {source.first_line}: the chains are not in the form {_SHAPE}; mend them"
        ) from error
    except InputError as error:
        raise InputError(f"line {source.first_line}: {error}") from error
    document.chains = [chain for chain in chains if chain.mentions]
    if record:
        document.metadata[_KEY] = json.dumps(record)
    return document


def _chain(document: Document, record: dict[str, Any]) -> Chain:
    mentions = [_mention(document, fields) for fields in record["mentions"]]
    for mention, fields in zip(mentions, record["mentions"], strict=True):
        if fields.get("antecedent") is not None:
            position = _whole(fields["antecedent"])
            if position not in range(len(mentions)):
                raise InputError(
                    f"the antecedent {position!r} is no position in its chain; mend it"
                )
            score = 1.0 if fields.get("score") is None else float(fields["score"])
            mention.link = Link(
                mention, mentions[position], str(fields.get("source") or GIVEN), score
            )
    return Chain(mentions, name=str(record.get("name") or ""))


def _mention(document: Document, fields: dict[str, Any]) -> Mention:
    begin, end = _whole(fields["begin"]), _whole(fields["end"])
    inside = 0 <= begin <= end <= len(document.text)
    if not inside or fields.get("text", document.text[begin:end]) != document.text[begin:end]:
        raise InputError(
            f"the mention from {begin!r} to {end!r} does not match the text; "
            "count offsets in code points, from 0"
        )
    mention = document.given_mention(begin, end)
    mention.label, mention.arc_label = (
        None if fields.get(key) is None else str(fields[key]) for key in ("label", "arc_label")
    )
    return mention


def _whole(number: Any) -> int:
    """Data frames write 3 as 3.0 in a column that also has nulls."""
    if int(number) != number:
        raise ValueError(number)
    return int(number)


def render(document: Document, options: ReadOptions, ordinal: int) -> Rendered:
    record = {
        "id": document.id,
        "text": document.text,
        "chains": [_chain_record(chain) for chain in document.chains],
        **json.loads(document.metadata.get(_KEY, "{}")),
    }
    line = json.dumps(record, ensure_ascii=False).translate(_LINE_BREAKS) + "\n"
    losses = tuple(input_losses(document, (), _KEY))
    return Rendered(line.encode(errors="backslashreplace"), losses=losses)


def _chain_record(chain: Chain) -> dict[str, Any]:
    positions: dict[Mention | None, int] = {mention: n for n, mention in enumerate(chain)}
    mentions = []
    for mention in chain:
        labels = {"label": mention.label, "arc_label": mention.arc_label}
        mentions.append(
            {
                "begin": mention.begin,
                "end": mention.end,
                "text": mention.text,
                "antecedent": positions.get(mention.antecedent),
                "source": mention.source,
                "score": None if mention.score is None else round(mention.score, 4),
            }
            | {key: value for key, value in labels.items() if value is not None}
        )
    return {"name": chain.name, "mentions": mentions}
