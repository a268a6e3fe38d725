"""What a run does to a CAS."""

import re

import cassis
import pytest
from cas_support import descriptor, elements, facts, in_cassis, parse, render, reread, xmi
from marked import marked, words_of

import coreframe
from coreframe import InputError, UsageError
from coreframe.cas import declare_types, merge_descriptors
from coreframe.inception import validate

TEXT = "Ana saw Ivo . Ana met Ivo . Ana left ."
BACKWARDS = [
    "coref:CoreferenceChain 2 sofa=1 first=4",
    "coref:CoreferenceLink 3 0-3 referenceType=nam",
    "coref:CoreferenceLink 4 14-17 next=3 referenceRelation=cataphoric",
]


@pytest.fixture
def resolve(toy):
    return coreframe.load("toy")


def test_a_kept_chain_stays_exactly_as_it_was(resolve):
    content = xmi(TEXT, *BACKWARDS)
    document = reread(resolve(parse(content)))
    assert facts(content) <= facts(render(document).content)
    assert [[m.begin for m in chain] for chain in document.chains] == [[14, 0], [8, 22]]
    assert document.input_layers == {"tokens", "sentences"}


def test_extend_keeps_the_order_and_labels_of_a_chain(resolve):
    content = xmi(TEXT, *BACKWARDS[:2], "coref:CoreferenceLink 4 14-17 next=3")
    chain = reread(resolve(parse(content), existing="extend")).chains[0]
    assert [(m.begin, m.label, m.source) for m in chain][::2] == [
        (0, "nam", None),
        (28, None, "same_word"),
    ]
    assert chain.origin.xmiID == 2


def test_links_keep_their_reasons_and_chains_do_not_need_them(resolve):
    rendered = render(resolve(TEXT))
    second = parse(rendered.content).chains[0].mentions[1]
    assert (second.antecedent.begin, second.source, second.score) == (0, "same_word", 0.8)
    own = [node for n in ("Decision", "ChainDetails") for node in elements(rendered.content, n)]
    assert len(own) == 5
    cas = in_cassis(rendered)
    for structure in cas.select_all_fs():
        if structure.type.name.startswith("coreframe."):
            cas.remove(structure)
    assert "coreframe" not in cas.to_xmi()
    assert words_of(parse(cas.to_xmi())) == [["Ana"] * 3, ["Ivo"] * 2]


def test_replace_removes_what_pointed_at_the_old_entities(resolve):
    types = descriptor(
        "my:Note about=coref:CoreferenceChain",
        "my:Role<TOP role target=tcas:Annotation",
        "my:Event roles=FSArray list=FSList",
    )
    content = xmi(
        TEXT,
        *BACKWARDS,
        "my:Note 5 0-3 about=2",
        "my:Event 6 4-7 roles=7,8 list=3,4,6",
        "!my:Role 7 role=agent target=3",
        "!my:Role 8 role=self target=6",
    )
    assert parse(content, types=types).chains[0].pinned
    document = resolve(parse(content, types=types), existing="replace")
    written = render(document).content
    assert "removed what pointed at the old entities: 1 Note, 1 Role" in document.messages
    event = elements(written, "Event")[0]
    assert (event.get("roles"), event.get("list"), elements(written, "Note")) == ("8", "6", [])
    assert len(elements(written, "CoreferenceLink")) == 5
    assert validate(document) == []


def test_relinking_reuses_the_links_and_leaves_no_empty_chain(resolve):
    singles = [
        f"coref:Coreference{kind}"
        for n, span in ((2, "0-3"), (4, "14-17"))
        for kind in (f"Chain {n} sofa=1 first={n + 1}", f"Link {n + 1} {span}")
    ]
    document = reread(resolve(parse(xmi(TEXT, *singles)), existing="mentions"))
    assert [[m.origin.xmiID for m in chain] for chain in document.chains] == [[3, 5]]
    assert validate(document) == []


def test_a_cycle_and_a_stray_link_are_read_and_left_alone():
    content = xmi(
        TEXT,
        "coref:CoreferenceChain 2 sofa=1 first=3",
        "coref:CoreferenceLink 3 0-3 next=3",
        "coref:CoreferenceLink 4 8-11",
    )
    document = parse(content)
    assert words_of(document) == [["Ana"], ["Ivo"]]
    assert facts(render(document).content) == facts(content)


def tokens(text, extra=lambda number: ""):
    words = enumerate(re.finditer(r"\S+", text), 100)
    return [f"seg:Token {n} {word.start()}-{word.end()} {extra(n)}" for n, word in words]


@pytest.mark.parametrize("layers", ["coreference", "all"])
@pytest.mark.parametrize(
    "structures",
    [
        ["seg:Sentence 2 0-13", "seg:Sentence 3 14-24"],
        ["seg:Sentence 2 0-13", "seg:Sentence 3 14-21", *tokens(TEXT)],
        ["seg:Sentence 2 0-13", "seg:Sentence 3 13-38", "seg:Token 4 0-3", "seg:Token 5 13-17"],
        tokens(TEXT),
        [*tokens(TEXT), "seg:Token 2 0-0", "seg:Token 3 1-6"],
        ["pos:POS 2 0-3 coarseValue=PROPN", *tokens(TEXT, lambda n: "pos=2" * (n == 100))],
    ],
    ids=["cut in a word", "cut short", "leading space", "no sentences", "overlap", "half tagged"],
)
def test_what_we_add_to_an_unusual_input_brings_no_new_problem(resolve, structures, layers):
    content = xmi(TEXT, *structures)
    document = reread(resolve(parse(content), layers=layers))
    assert words_of(document)[0][:2] == ["Ana", "Ana"]
    assert set(validate(document)) <= set(validate(parse(content)))


@pytest.mark.parametrize("format", ["xmi", "jsoncas", "tsv"])
@pytest.mark.parametrize("layer", ["Entity", "Mention:entity", "Mention+Antecedent"])
def test_each_kind_of_layer_is_a_target_and_a_source(resolve, layer, format):
    document = reread(marked("[1 Ana] saw Ivo . [1 Ana] met Ivo . Ana left ."), "xmi", layer=layer)
    assert words_of(document) == [["Ana", "Ana"]]
    again = reread(resolve(document, existing="extend"), format, layer=layer)
    assert words_of(again) == [["Ana"] * 3, ["Ivo"] * 2]
    assert again.select("CoreferenceLink") == validate(again) == []
    replaced = reread(resolve(again, existing="replace"), format, layer=layer)
    assert words_of(replaced) == [["Ana"] * 3, ["Ivo"] * 2]


def test_entity_ids_are_kept_and_new_ones_do_not_collide(resolve):
    content = xmi(TEXT, "my:Mention 2 0-3 entity=Q7", "my:Mention 3 32-36 entity=e1")
    document = resolve(parse(content, layer="Mention:entity"), existing="extend")
    written = elements(render(document).content, "Mention")
    assert [node.get("entity") for node in written] == ["Q7", "e2", "Q7", "e2", "Q7", "e1"]


def test_wrong_layers():
    types = descriptor("my:Span count=Integer")
    with pytest.raises(InputError, match="--layer Span:FEATURE"):
        parse(xmi("a"), types=types, layer="Span")
    with pytest.raises(InputError, match="cannot hold coreference"):
        parse(xmi("a"), types=types, layer="Span:count")
    with pytest.raises(UsageError, match="is not a layer"):
        parse(xmi("a"), layer="my layer")
    assert "has no webanno.custom.Spam" in parse(xmi("a"), types=types, layer="Spam:x").messages[0]


def test_a_callers_cas_is_changed_in_place_and_a_second_run_adds_nothing(resolve):
    cas = cassis.Cas(sofa_string="😀 " + TEXT, document_language="toy")
    resolve(cas)
    first = cas.to_xmi()
    assert [link.get_covered_text() for link in cas.select("CoreferenceLink")][:2] == ["Ana", "Ivo"]
    assert resolve(cas).to_cas() is cas
    assert (cas.to_xmi(), validate(cas)) == (first, [])


def test_a_cas_that_we_hand_out_is_the_callers_to_change(resolve):
    for _ in range(2):
        document = resolve("😀 " + TEXT)
        cas = document.to_cas()
        cas.add(cas.typesystem.create_type("a.Mark")(begin=2, end=5))
        assert elements(cas.to_xmi().encode(), "Mark")[0].get("begin") == "3"
        assert reread(document).select("a.Mark")[0].get_covered_text() == "Ana"


def test_analysis_that_was_run_apart_is_still_written(resolve):
    document = parse(xmi(TEXT))
    resolve.analyse([document])
    assert len(reread(resolve(document)).tokens) == 11


def test_a_packs_own_types(tmp_path):
    (tmp_path / "types.xml").write_bytes(descriptor("my:Quote type tags=StringArray"))
    document, other = marked("a b"), marked("a b")
    declare_types(document, [tmp_path / "types.xml"])
    document.annotate("Quote", 2, 3, type="direct", tags=["x"])
    quote = reread(document).select("webanno.custom.Quote")[0]
    assert (quote.begin, quote.type_, quote.tags.elements) == (2, "direct", ["x"])
    with pytest.raises(UsageError, match="Quote"):
        other.select("Quote")
    with pytest.raises(UsageError, match="unknown feature of Quote 'kind'"):
        document.annotate("Quote", 0, 1, kind="x")


def test_descriptors_merge_or_name_their_conflict():
    old = descriptor("my:A x", "my:B")
    assert merge_descriptors(old, descriptor("my:A x")) is old
    merged = cassis.load_typesystem(merge_descriptors(old, descriptor("my:A y", "my:C")).decode())
    assert [feature.name for feature in merged.get_type("A").features] == ["x", "y"]
    assert merged.contains_type("B") and merged.contains_type("C")
    for other in ("my:A x=Integer", "my:A<TOP"):
        with pytest.raises(InputError, match=r"conflict: webanno\.custom\.A"):
            merge_descriptors(old, descriptor(other))


def test_our_types_agree_with_real_exports(shared):
    ours = render(marked("a")).typesystem
    for name in ("farina-typesystem", "inception-relation", "recommender-obama"):
        real = (shared / "inception/samples" / name / "TypeSystem.xml").read_bytes()
        assert b"coreframe.type.Decision" in merge_descriptors(real, ours)
