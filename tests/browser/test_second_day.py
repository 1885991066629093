"""A learner makes mistakes, saves, stops the server and comes back."""

import shutil
from pathlib import Path

import pytest

pytestmark = pytest.mark.browser

ROOT = Path(__file__).parents[2]
CHECK = "\n\nlesson.to_centimetres.check(to_centimetres)"
PAID = "Ödəyəcəyiniz məbləğ: 60.00 manat."


@pytest.fixture(scope="module")
def lab(open_lab, tmp_path_factory):
    with open_lab(tmp_path_factory.mktemp("home") / "dərslər") as lab:
        yield lab


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (
            "def to_centimetres(length)\n    return 1",
            "Xəta, sətir 1. Python bu sətri oxuya bilmədi",
        ),
        (
            "def to_centimetres(length):\n    return 1\nprint(uzunluq)",
            "Xəta, sətir 3. Python bu adı",
        ),
        ("def to_centimetres(length):\n    while length:\n        pass", "sonsuz dövr"),
    ],
)
def test_a_broken_exercise_is_explained_in_place_and_the_rest_runs(lab, expect, code, words):
    lab.rewrite("def to_centimetres", code + CHECK)
    lab.run_all()
    expect(lab.page.locator(".jp-CodeCell", has_text="def to_centimetres")).to_contain_text(words)
    expect(lab.page.get_by_role("slider")).to_be_visible()
    expect(lab.page.locator(".jp-CodeCell").last).to_contain_text("A)")


@pytest.mark.parametrize(
    ("value", "words"),
    [("2,5", "«cloth» 0 ilə 1000 arasında"), ("beş arşın", "Parametrlər xanası oxunmadı")],
)
def test_a_bad_parameter_is_named_at_the_end_too_and_leaves_no_result(lab, expect, value, words):
    lab.rewrite("cloth = ", f"cloth = {value}\nprice = 12.0")
    lab.run_all()
    expect(lab.page.locator(".jp-CodeCell").last).to_contain_text(words)
    expect(lab.page.get_by_text(PAID)).to_have_count(0)
    expect(lab.page.get_by_text("Traceback")).to_have_count(0)
    lab.rewrite("cloth = ", "cloth = 5.0\nprice = 12.0")
    lab.run_all()
    expect(lab.page.get_by_text(PAID)).to_be_visible()
    expect(lab.page.get_by_text(words)).to_have_count(0)


@pytest.mark.parametrize("platform", ["laptop", "binder"])
def test_a_saved_lesson_reopens_with_its_pictures(open_lab, expect, tmp_path, platform):
    folder, command = tmp_path / "dərslər", ("arshin", "lab")
    if platform == "binder":  # plain JupyterLab, with the settings that binder/ installs
        shutil.copytree(ROOT / "notebooks", folder)
        settings = next((ROOT / "binder").glob("jupyter_server_config.*"))
        command = ("jupyter-lab", "--allow-root", "--ip=127.0.0.1", f"--config={settings}")
    with open_lab(folder, command) as lab:
        lab.rewrite("def to_centimetres", "def to_centimetres(length): return 71 * length" + CHECK)
        lab.run_all()
        expect(lab.page.get_by_role("slider")).to_be_visible()
        with lab.page.expect_response(lambda r: r.request.method == "PUT" and ".ipynb" in r.url):
            lab.menu("File", "Save Notebook")
    with open_lab(folder, command) as lab:
        explorer = lab.page.locator(".jp-CodeCell", has_text="yardstick_explorer")
        expect(explorer.locator("img")).to_be_visible()
        expect(explorer).to_contain_text("Sürgüləri işə salmaq üçün")
        expect(
            lab.page.locator(".jp-OutputArea").get_by_text("A) Həmin süfrələrdə")
        ).to_be_visible()
        expect(lab.page.get_by_text("model not found")).to_have_count(0)
        lab.run_all()
        expect(explorer.get_by_role("slider")).to_be_visible()
