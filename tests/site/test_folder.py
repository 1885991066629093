import json

import pytest

from arshin import ArshinError
from arshin.export.site import build


@pytest.fixture
def export(monkeypatch, tmp_path):
    def export(files, **options):
        monkeypatch.setattr(build, "site_files", lambda: files)
        build.export_site(tmp_path / "sayt", **options)
        return {p.name: p.read_bytes() for p in (tmp_path / "sayt").rglob("[!.]*") if p.is_file()}

    return export


def test_a_second_build_drops_its_own_old_files_and_no_others(export, tmp_path):
    export({"index.html": b"1", "assets/old.js": b"old", "assets/edited.js": b"old"})
    (tmp_path / "sayt/CNAME").write_bytes(b"mine")
    (tmp_path / "sayt/assets/edited.js").write_bytes(b"mine")
    assert export({"index.html": b"2"}) == {
        "index.html": b"2",
        "CNAME": b"mine",
        "edited.js": b"mine",
    }


def test_somebody_elses_page_is_replaced_only_by_force(export, tmp_path):
    (tmp_path / "sayt").mkdir()
    (tmp_path / "sayt/luget.html").write_bytes(b"mine")
    with pytest.raises(ArshinError, match=r"luget\.html.*--force"):
        export({"index.html": b"1", "luget.html": b"1"})
    assert [path.read_bytes() for path in (tmp_path / "sayt").iterdir()] == [b"mine"]
    assert export({"luget.html": b"1"}, force=True) == {"luget.html": b"1"}


def test_a_record_cannot_name_files_outside_the_folder(export, tmp_path):
    export({"index.html": b"1"})
    (tmp_path / "mine.txt").write_bytes(b"1")
    record = tmp_path / "sayt" / build.RECORD
    written = json.loads(record.read_text())
    record.write_text(json.dumps({**written, "../mine.txt": written["index.html"]}))
    export({})
    assert (tmp_path / "mine.txt").exists()


def test_a_missing_node_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ArshinError, match=r"Node\.js"):
        build.export_site(tmp_path / "sayt")
    assert not (tmp_path / "sayt").exists()
