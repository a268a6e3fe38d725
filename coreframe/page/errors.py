"""The page of `evaluate --html`: the response, with its wrong and missed links."""

from __future__ import annotations

from collections.abc import Sequence

from coreframe.evaluation.comparison import Comparison
from coreframe.evaluation.links import UNKNOWN, LinkError, document_errors
from coreframe.evaluation.report import Table, error_tables, score_table
from coreframe.evaluation.scoring import Evaluation
from coreframe.model import Mention
from coreframe.page.chains import ChainView, reason
from coreframe.page.markup import Html, Mark, element, page, quote


def errors_page(evaluation: Evaluation) -> bytes:
    documents = [(c, document_errors(c)) for c in evaluation.comparisons]
    every_error = [error for _, errors in documents for error in errors]
    tables = [score_table(evaluation), *error_tables(evaluation, every_error)]
    articles = [
        (f"{comparison.key.document.id} ({len(errors)} errors)", _article(comparison, errors))
        for comparison, errors in documents
    ]
    summary = element("section", *map(_table, tables), css="summary")
    return page("Missed and wrong links", articles, summary)


def _table(table: Table) -> Html:
    header = element("tr", *(element("th", cell) for cell in table.header))
    rows = (element("tr", *(element("td", cell) for cell in row)) for row in table.rows)
    return element("table", element("caption", table.title), header, *rows)


def _article(comparison: Comparison, errors: Sequence[LinkError]) -> Html:
    view = ChainView(comparison.response.document)
    marks = {mark.id: mark for mark in view.marks()}
    ids = view.ids | {twin: view.ids[mention] for mention, twin in comparison.twins.items()}
    at_span = {(mark.begin, mark.end): mark.id for mark in marks.values()}
    unused = sum(map(len, view.chains))

    def mark_of(mention: Mention, css: str) -> int:
        """Flag a mention of either side. One that the response lacks gets a box of its own."""
        if mention not in ids:
            span = comparison.response.scale.offsets(comparison.key.span(mention))
            number = ids[mention] = at_span.setdefault(span, unused + len(marks))
            marks.setdefault(
                number, Mark(*span, number, "absent", title="in no chain of the response")
            )
        mark = marks[ids[mention]]
        if css not in mark.css.split():
            marks[mark.id] = mark._replace(css=f"{mark.css} {css}")
        return mark.id

    rows: dict[str, list[Html]] = {"wrong": [], "missed": []}
    for error in errors:
        button = element(
            "button",
            quote(error.anaphor.text),
            element("span", "→ ", quote(error.antecedent.text), css="antecedent"),
            reason(None if error.source == UNKNOWN else error.source, error.score),
            element("span", f"{error.kind}: {error.cause}", css="cause"),
            data_anaphor=mark_of(error.anaphor, error.error),
            data_antecedent=mark_of(error.antecedent, "involved"),
        )
        rows[error.error].append(element("li", button))
    lists = (
        element(
            "details",
            element("summary", f"{name.capitalize()} links: {len(items)}", css=name),
            element("ol", *items),
            css=f"errors {name}-links",
            open="",
        )
        for name, items in rows.items()
    )
    return view.article(list(marks.values()), element("div", *lists))
