from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from coreframe.page.markup import Mark, marked_text

TEXT = 'a<b & c>d "e"'
spans = st.lists(
    st.lists(st.integers(0, len(TEXT)), min_size=2, max_size=2).map(sorted), max_size=6
)


@given(spans)
def test_the_boxes_of_any_spans_hold_exactly_their_text(spans):
    marks = [Mark(begin, end, number, "") for number, (begin, end) in enumerate(spans)]
    root = etree.fromstring(marked_text(TEXT, marks))
    assert "".join(root.itertext()) == TEXT
    for mark in marks:
        boxes = root.findall(f".//span[@data-id='{mark.id}']")
        assert boxes
        assert "".join(t for box in boxes for t in box.itertext()) == TEXT[mark.begin : mark.end]
        crosses = any(other.begin < mark.begin < other.end < mark.end for other in marks)
        assert crosses or len(boxes) == 1
