"""Markdown, claims that overlap, and what was not read."""

import random

import pytest

from d2t_jax.api.page.marking import MarkedText
from d2t_jax.api.page.views import KINDS, Element
from d2t_jax.checking.claims import Claim
from d2t_jax.checking.statements import Filter, Measure, Remark, Statement
from tests import made_up

BRIDGES = "Bridge,Spans\nOld,3\nNew,7\nHigh,5\n"
FORMATTED = """\
# Bridges

Old has **3** spans, *and* New
has `7`.

3. First
4. Second
   - Inner

> Quoted

---

| Bridge | Spans |
|---|---|
| High | 6 |
"""


def spans(bridge, quote, value=None, **others):
    figure = Measure("value", "Spans", (Filter("Bridge", bridge),))
    return Statement(quote, figure, value=value, **others)


def test_markdown_is_formatted_and_keeps_its_claims(report, browser, finding):
    finding(
        spans("Old", "has 3 spans", "3"), spans("New", "New has 7", "7"), spans("High", "6", "6")
    )
    browser.open(report(table_csv=BRIDGES, ours_md=FORMATTED))
    assert browser.texts(".prose > h3") == ["Bridges"]
    assert browser.texts(".prose > p") == ["Old has 3 spans, and New has 7."]
    assert browser.texts(".claim.supported") == ["has 3 spans", "New has 7"]
    assert browser.texts(".prose :is(strong, em, code)") == ["3", "and", "7"]
    assert browser.texts(".prose ol[start='3'] ul li") == ["Inner"]
    assert browser.texts(".prose :is(blockquote, hr, th)") == ["Quoted", "", "Bridge", "Spans"]
    browser.click(".prose td .claim", "6")
    assert browser.texts(".lit") == ["5"] and browser.texts(".judged a") == ["High · 6"]


def test_html_links_and_images_load_nothing(report, browser):
    text = (
        "See [the bridge](page.html) and ![a photo](photo.png).\n\n"
        "<script>owned=1</script> <img src=photo.png onerror=owned=1> &lt;b&gt;\n\n"
        "[Run](javascript:owned=1)\n\n```html\n<b>bold</b>\n```"
    )
    page = report(table_csv=BRIDGES, ours_md=text)
    assert browser.open(page).texts(".prose > *") == [
        "See the bridge and a photo.",
        "<script>owned=1</script> <img src=photo.png onerror=owned=1> <b>",
        "[Run](javascript:owned=1)",
        "<b>bold</b>",
    ]
    browser.click(".prose cite")
    assert browser.run('all(".prose :is(a, img, script, b, [href], [src])").length') == 0
    assert browser.run("window.owned") is None and browser.requests == [page.as_uri()]


def test_a_recap_s_list_stays_one_list_beside_its_plan(report, browser):
    text = "## Herons win\n\n1. Marcus Thornquist had 34 points.\n\n2. Luka Perišić had 28 points."
    browser.open(report(made_up.EXAMPLE, ours_md=text))
    assert browser.texts(".plan") == ["Herons", "Marcus Thornquist Luka Perišić"]
    assert len(browser.texts(".prose ol")) == 1
    assert browser.texts(".prose li:nth-child(2) .contradicted") == ["28"]


def test_a_tokenised_quotation_is_not_code(report, browser):
    text = "`` We won , '' Thornquist said . `` It was fun . ''"
    browser.open(report(made_up.EXAMPLE, ours_txt=text))
    assert browser.texts(".prose code") == [] and "".join(browser.texts(".prose")).count("``") == 2


def test_what_was_not_read_has_its_own_mark_count_and_list(report, browser, finding):
    finding(spans("Old", "3", "3"), Remark("in 1890", "absent"))
    text = "Old has 3 spans. It opened in 1890. Its arches dwarf the rest."
    browser.open(report(table_csv=BRIDGES, ours_md=text))
    assert browser.texts(".reading") == ["1 of 3 sentences read whole."]
    assert browser.texts(".claim.unsupported") == ["in 1890"] == browser.texts(".judged span")
    assert browser.texts(".claim.unread") == ["Its arches dwarf the rest."]
    assert browser.texts(".not-read span") == browser.texts(".claim.unread")
    assert browser.texts(".systems tr") == [
        "Text Contradicted Unsupported Unread Supported",
        "ours.md 0 1 1 1",
    ]
    browser.press("n", "n")
    assert browser.texts("#detail b")[0] == "Unread"


def test_a_false_comparison_shows_over_its_true_number(report, browser, finding):
    new = spans("New", "", "7").figure
    finding(spans("Old", "more, with 3 spans", relation=">", other=new), spans("Old", "3", "3"))
    browser.open(report(table_csv=BRIDGES, ours_md="Old has more, with **3** spans."))
    assert browser.texts(".prose .contradicted") == ["more, with", "3", "spans"]
    assert browser.texts(".prose .supported") == [] and len(browser.texts(".prose ins")) == 1
    browser.click(".prose strong")
    assert browser.texts(".chosen") == ["more, with", "3", "spans"]
    assert browser.texts("#detail p")[0].startswith("Contradicted “more, with 3 spans”")
    browser.click("#detail a", "Supported: 3")
    assert browser.texts(".chosen") == ["3"] == browser.texts(".lit")
    assert browser.texts("#detail a") == ["Contradicted: more, with 3 spans"]


def test_a_false_number_shows_inside_its_true_comparison(report, browser, finding):
    old = spans("Old", "", "3").figure
    finding(spans("New", "8 is more", relation=">", other=old), spans("New", "8", "8"))
    browser.open(report(table_csv=BRIDGES, ours_md="New's 8 is more.")).click(".prose ins")
    assert browser.texts(".prose .contradicted") == ["8"] == browser.texts(".chosen")
    browser.click(".prose .supported", "is more")
    assert browser.texts(".chosen") == ["8", "is more"] and browser.texts(".lit") == ["3", "7"]


def _stretches(elements):
    for child in elements:
        if isinstance(child, Element):
            yield from _stretches(child.children)
        else:
            yield child


def _words(stretches):
    return "".join(styled.text for stretch in stretches for styled in stretch.words)


@pytest.mark.parametrize("seed", range(30))
def test_any_overlaps_keep_each_word_once_and_show_the_worst_verdict(seed):
    chance, claims = random.Random(seed), []
    words = [
        "# Bridges\n\n",
        "Old ",
        "**has** ",
        "*three* ",
        "[spans](x) ",
        "\n- ",
        "\n\n",
        "and\n",
    ]
    text = "".join(chance.choices(words, k=25))
    letters = [at for at, character in enumerate(text) if character in "Oldhrpn"]
    for _ in range(8):
        start, last = sorted(chance.sample(letters, 2))
        verdict = chance.choice(["supported", "unsupported", "contradicted"])
        claims.append(Claim(start=start, end=last + 1, text="", verdict=verdict, about=""))
    marked = MarkedText(text, claims, [""] * len(claims))
    stretches = list(_stretches(marked.blocks()))

    assert _words(stretches) == _words(_stretches(MarkedText(text, [], []).blocks()))
    for stretch in (x for x in stretches if x.parts):
        kinds = [part.claim.kind for part in stretch.parts]
        assert kinds[-1] == max(kinds, key=KINDS.index)
    for claim in marked.claims:
        own = [(x, part) for x in stretches for part in x.parts if part.claim is claim]
        assert _words(x for x, _ in own) == claim.words.replace("\n", "")
        assert [at for at, (_, part) in enumerate(own) if part.is_first] == [0]
        assert [at for at, (_, part) in enumerate(own) if part.is_last] == [len(own) - 1]
