from sketches import link, sketch

import coreframe
from coreframe.evaluation import evaluate
from coreframe.page.chains import chains_page
from coreframe.page.errors import errors_page

MARKUP = "</script><img src=x.png onerror=\"document.title='run'\"> &amp; <!--"


def story():
    document = sketch("[1 Ana] fed [2 [1 her] dog] in [3 town] and [1 ]left [2 it].")
    link(document.chains[0], 1, 0, "pronouns", 0.8)
    link(document.chains[1], 1, 0, "ranker", 0.55)
    return document


def texts(tab, selector):
    return tab.locator(selector).all_text_contents()


def test_a_click_shows_the_chain_and_what_made_the_link(show):
    tab = show(chains_page(story()))
    assert not tab.get_by_text("pronouns 0.80").is_visible()
    tab.locator(".text").get_by_text("her", exact=True).click()
    assert texts(tab, ".text .selected") == ["Ana", "her", ""]
    assert texts(tab, ".text .link-end") == ["Ana"]
    assert tab.locator(".current").get_by_text("pronouns 0.80").is_visible()

    tab.locator("summary", has_text="her dog").click()
    assert texts(tab, ".text .selected") == ["her dog", "it"]
    assert tab.get_by_text("ranker 0.55").is_visible()
    assert not tab.get_by_text("pronouns 0.80").is_visible()
    tab.keyboard.press("Escape")
    assert texts(tab, ".selected") == []


def test_chains_have_their_own_colours_and_boxes_nest(show):
    tab = show(chains_page(story()))
    ana, dog, her = (tab.locator(".mention").nth(number) for number in range(3))
    colour = "node => getComputedStyle(node).backgroundColor"
    assert ana.evaluate(colour) == her.evaluate(colour) != dog.evaluate(colour)
    inner, outer = her.bounding_box(), dog.bounding_box()
    assert outer["x"] < inner["x"]
    assert outer["y"] < inner["y"] < inner["y"] + inner["height"] < outer["y"] + outer["height"]
    assert tab.locator("aside").bounding_box()["x"] > outer["x"] + outer["width"]


def test_singletons_can_be_hidden(show):
    tab = show(chains_page(story()))
    town = tab.locator("summary", has_text="town")
    assert town.is_visible()
    tab.get_by_label("Show singletons").uncheck()
    assert not town.is_visible()


def test_markup_stays_text_everywhere(show, tmp_path):
    document = sketch(f"😀 [1 {MARKUP}]\n\n[1 <b>x</b>]", id=MARKUP)
    link(document.chains[0], 1, 0, MARKUP)
    coreframe.write(document, tmp_path / "out.html")
    key = sketch(f"😀 [1 {MARKUP}]\n\n[2 <b>x</b>]", id=MARKUP)
    for content in (errors_page(evaluate([key], [document])), (tmp_path / "out.html").read_bytes()):
        tab = show(content)
        assert texts(tab, ".text") == [document.text]
        assert texts(tab, ".name") == [MARKUP]
        assert tab.locator("img, b").count() == 0
    assert tab.title() == MARKUP


def test_the_error_page_counts_and_points_at_links(show):
    keys = [sketch("[1 x] [1 x]", "a"), sketch("[1 Ana] met [2 Eva]; [2 she] hugged [1 her]", "b")]
    wrong = sketch("[1 Ana]  met [2 Eva] ;\n[1 she] hugged her", "b")
    link(wrong.chains[0], 1, 0, "pronouns", 0.7)
    tab = show(errors_page(evaluate(keys, [sketch("[1 x] [1 x]", "a"), wrong])))
    by_source = tab.locator("table", has_text="by source")
    assert texts(by_source, "td")[:4] == ["pronouns", "1", "1", "0.00"]
    assert texts(tab.locator("table", has_text="by mention kind"), "td") == ["unknown", "2", "1"]

    tab.get_by_label("Document").select_option(label="b (3 errors)")
    assert texts(tab, ".text:visible .wrong") == ["she"]
    assert texts(tab, ".text:visible .missed") == ["she", "her"]
    tab.locator(".missed-links button", has_text="anaphor not found").click()
    assert (texts(tab, ".link-start.absent"), texts(tab, ".link-end")) == (["her"], ["Ana"])
