import re

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from arshin.course.output import QUESTION_KEY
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


def test_code_and_tagged_cells_can_be_hidden():
    page = render_page(NOTEBOOK, title="<b>", hide_code=True, hide_tags={"exercise"})
    assert "<title>&lt;b&gt;</title>" in page
    assert "&lt;b&gt;still" in page
    assert "the_code" not in page
    assert "the_exercise" not in page
    assert len(NOTEBOOK.cells) == 3
