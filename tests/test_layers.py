import pytest
from marked import conllu

import coreframe
from coreframe import Layer

FULL = "Ana Ana PROPN _ Case=Nom 2 nsubj / spava spavati VERB _ Mood=Ind 0 root"


@pytest.mark.parametrize(
    ("sentences", "flaws"),
    [
        ([FULL], {}),
        ([FULL, "Ana Ana PROPN _ _ 2 nsubj / spava spavati VERB _ Mood=Ind 0 root"], {}),
        ([FULL] * 60 + ["Ana _ PROPN _ _ 0 root"], {}),
        (
            [FULL] * 5 + ["Ana / spava"] * 5,
            dict.fromkeys(["lemmas", "upos", "features", "dependencies"], "half finished"),
        ),
        ([FULL.replace("nsubj", "dobj")], {"dependencies": "not in UD v2 terms"}),
        ([FULL.replace("0 root", "1 conj")], {"dependencies": "not a tree"}),
        ([FULL.replace("Case=Nom", "nom.sg")], {"features": "not in UD v2 terms"}),
    ],
)
def test_a_layer_is_judged_for_the_whole_document(tmp_path, sentences, flaws):
    (tmp_path / "in.conllu").write_text(conllu(*sentences))
    [document] = coreframe.read(tmp_path / "in.conllu")
    assert document.flaws == flaws
    assert document.layers.isdisjoint(flaws)
    assert Layer.TOKENS in document.layers


@pytest.mark.parametrize(
    ("written", "form"),
    [("c\u030cas", "čas"), ("Gas\u00adteiz", "Gasteiz"), ("«", '"'), ("\u00ad", "\u00ad")],
)
def test_rules_see_a_plain_form(written, form):
    token = coreframe.Token(0, len(written), written)
    assert (token.text, token.form) == (written, form)
