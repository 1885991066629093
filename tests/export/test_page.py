import re

from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from arshin.course.output import QUESTION_KEY
from arshin.export.maths import formula
from arshin.export.page import render_page

PROSE = r"# Başlıq" "\n" r"$\frac{a}{b} < 1$, [növbəti](02_harmonik_orta.ipynb), `$x$`"
BUNDLE = {"application/javascript": "draw()", "text/plain": "<b>still</b>"}
NOTEBOOK = new_notebook(
    cells=[
        new_markdown_cell(PROSE),
        new_code_cell("the_code", outputs=[new_output("display_data", BUNDLE)]),
        new_markdown_cell("the_exercise", metadata={"tags": ["exercise"]}),
    ]
)


def test_the_page_stands_alone():
    page = render_page(NOTEBOOK)
    assert "<title>Başlıq</title>" in page
    assert "<mfrac>" in page
    assert "<code>$x$</code>" in page
    assert "&lt;b&gt;still" in page
    assert "the_code" in page
    assert "the_exercise" in page
    assert "default-src 'none'" in page
    assert not re.search(r"<script|<link|@import|(src|href)=\"(?!data:|#)|url\(['\"]?http", page)


def test_a_quiz_is_clickable_on_the_page():
    still = new_output("display_data", BUNDLE, metadata={QUESTION_KEY: "<details>niyə</details>"})
    page = render_page(new_notebook(cells=[new_code_cell(outputs=[still])]))
    assert "<details>niyə</details>" in page


def test_a_title_code_and_printed_text_stay_text():
    printed = new_output("stream", name="stdout", text="\x1b[31m<i>çıxış")
    notebook = new_notebook(cells=[new_code_cell("a = '<u>'\n\nif a < b: ...", outputs=[printed])])
    page = BeautifulSoup(render_page(notebook, title="<b>"), "html.parser")
    assert page.title.string == "<b>"
    assert page.main.get_text() == "a = '<u>'\n\nif a < b: ...\n<i>çıxış\n"


def pieces(latex):
    """Each statement's sides, as the texts of their terms."""
    whole = BeautifulSoup(formula(latex, is_display=True), "html.parser").span
    return [[[term.text for term in side("math")] for side in part] for part in whole]


def test_a_formula_may_break_only_outside_brackets_and_fractions():
    assert pieces(r"a = -b + v(c - d) + |x - y| \qquad e \approx \frac{1+2}{3}") == [
        [["a"], ["=−b", "+v(c−d)", "+|x−y|"]],
        [["e"], ["≈1+23"]],
    ]


def test_a_formula_keeps_markup_as_text_and_bad_tex_as_code():
    assert pieces(r"\text{<b>}") == [[["<b>"]]]
    assert formula("x^", is_display=False) == "<code>x^</code>"
