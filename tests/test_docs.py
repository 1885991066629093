"""The docs' examples run, and their links lead somewhere."""

import re
import runpy
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from arshin.course.outline import outline
from arshin.notebook.lessons import all_lessons, lesson_id, read_notebook, title_of

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def examples_of(page):
    return re.findall(r"```python\n(.+?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", list(filter(examples_of, PAGES)), ids=name_of)
def test_examples_run_in_order_in_an_empty_folder(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("examples.py").write_text("\n".join(examples_of(page)), encoding="utf-8")
    try:
        assert any(not name.startswith("__") for name in runpy.run_path("examples.py"))
    finally:
        plt.close("all")


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_files_and_headings(page):
    for address, place in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        target = page.parent / (address or page.name)
        assert target.exists(), address
        if place:
            headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert place in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_outline_and_the_readme_list_every_lesson_under_its_title():
    titles = {path.stem: title_of(read_notebook(path)) for path in all_lessons()}
    assert [(each.stem, f"{each.id} · {each.title}") for each in outline()] == list(titles.items())
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert all(f"[{title}](notebooks/{stem}.ipynb)" in readme for stem, title in titles.items())


def test_the_teaching_plan_has_the_times_that_the_lessons_state():
    plan = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    planned = re.findall(r"\b(\d\d[ab]?) \(([\d+]+)\)", plan)
    stated = []
    for path in all_lessons():
        said = re.search(r"Vaxt:\*\* (.*?) dəqiqə", read_notebook(path).cells[0].source)[1]
        stated.append((lesson_id(path), "+".join(re.findall(r"\d+", said))))
    assert planned == stated
