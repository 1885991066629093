import re
from pathlib import Path

import nbformat
import numpy as np
from sklearn.neighbors import NearestCentroid

from arshin.course.lessons.lesson00.data import photos, recognise

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"

INDEPENDENT = {"to_centimetres": lambda length: length * 0.71 * 100}


def test_the_fruit_sorter_looks_at_the_cloth_whatever_photos_are_taken():
    for seed in range(20):
        known = photos(10, seed)
        for is_swapped, accuracy in [(False, 1), (True, 0)]:
            pictures, truths = photos(4, seed + 100, is_swapped)
            assert np.mean(recognise(pictures, *known) == truths) == accuracy


def test_the_fruit_sorter_is_a_nearest_centroid_model():
    known, fruits = photos(10, seed=0)
    blends = np.linspace(0, 1, 10)[:, None, None, None] * (known[0] - known[1]) + known[1]
    rows = known.reshape(10, -1) + np.random.default_rng(0).normal(0, 1e-6, (10, known[0].size))
    expected = NearestCentroid().fit(rows, fruits).predict(blends.reshape(10, -1))
    assert set(expected) == {0, 1}
    assert (recognise(blends, known, fruits) == expected).all()


def test_parameters_drive_the_bill(rerun):
    shown = rerun("00", cloth=2.5, price=3)
    assert shown.results == {"uzunluq, arşın": 2.5, "məbləğ, manat": 7.5}
    assert "Ödəyəcəyiniz məbləğ: 7.50 manat." in shown.text


def test_the_glossary_names_each_term_once_and_links_to_every_lesson():
    cells = nbformat.read(NOTEBOOKS / "luget.ipynb", as_version=4).cells
    assert {cell.cell_type for cell in cells} == {"markdown"}
    lines = [line for cell in cells[1:] for line in cell.source.splitlines()[4:]]
    rows = [line.strip("| ").split(" | ") for line in lines]
    assert len({term for term, _, _, _ in rows}) == len(rows)
    links = {link for row in rows for link in re.findall(r"\[(\w+)\]\((\S+?)\)", row[3])}
    pages = {(path.name.split("_")[0], path.name) for path in NOTEBOOKS.glob("[0-9]*")}
    assert {page for page in pages if "_layihe_" not in page[1]} <= links <= pages
