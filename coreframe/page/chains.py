"""The page of `--to html`: the text with its mentions, and the entities beside it."""

from __future__ import annotations

from collections.abc import Sequence

from coreframe.document import Document
from coreframe.model import Chain, Mention
from coreframe.page.markup import Html, Mark, element, marked_text, page, quote

_COLOURS = 12


def chains_page(document: Document) -> bytes:
    return page(document.id, [(document.id, ChainView(document).article())])


def reason(source: str | None, score: float | None) -> Html:
    """Show which sieve or model made a link."""
    scored = "" if score is None else f" {score:.2f}"
    return element("span", f"{source}{scored}", css="source") if source else Html()


class ChainView:
    """Numbers and colours the chains of one document."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.chains = sorted(document.chains, key=lambda chain: len(chain) < 2)
        mentions = (mention for chain in self.chains for mention in chain)
        self.ids = {mention: number for number, mention in enumerate(mentions)}

    def marks(self) -> list[Mark]:
        return [
            Mark(m.begin, m.end, self.ids[m], _colour(number, chain), number, _tooltip(chain, m))
            for number, chain in enumerate(self.chains, start=1)
            for m in chain
        ]

    def article(self, marks: Sequence[Mark] = (), panel: str = "") -> Html:
        """Lay the document out, with other marks than its own and a panel above the entities."""
        linked = sum(len(chain) > 1 for chain in self.chains)
        singletons = element("span", f" · Singletons: {len(self.chains) - linked}", css="single")
        heading = element("h2", f"Chains: {linked}", singletons)
        entities = (self._entity(n, chain) for n, chain in enumerate(self.chains, start=1))
        text = marked_text(self.document.text, marks or self.marks())
        return element("article", text, element("aside", panel, heading, *entities))

    def _entity(self, number: int, chain: Chain) -> Html:
        summary = element(
            "summary",
            element("span", str(number), css="number"),
            quote(chain.name, css="name"),
            element("span", str(len(chain)), css="count"),
        )
        rows = element("ol", *map(self._row, chain))
        css = f"entity {_colour(number, chain)}"
        return element("details", summary, rows, css=css, data_chain=number)

    def _row(self, mention: Mention) -> Html:
        antecedent = mention.antecedent
        link = element("span", "→ ", quote(antecedent.text), css="antecedent") if antecedent else ""
        button = element(
            "button",
            quote(mention.text),
            link,
            reason(mention.source, mention.score),
            data_anaphor=self.ids[mention],
            data_antecedent=self.ids.get(antecedent) if antecedent else None,
        )
        return element("li", button)


def _colour(number: int, chain: Chain) -> str:
    return f"colour{(number - 1) % _COLOURS}" if len(chain) > 1 else "single"


def _tooltip(chain: Chain, mention: Mention) -> str:
    link = mention.link
    return chain.name[:80] + (f" ({link.source}, {link.score:.2f})" if link else "")
