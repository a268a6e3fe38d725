import pytest
from cas_support import AWKWARD, AWKWARD_TYPES, parse, render, reread
from hypothesis import given, settings
from hypothesis import strategies as st
from marked import documents, marked, spans_of, words_of

import coreframe
from coreframe import Chain, InputError
from coreframe.inception import validate

DKPRO = "de.tudarmstadt.ukp.dkpro.core.api."
LAYERS = f"""#FORMAT=WebAnno TSV 3.3
#T_SP={DKPRO}lexmorph.type.pos.POS|PosValue
#T_SP=webanno.custom.Event|ROLE_webanno.custom.Event:args_webanno.custom.EventArgsLink|webanno.custom.Thing|class
#T_SP=webanno.custom.Thing|
#T_SP=webanno.custom.Unused|value
#T_CH={DKPRO}coref.type.CoreferenceLink|referenceType|referenceRelation
#T_RL={DKPRO}syntax.type.dependency.Dependency|DependencyType|BT_{DKPRO}lexmorph.type.pos.POS
#T_RL=webanno.custom.Near|type|BT_webanno.custom.Thing


#Sentence.id=s1
#Text=Ana saw\\t😀 Ivo
#Text=Ivo
"""
LAYERS += "".join(
    row.replace(" ", "\t") + "\t\n"
    for row in [
        r"1-1 0-3 Ana N _ _ _ * _ a\|b[1] x\->y->1-1 nsubj 1-2 _ _",
        r"1-2 4-7 saw V who;what 1-1;1-3[1] \_ _ _ _ _ root 1-2 _ _",
        r"1-3 8-10 😀 _ _ _ _ *[1]|*[2] _ _ _ _ _ \* 1-1[0_1]",
        r"1-4 11-14 Ivo _ _ _ _ *[1] _ _ _ _ _ _ _",
        r"1-4.1 12-12  _ _ _ _ _ _ *[1] *->1-2 _ _ _ _",
        r"1-5 15-18 Ivo _ _ _ _ _ _ _ _ _ _ _ _",
    ]
)


def test_every_kind_of_layer_is_read():
    document = parse(LAYERS, "tsv")
    assert document.text == "Ana saw\t😀 Ivo\nIvo"
    (chain,) = document.chains
    assert [(m.begin, m.end, m.label, m.arc_label) for m in chain] == [
        (0, 3, "a|b", "x->y"),
        (11, 11, None, None),
    ]
    assert (document.tokens[0].head.text, document.tokens[0].xpos) == ("saw", "N")
    (event,), (near,) = document.select("Event"), document.select("Near")
    roles = [(link.role, link.target.get_covered_text()) for link in event.args.elements]
    assert (roles, event.class_) == ([("who", "Ana"), ("what", "😀 Ivo")], "_")
    assert (near.type_, near.Governor.end, near.Dependent.end) == ("*", 3, 13)
    assert validate(document) == []


def test_an_annotators_other_layers_survive_tsv_and_xmi():
    rendered = render(parse(LAYERS, "tsv"), "tsv")
    assert (rendered.content.decode(), rendered.losses) == (LAYERS, ())
    again = reread(reread(parse(LAYERS, "tsv")), "tsv")
    assert again.select("Event")[0].args.elements[1].target.get_covered_text() == "😀 Ivo"
    assert again.select("Near")[0].Governor.get_covered_text() == "Ana"


def test_what_tsv_cannot_hold_is_named(toy):
    document = coreframe.load("toy")(parse(AWKWARD, types=AWKWARD_TYPES))
    rendered = render(document, "tsv")
    for loss in ("Odd:other", "the other views", "source and score", "white space between"):
        assert loss in "; ".join(rendered.losses)
    assert words_of(parse(rendered.content, "tsv")) == [["Ana", "Ana"]]


@given(
    document=documents(), label=st.text("a_*|[]\\->;\t\n\r", min_size=1, max_size=4), data=st.data()
)
def test_words_chains_and_labels_survive(document, label, data):
    token = data.draw(st.sampled_from(document.tokens))
    part = sorted(data.draw(st.integers(token.begin, token.end)) for _ in range(2))
    document.chains.append(Chain([mention := document.given_mention(*part)]))
    mention.label = mention.arc_label = label
    again = reread(document, "tsv")
    assert [(t.begin, t.text) for t in again.tokens] == [(t.begin, t.text) for t in document.tokens]
    assert spans_of(again) == spans_of(document)
    assert (label, label) in [(m.label, m.arc_label) for chain in again.chains for m in chain]


def test_an_empty_value_is_still_an_annotation():
    content = LAYERS.replace("\tN\t", "\t\t")
    assert render(parse(content, "tsv"), "tsv").content.decode() == content


def test_a_mention_may_cross_sentences():
    assert words_of(reread(marked("[1 One. Two] [1 it]"), "tsv")) == [["One. Two", "it"]]


@pytest.mark.parametrize(
    "saved",
    [
        LAYERS.replace("\n", "\r\n").encode("utf-16"),
        LAYERS.replace("\t\n", "\n").rstrip().encode("utf-8-sig"),
        ("\n" + LAYERS.replace("\n", "\t\t\n")).encode(),
    ],
    ids=["windows", "trimmed", "padded"],
)
def test_files_as_people_save_them(saved):
    assert render(parse(saved, "tsv"), "tsv").content.decode() == LAYERS


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("TSV 3.3", "TSV 2", "not WebAnno TSV 3"),
        ("4-7\tsaw", "4-8\tsee", "line 15: the token is 'see', but its offsets cover"),
        ("\tN\t", "\t", "line 14: the header calls for 12 columns, not 11"),
        ("\tN\t", "\tN\tN\t", "line 14: the header calls for 12 columns, not 13"),
        ("0-3\tAna", "999999999-999999999\tAna", "over the limit"),
        ("*->1-2", "*", "line 18: expected label->chain-position"),
        ("1-1[0_1]", "1-1[7_1]", "line 16: there is no Thing at 1-1"),
        ("who;what", "who", "line 15: the roles and the targets do not pair up"),
        ("custom.Unused|value", "custom.Unused|begin", "reserved name"),
        ("webanno.custom.Unused", "uima.cas.String", "does not fit the type"),
        ("webanno.custom.Unused", "webanno.custom.Thing", "declared once"),
        ("webanno.custom.Unused", DKPRO + "segmentation.type.Token", "is not a layer"),
        ("#Text=Ana saw\\t😀 Ivo\n#Text=Ivo\n", "", "no #Text= line"),
    ],
)
def test_bad_files(old, new, message):
    assert old in LAYERS
    with pytest.raises(InputError, match=message):
        parse(LAYERS.replace(old, new), "tsv")


@settings(max_examples=300)
@given(data=st.data())
def test_a_damaged_file_is_refused_or_can_be_written(data):
    start = data.draw(st.integers(0, len(LAYERS)))
    noise = data.draw(st.text("_*|[]\\->;\t\n019.#", max_size=3))
    try:
        document = parse(
            LAYERS[:start] + noise + LAYERS[start + data.draw(st.integers(0, 3)) :], "tsv"
        )
    except InputError:
        return
    assert spans_of(reread(document)) == spans_of(document)
    assert len(reread(document, "tsv").chains) == len(document.chains)


def test_real_files_equal_their_xmi_twins_and_are_written_back_as_they_were(shared):
    paths = sorted(shared.glob("inception/samples/tsv3-chain-*/reference.tsv"))
    assert len(paths) == 4
    for path in paths:
        tsv, twin = (
            next(coreframe.read(p, layer="Simple")) for p in (path, path.with_suffix(".xmi"))
        )
        assert tsv.chains and sorted(words_of(tsv)) == sorted(words_of(twin))
        assert render(tsv, "tsv").content == path.read_bytes()


def test_real_coreference_as_relations(shared):
    path = shared / "inception/samples/gum-coref-as-relations/GUM_news_worship.tsv"
    document = next(coreframe.read(path, layer="Referent+Coref"))
    assert sum(len(chain) > 1 for chain in document.chains) == 12
    assert spans_of(reread(document, "tsv", layer="Referent+Coref")) == spans_of(document)
