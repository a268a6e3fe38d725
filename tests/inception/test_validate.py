import pytest
from cas_support import descriptor, parse, xmi

from coreframe.inception import validate

TEXT = "Ana saw\u00a0Ivo . More"
SOUND = ["seg:Sentence 2 0-13", "seg:Token 3 0-3 pos=5", "seg:Token 4 4-7", "pos:POS 5 0-3"]
CHAIN = "coref:CoreferenceChain 6 sofa=1 first=7"
TYPES = descriptor("my:Span other=my:Span")


@pytest.mark.parametrize(
    ("extra", "expected"),
    [
        ([], []),
        (["my:Span 6 13-13", "my:Span 7 0-13", "meta:DocumentMetaData 8 0-18"], []),
        (["my:Span 6 0-3 other=7", "!my:Span 7 0-3"], ["unindexed"]),
        (["coref:CoreferenceLink 6 0-3"], ["stray-link"]),
        (["seg:Token 6 8-8"], ["segments"]),
        (["seg:Token 6 5-7"], ["segments"]),
        (["seg:Sentence 6 12-18"], ["segments"]),
        (["my:Span 6 3-2"], ["offsets"]),
        (["my:Span 6 12-18"], ["outside-sentences"]),
        (["my:Span 6 7-11"], ["white-space"]),
        (["seg:Lemma 6 0-3"], ["unattached"]),
        (["dep:Dependency 6 4-7 Governor=3 Dependent=3"], ["relation"]),
        (["dep:Dependency 6 0-3 Dependent=3"], ["relation"]),
        (["dep:Dependency 6 0-3 Governor=4 Dependent=3"], ["relation"]),
        (
            ["meta:DocumentMetaData 6 0-18", "tcas:DocumentAnnotation 7 0-18"],
            ["document-annotation"],
        ),
        (["coref:CoreferenceChain 6 sofa=1"], ["chain"]),
        ([CHAIN, "coref:CoreferenceLink 7 0-3 next=7"], ["chain"]),
        ([CHAIN, CHAIN.replace("6", "8"), "coref:CoreferenceLink 7 0-3"], ["chain"]),
        (
            [CHAIN, "coref:CoreferenceLink 7 4-7 next=8", "coref:CoreferenceLink 8 0-3"],
            ["chain-order?"],
        ),
        ([CHAIN, "coref:CoreferenceLink 7 14-18"], ["outside-sentences?"]),
        (["api:CASMetadata 6 0-0"], ["server-record?"]),
    ],
)
def test_each_check(extra, expected):
    problems = validate(parse(xmi(TEXT, *SOUND, *extra), types=TYPES))
    assert [problem.check + "?" * (not problem.fatal) for problem in problems] == expected


def test_the_command_reports_every_file(cli, tmp_path):
    (tmp_path / "bad.xmi").write_bytes(xmi(TEXT, *SOUND, "seg:Token 6 5-7"))
    (tmp_path / "broken.xmi").write_bytes(b"<")
    (tmp_path / "good.xmi").write_bytes(xmi(TEXT, *SOUND))
    status, out, err = cli("validate", ".")
    assert (status, err) == (1, "1 of 3 documents pass\n")
    assert "bad.xmi: Token 5-7 'aw' overlaps the one before it [segments]" in out
    assert "broken.xmi: not well-formed XML" in out
    assert cli("validate", "good.xmi")[:2] == (0, "good.xmi: ok\n")
