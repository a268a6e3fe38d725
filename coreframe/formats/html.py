"""One self-contained page to look at. It cannot be read back."""

from coreframe.document import Document
from coreframe.formats.base import ReadOptions, Rendered
from coreframe.page.chains import chains_page


def render(document: Document, options: ReadOptions, ordinal: int) -> Rendered:
    return Rendered(chains_page(document))
