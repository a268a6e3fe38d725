"""Streams the articles of a Wikipedia dump."""

from __future__ import annotations

import bz2
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import mwparserfromhell
from lxml import etree

from coreframe import InputError, plain_form

_REDIRECT = re.compile(r"\s*#(?:REDIRECT|BIRZUZENDU)\s*:?\s*\[\[([^\]|#]+)", re.IGNORECASE)
_NICKNAME_FIELDS = ("ezizena", "ezizenak", "goitizena", "goitizenak")
_SEPARATOR = re.compile(r"<br\s*/?>|[,;\n]| edo | eta ")
_REFERENCE = re.compile(r"<ref[^>]*/>|<ref.*?</ref>", re.DOTALL)
_PICTURES = ("fitxategi:", "file:", "irudi:", "image:")


@dataclass
class Article:
    title: str
    redirect: str = ""
    opening: str = ""
    nicknames: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)


def articles(source: Path) -> Iterator[Article]:
    """Yield one article at a time, and keep none of the XML."""
    opener = bz2.open if source.suffix == ".bz2" else open
    try:
        with opener(source, "rb") as file:
            for _, page in etree.iterparse(file, tag="{*}page", resolve_entities=False):
                title = plain_form(page.findtext("{*}title") or "")
                if title and page.findtext("{*}ns") == "0":
                    yield _article(title, plain_form(page.findtext("{*}revision/{*}text") or ""))
                page.clear()
                while page.getprevious() is not None:
                    del page.getparent()[0]
    except (OSError, EOFError, etree.XMLSyntaxError) as error:
        raise InputError(f"{source}: is not a whole dump ({error}); download it again") from None


def _article(title: str, text: str) -> Article:
    if redirect := _REDIRECT.match(text):
        return Article(title, redirect=redirect[1].strip().replace("_", " "))
    lead = mwparserfromhell.parse(_REFERENCE.sub("", text.partition("\n==")[0]))
    article = Article(title)
    for template in lead.filter_templates(recursive=False):
        for parameter in template.params:
            if parameter.name.strip().lower() in _NICKNAME_FIELDS:
                parts = _SEPARATOR.split(str(parameter.value))
                names = (mwparserfromhell.parse(part).strip_code().strip(" *\"'") for part in parts)
                article.nicknames += filter(None, names)
    for link in lead.filter_wikilinks(recursive=False):
        if link.title.lower().startswith(_PICTURES):
            lead.remove(link)
        else:
            article.links.append(str(link.title))
    article.opening = " ".join(lead.strip_code().split())
    return article
