import os

import pytest

from arshin.runner.files import check_output, set_aside, write_files


def test_a_failed_write_changes_none_of_the_files(tmp_path):
    (tmp_path / "a").write_text("earlier")
    with pytest.raises(UnicodeError):
        write_files({tmp_path / "a": "new", tmp_path / "b": "\ud800"})
    assert list(tmp_path.iterdir()) == [tmp_path / "a"]
    assert (tmp_path / "a").read_text() == "earlier"


@pytest.mark.skipif(os.name != "posix", reason="uses links and modes")
def test_links_are_followed_and_a_private_file_stays_private(tmp_path):
    real, link = tmp_path / "real.html", tmp_path / "link.html"
    real.touch(mode=0o600)
    link.symlink_to(real)
    with pytest.raises(ValueError, match="giriş faylıdır"):
        check_output(link, [real], force=True)
    write_files({link: "new"})
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o600)


def test_setting_aside_twice_loses_nothing(tmp_path):
    for text in ("first", "second"):
        (tmp_path / "a.html").write_text(text)
        set_aside(tmp_path / "a.html")
    kept = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert kept == {"a.kohne-1.html": "first", "a.kohne-2.html": "second"}
