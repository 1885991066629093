"""A learner reviews in JupyterLab, and the answers are there the next time."""

import re

import pytest

from arshin.course.review.history import read_history

pytestmark = pytest.mark.browser


def test_a_round_is_answered_and_kept_beside_the_lessons(open_lab, expect, tmp_path):
    folder = tmp_path / "dərslər"
    with open_lab(folder) as lab:
        page = lab.page
        page.goto(page.url.partition("/lab")[0] + "/lab/tree/tekrar.ipynb?reset")
        expect(page.get_by_text(re.compile(r"\| Idle"))).to_be_visible()
        lab.rewrite("lessons = ", 'lessons = "01 02"')
        lab.run_all()
        count = int(page.get_by_text("Sual 1 / ").inner_text().split()[3])
        for place in range(1, count + 1):
            expect(page.get_by_text(f"Sual {place} / ")).to_be_visible()
            field = page.locator(".jp-OutputArea input").first
            if field.get_attribute("type") == "radio":
                field.check()
            else:
                field.fill("-1")
            page.get_by_role("button", name="Yoxla").click()
            expect(page.get_by_text(re.compile("✓ Düzdür|✗ Düz deyil"))).to_be_visible()
            page.get_by_role("button", name="Növbəti").click()
        expect(page.get_by_text("Təkrar bitdi.")).to_be_visible()
    assert len(read_history(folder)) == count
