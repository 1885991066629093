import pytest

from arshin.spelling import find_column

COLUMNS = ["ID", "İxrac", "aylıq_gəlir", "dış", "diş", "x", "X"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("id", "ID"),
        ("ixrac", "İxrac"),
        ("IXRAC", "İxrac"),
        (" AYLIQ GƏLİR", "aylıq_gəlir"),
        ("DIŞ", "dış"),
        ("DİŞ", "diş"),
        ("X", "X"),
    ],
)
def test_a_column_is_found_in_any_case(typed, meant):
    assert find_column(typed, COLUMNS) == meant


def test_a_misspelled_column_lists_the_real_ones():
    with pytest.raises(ValueError, match=r"Bəlkə «aylıq_gəlir»\? Sütunlar: «ID», «İxrac»"):
        find_column("ayliq_gelir", COLUMNS)
