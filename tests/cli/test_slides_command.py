import json
import re
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell

from arshin.course.outline import outline
from arshin.notebook.lessons import find_lesson, read_notebook


def words(path):
    page = BeautifulSoup(Path(path).read_text(encoding="utf-8"), "html.parser")
    return "".join(page.article.get_text().split())


def test_slides_stand_alone_and_hold_no_solution(arshin):
    assert "08_kernel_shap_slaydlar.html" in arshin("export", "slides", "8").output
    page = Path("08_kernel_shap_slaydlar.html").read_text(encoding="utf-8")
    assert all(part in page for part in ["<mfrac>", "data:image/png", 'class="question"'])
    assert not re.search(r"<link|@import|src=\"(?!data:)|url\(", page)
    text = words("08_kernel_shap_slaydlar.html")
    (lesson,) = [lesson for lesson in outline() if lesson.id == "08"]
    assert all(text.count(f"def{name}(") == 1 for name in lesson.exercises)
    assert "Hələcəhd" not in text


def test_a_worked_copy_gives_the_tasks_and_not_its_answers(arshin):
    notebook = read_notebook(find_lesson("00"))
    for cell in notebook.cells:
        cell.source = cell.source.replace("return ...", "return length * 71 + 0")
    notebook.cells += [new_markdown_cell("Öz qeydim"), new_code_cell("print('<b>')")]
    nbformat.write(notebook, "mənim.ipynb")
    arshin("export", "slides", "mənim.ipynb", "-o", "a.html")
    assert "return..." in words("a.html")
    assert "71+0" not in words("a.html")
    assert words("a.html").endswith("Özqeydimprint('<b>')")


def test_a_notebook_saved_by_colab_gives_the_same_slides(arshin):
    notebook = json.loads(find_lesson("00").read_bytes())
    state = {"1f": {"model_module": "@jupyter-widgets/controls", "model_name": "HTMLModel"}}
    notebook["metadata"]["widgets"] = {"application/vnd.jupyter.widget-state+json": state}
    notebook["nbformat_minor"] = 0
    for cell in notebook["cells"]:
        cell["metadata"]["id"] = cell.pop("id")
    Path("colab.ipynb").write_text(json.dumps(notebook))
    assert arshin("export", "slides", "colab.ipynb", "-o", "a.html").exit_code == 0
    arshin("export", "slides", "00", "-o", "b.html")
    assert words("a.html") == words("b.html")


def test_edited_slides_are_kept(arshin):
    command = ("export", "slides", "00", "-o", "a.html")
    assert [arshin(*command).exit_code for _ in range(2)] == [0, 0]
    Path("a.html").write_text("mine")
    assert arshin(*command).exit_code == 1
    assert Path("a.html").read_text() == "mine"


@pytest.mark.parametrize(("line", "cause"), [("99", "tapılmadı"), ("01 -o a.pptx", ".html")])
def test_bad_input_is_explained(arshin, line, cause):
    result = arshin("export", "slides", *line.split())
    assert result.exit_code == 1
    assert cause in result.output
