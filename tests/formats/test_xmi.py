"""XMI and JSON CAS."""

import json

import cassis
import pytest
from cas_support import (
    AWKWARD,
    AWKWARD_TYPES,
    descriptor,
    elements,
    facts,
    in_cassis,
    parse,
    render,
    reread,
    xmi,
)
from hypothesis import given
from hypothesis import strategies as st
from marked import conllu, documents, marked, spans_of, words_of

import coreframe
from coreframe import InputError
from coreframe.inception import validate

BOTH = pytest.mark.parametrize("format", ["xmi", "jsoncas"])


@BOTH
@given(document=documents())
def test_text_tokens_and_chains_survive(document, format):
    again = reread(document, format)
    assert again.text == document.text
    assert [(t.begin, t.end) for t in again.tokens] == [(t.begin, t.end) for t in document.tokens]
    assert spans_of(again) == spans_of(document)
    assert validate(again) == []
    assert render(again, format).content == render(document, format).content


@given(document=documents())
def test_cassis_reads_the_same_offsets_in_both_formats(document):
    from_json = cassis.load_cas_from_json(render(document, "jsoncas").content.decode())
    for cas in (in_cassis(render(document)), from_json):
        assert [t.get_covered_text() for t in cas.select("Token")] == [
            t.text for t in document.tokens
        ]
    assert spans_of(parse(from_json.to_json(), "jsoncas")) == spans_of(document)


@BOTH
def test_everything_that_we_did_not_add_comes_out_equal(toy, format):
    document = coreframe.load("toy")(parse(AWKWARD, types=AWKWARD_TYPES))
    assert words_of(document) == [["Ana", "Ana"]]
    assert facts(AWKWARD) <= facts(render(reread(document, format)).content)


def test_allowed_values_stay_in_the_descriptor_and_json_says_that_it_loses_them():
    document = parse(AWKWARD, types=AWKWARD_TYPES)
    assert [v.text for v in elements(render(document).typesystem, "string")] == ["red", "green"]
    assert render(document, "jsoncas").losses == (
        "the lists of allowed values of webanno.custom.Colour",
    )


@BOTH
def test_real_exports_come_out_equal(shared, format):
    paths = [p for p in shared.glob("inception/samples/*/*.xmi") if "tsv3" not in str(p)]
    assert len(paths) == 5
    for path in paths:
        again = reread(next(coreframe.read(path)), format)
        assert facts(render(again).content) == facts(path.read_bytes()), path


def test_a_real_json_cas_comes_out_equal(shared):
    path = shared / "inception/samples/jsoncas-named-entities/doc.json"
    before, after = (
        {entry["%ID"]: entry for entry in json.loads(content)["%FEATURE_STRUCTURES"]}
        for content in (path.read_bytes(), render(next(coreframe.read(path)), "jsoncas").content)
    )
    assert after == before


def test_a_string_array_may_be_an_attribute():
    document = parse(xmi("a", "my:Odd 2 0-1 words=x,y"), types=AWKWARD_TYPES)
    assert document.select("Odd")[0].words.elements == ["x", "y"]


def test_a_bare_export_needs_no_type_system_for_dkpro_subtypes():
    content = xmi("Ana", "seg:Token 2 0-3 pos=3", "pos:POS_PROPN 3 0-3 coarseValue=PROPN")
    rendered = render(parse(content))
    assert in_cassis(rendered).select("POS_PROPN")[0].coarseValue == "PROPN"


def test_forbidden_characters_become_spaces_in_xmi_and_survive_json():
    document = marked("a\f\0\ud800\uffff [1 Ana]")
    assert render(document).losses == ("characters that XML forbids (each became a space)",)
    assert (reread(document).text, words_of(reread(document))) == ("a     Ana", [["Ana"]])
    assert reread(document, "jsoncas").text == document.text


def test_xml_1_1_with_control_characters():
    content = xmi("a~b", "seg:Token 2 2-3").replace(b"~", b"&#12;").replace(b"1.0", b"1.1", 1)
    document = parse(content)
    assert (document.text, document.tokens[0].text) == ("a\fb", "b")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@BOTH
def test_files_saved_again_by_an_editor(format, encoding):
    text = render(marked("č [1 Ana]"), format).content.decode()
    saved = ("\n" + text).replace("\n", "\r\n").encode(encoding)
    assert words_of(parse(saved, format)) == [["Ana"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (xmi("a", "my:Span 2 0-1"), "no type system declares webanno.custom.Span"),
        (xmi("a", "seg:Token 2 0-1 colour=red"), "the feature colour of .*Token"),
        (xmi("a", "seg:Token 2 0-1", "seg:Token 2 0-1"), "the id 2 is used twice"),
        (xmi("a", "seg:Token 2 0-1 pos=9"), "Token 2 refers to the id 9"),
        (xmi("a", "seg:Token 2 0-1 pos=2"), "needs a POS, but refers to Token 2"),
        (xmi("a", "seg:Token 2 x-1"), "a Token has a malformed value"),
        (xmi("a")[:-5], "not well-formed XML.*line"),
        (xmi("c\u030c", "tcas:DocumentAnnotation 2 0-1"), "accents were decomposed"),
        (b"", "not well-formed XML"),
        (b"<html/>", "not UIMA XMI"),
        (xmi("a").replace(b"?>", b'?><!DOCTYPE a [<!ENTITY b "c">]>'), "DOCTYPE"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_xmi(content, message):
    with pytest.raises(InputError, match=message):
        parse(content)


@pytest.mark.parametrize(
    ("types", "message"),
    [
        (b"<!DOCTYPE a>" + descriptor(), "DOCTYPE"),
        (b"<a", "not well-formed"),
        (b"<a/>", "not a UIMA descriptor"),
        (descriptor("my:A<my:B"), "webanno.custom.A needs webanno.custom.B"),
        (descriptor("my:A<my:B", "my:B<my:A"), "inheritance is unsound"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_type_systems(types, message):
    with pytest.raises(InputError, match=message):
        parse(xmi("a"), types=types)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "not valid JSON"),
        ('{"_views": {}}', "export as 'UIMA CAS JSON 0.4.0'"),
        ('{"%FEATURE_STRUCTURES": [{}]}', "lacks '%TYPE'"),
        ('{"%FEATURE_STRUCTURES": [{"%ID": 1, "%TYPE": "a.B"}]}', "declares a.B"),
        ('{"%FEATURE_STRUCTURES": 3}', "malformed JSON CAS"),
    ],
)
def test_bad_json(content, message):
    with pytest.raises(InputError, match=message):
        parse(content, "jsoncas")


@BOTH
@given(data=st.data())
def test_a_damaged_file_is_refused_or_can_be_written(format, data):
    rendered = render(parse(AWKWARD, types=AWKWARD_TYPES), format)
    content = bytearray(rendered.content)
    digits = [n for n, byte in enumerate(content) if chr(byte).isdigit()]
    for position in data.draw(st.lists(st.sampled_from(digits), min_size=1, max_size=2)):
        content[position] = data.draw(st.sampled_from(b"01239-"))
    try:
        document = parse(bytes(content), format, rendered.typesystem)
        render(document)
    except InputError:
        return
    validate(document)
    assert len(reread(document, "xmi").text) == len(reread(document, "jsoncas").text)


@BOTH
def test_conllu_with_words_that_inception_would_refuse_comes_back_whole(format):
    rows = conllu("\u200bx x NOUN N Case=Nom 0 root 0:root A=b / y _ _ _ _ 1 dep", "\u200b")
    document = parse("# newdoc id = d\n# note\n" + rows, "conllu")
    expected = render(document, "conllu").content
    assert validate(document) == []
    assert render(reread(document, format), "conllu").content == expected


def test_corefud_comes_back_whole(shared):
    paths = sorted((shared / "data/corefud").rglob("*.conllu*"))
    assert paths
    for path in paths:
        for document in list(coreframe.read(path))[:2]:
            expected = render(document, "conllu").content
            again = reread(document)
            assert [problem for problem in validate(again) if problem.fatal] == []
            assert render(again, "conllu").content == expected, path


def test_the_annotators_name_is_not_taken_for_the_documents():
    content = xmi("a", "meta:DocumentMetaData 2 0-1 documentId=input documentTitle=news.txt")
    assert parse(content).id == "news"
