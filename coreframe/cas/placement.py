"""Where INCEpTION accepts an annotation."""

from bisect import bisect_right

from coreframe.document import Document, is_blank


class Placement:
    def __init__(self, document: Document) -> None:
        self._text = document.text
        spans = [document.trim(s.begin, s.end) for s in document.sentences if not s.implicit]
        self._begins = [begin for begin, end in spans if begin < end]
        self._ends = [end for begin, end in spans if begin < end]

    def in_sentences(self, begin: int, end: int) -> bool:
        """Both ends lie in a sentence, or there is none and INCEpTION will make them."""
        return not self._begins or (self._covers(begin) and self._covers(end))

    def accepts(self, begin: int, end: int) -> bool:
        """The span is not empty, has no blank edge and lies in sentences."""
        text = self._text
        return (
            0 <= begin < end <= len(text)
            and not is_blank(text[begin])
            and not is_blank(text[end - 1])
            and self.in_sentences(begin, end)
        )

    def _covers(self, offset: int) -> bool:
        index = bisect_right(self._begins, offset)
        return index > 0 and offset <= self._ends[index - 1]


def tell(document: Document, message: str) -> None:
    """Add a message once, however often the CAS is brought up to date."""
    if message not in document.messages:
        document.messages.append(message)
