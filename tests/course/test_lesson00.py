import re
from pathlib import Path

import nbformat

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"

INDEPENDENT = {"to_centimetres": lambda length: length * 0.71 * 100}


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
    assert links == {(path.name.split("_")[0], path.name) for path in NOTEBOOKS.glob("[0-9]*")}
