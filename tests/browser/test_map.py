"""Lesson 00's map in JupyterLab."""

import pytest

from arshin.lab.update import update_folder

pytestmark = pytest.mark.browser


def test_the_map_reads_the_saved_lessons_and_leads_on(open_lab, expect, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    update_folder(folder := tmp_path / "dersler")
    lesson = folder / "01_metrikler.ipynb"
    saved = lesson.read_text("utf-8").replace('"untried"', '"right"', 1)
    lesson.write_text(saved.replace('"untried"', '"wrong"', 1), "utf-8")
    with open_lab(folder) as lab:
        lab.run_all()
        expect(lab.page.get_by_role("row").filter(has_text="düzəldin")).to_contain_text("✓✗○")
        lab.page.locator("strong", has_text="Davam edin").get_by_role("link").click()
        expect(lab.page.get_by_role("heading", name="01 · Precision")).to_be_visible()
