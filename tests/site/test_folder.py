import pytest

from arshin import ArshinError
from arshin.export.site import build
from arshin.notebook.files import write_results
from arshin.notebook.fingerprint import digest

PAGE = '<script type="application/json" id="site">{}</script>'


def named(*contents):
    return {f"assets/{digest(content)}.js": content for content in contents}


@pytest.fixture
def export(monkeypatch, tmp_path):
    def export(pages, assets=(), **options):
        monkeypatch.setattr(build, "site_files", lambda: (pages, named(*assets)))
        build.export_site(tmp_path, **options)
        return {p.relative_to(tmp_path).as_posix() for p in tmp_path.rglob("[!.]*") if p.is_file()}

    return export


def test_a_second_build_drops_its_own_old_files_and_no_others(export, tmp_path):
    export(dict.fromkeys(["index.html", "old.html", "edited.html", "sw.js"], PAGE), [b"1", b"2"])
    for name in ["CNAME", "edited.html", *named(b"2")]:
        (tmp_path / name).write_text(f"{PAGE} mine")
    write_results({tmp_path / "slaydlar.html": "<p>slides"})
    assert export({"index.html": "new", "sw.js": "new"}, [b"3"]) == {
        *["index.html", "sw.js", "CNAME", "edited.html", "slaydlar.html"],
        *named(b"2", b"3"),
    }


@pytest.mark.parametrize("name", ["luget.html", "sw.js", *named(b"1")])
def test_somebody_elses_file_is_replaced_only_by_force(export, tmp_path, name):
    (tmp_path / "assets").mkdir()
    (tmp_path / name).write_text("mine")
    pages = dict.fromkeys(["index.html", "luget.html", "sw.js"], PAGE)
    with pytest.raises(ArshinError, match=rf"{name}.*--force"):
        export(pages, [b"1"])
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]
    export(pages, [b"1"], force=True)
    assert (tmp_path / name).read_text() != "mine"


def test_a_missing_node_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ArshinError, match=r"Node\.js"):
        build.export_site(tmp_path / "sayt")
    assert not (tmp_path / "sayt").exists()
