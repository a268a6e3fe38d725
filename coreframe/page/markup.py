"""The parts of every page. Whatever comes from a document goes through `escape` here."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from typing import NamedTuple

_QUOTED_CHARACTERS = 80
_LEVELS = 4


class Html(str):
    """Markup. Any other string is text."""

    __slots__ = ()


def _join(parts: Iterable[str]) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(part) for part in parts))


def start_tag(name: str, css: str = "", **attributes: object) -> Html:
    """Attributes that are None are left out, and `data_x` is written `data-x`."""
    written = (
        f' {attribute.replace("_", "-")}="{escape(str(value))}"'
        for attribute, value in {"class": css or None, **attributes}.items()
        if value is not None
    )
    return Html(f"<{name}{''.join(written)}>")


def element(name: str, *content: str, css: str = "", **attributes: object) -> Html:
    return _join([start_tag(name, css, **attributes), *content, Html(f"</{name}>")])


def quote(text: str, css: str = "") -> Html:
    """Show a mention outside the text, on one line."""
    short = " ".join(text[:_QUOTED_CHARACTERS].split()) + "…" * (len(text) > _QUOTED_CHARACTERS)
    return element("bdi", short or "∅", css=css)


class Mark(NamedTuple):
    """A span of the text to set in a box."""

    begin: int
    end: int
    id: int
    css: str
    chain: int | None = None
    title: str | None = None


def marked_text(text: str, marks: Iterable[Mark]) -> Html:
    """Nest the marks in the text. One that crosses another's end goes on in a second box."""
    ordered = sorted(marks, key=lambda mark: (mark.begin, mark.end > mark.begin, -mark.end))
    heights = _heights(ordered)
    parts: list[str] = []
    opened: list[Mark] = []
    position = 0

    def start(mark: Mark) -> None:
        css = f"mention {mark.css} height{heights[mark.id]}"
        parts.append(
            start_tag("span", css, data_id=mark.id, data_chain=mark.chain, title=mark.title)
        )
        opened.append(mark)

    ends = sorted({mark.end for mark in ordered} | {mark.begin for mark in ordered})
    closing: dict[int, int] = dict.fromkeys(ends, 0)
    waiting = iter(ordered)
    upcoming = next(waiting, None)
    for offset in ends:
        parts.append(text[position:offset])
        position = offset
        crossing = []
        while closing[offset]:
            mark = opened.pop()
            parts.append(Html("</span>"))
            if mark.end == offset:
                closing[offset] -= 1
            else:
                crossing.append(mark)
        for mark in reversed(crossing):
            start(mark)
        while upcoming and upcoming.begin == offset:
            start(upcoming)
            if upcoming.end == offset:
                opened.pop()
                parts.append(Html("</span>"))
            else:
                closing[upcoming.end] += 1
            upcoming = next(waiting, None)
    return element("div", *parts, text[position:], css="text", dir="auto")


def _heights(ordered: Sequence[Mark]) -> dict[int, int]:
    """Count the levels inside each mark, so that its box can stand clear of theirs."""
    heights = {mark.id: 0 for mark in ordered}
    around: list[Mark] = []
    for mark in ordered:
        while around and around[-1].end <= mark.begin:
            around.pop()
        for height, outer in enumerate(reversed(around[-_LEVELS:]), start=1):
            heights[outer.id] = max(heights[outer.id], height)
        around.append(mark)
    return heights


def page(title: str, documents: Sequence[tuple[str, Html]], summary: str = "") -> bytes:
    """Assemble a page from each document's name and article. It can load nothing from outside."""
    style, script = (
        files("coreframe.page").joinpath(name).read_text("utf-8")
        for name in ("page.css", "page.js")
    )
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    head = element(
        "head",
        start_tag("meta", charset="utf-8"),
        start_tag("meta", http_equiv="Content-Security-Policy", content=policy),
        Html('<meta name="viewport" content="width=device-width, initial-scale=1">'),
        element("title", title),
        element("style", Html(style)),
    )
    options = (element("option", name) for name, _ in documents)
    header = element(
        "header",
        element("h1", title),
        element("select", *options, aria_label="Document") if len(documents) > 1 else "",
        element(
            "label",
            start_tag("input", id="singletons", type="checkbox", checked=""),
            " Show singletons",
        ),
    )
    articles = element("main", *(article for _, article in documents))
    body = element("body", summary, header, articles, element("script", Html(script)))
    return f"<!doctype html>\n{element('html', head, body, lang='en')}\n".encode(errors="replace")


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
