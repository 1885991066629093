import numpy as np
import pandas as pd
import pytest

from arshin.tables.identifiers import is_identifier

rng = np.random.default_rng(0)
SCATTERED = rng.choice(10**7, 300, replace=False)
WITH_TWINS = np.r_[SCATTERED[:290], SCATTERED[:10]]
NAMES = [f"Ad{a} Soyad{b}" for a, b in rng.integers(0, 9, (300, 2))]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Abunəçi kodu", SCATTERED),
        ("Abunəçi kodu", WITH_TWINS),
        ("PassengerId", SCATTERED),
        ("Telefon", np.where(rng.random(300) < 0.6, np.nan, SCATTERED)),
        ("TELEFON NÖMRƏSİ", [f"050-{number}" for number in WITH_TWINS]),
        ("Ad Soyad", NAMES),
        ("S.A.A.", NAMES),
        ("qeyd", [f"M{number}" for number in SCATTERED]),
        ("n", np.delete(np.arange(330), np.s_[::11])),
    ],
)
def test_columns_that_name_their_rows(heading, cells):
    assert is_identifier(pd.Series(cells, name=heading))


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("gəlir", SCATTERED),
        ("Rayon kodu", rng.integers(0, 60, 300)),
        ("Telefon", rng.choice(["var", "yox"], 300)),
        ("Telefon xərci", rng.integers(0, 200, 300)),
        ("Rayonun adı", [f"R{number}" for number in rng.integers(0, 40, 300)]),
        ("kod", rng.random(300)),
        ("səbəb", ["köçdü", "bahadır", *[None] * 298]),
    ],
)
def test_columns_that_describe_them(heading, cells):
    assert not is_identifier(pd.Series(cells, name=heading))
