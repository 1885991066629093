"""Turkish forms slip easily into Azerbaijani text."""

import re
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[2]
WORDS = "ve ile veya çok yok gibi kadar nasıl hangi çünkü eğer şimdi sadece olarak yüzde"
STEMS = (
    "değil değer değişken örnek örneğ tahmin olasılı eğitim katsayı denklem regresyon karar büyük "
    "pozitif negatif fonksiyon hedef rastgele"
)
TURKISH = re.compile(
    rf"\b(?:(?:{WORDS.replace(' ', '|')})\b|{STEMS.replace(' ', '|')})(?<!'ve)", re.IGNORECASE
)
SOURCES = {".py", ".toml", ".ipynb", ".j2", ".html", ".ts"}
FILES = [
    ROOT / "README.md",
    *ROOT.glob("notebooks/*.ipynb"),
    *(p for p in ROOT.glob("src/**/*.*") if p.suffix in SOURCES),
]


def text_of(path):
    if path.suffix == ".ipynb":
        return "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("phrase", ["Değerler", "bir ve iki", "örneğin", "Çok yaxşı", "kararı"])
def test_the_pattern_catches_turkish(phrase):
    assert TURKISH.search(phrase)


def test_no_turkish_forms():
    found = {path: TURKISH.findall(text_of(path)) for path in FILES}
    assert {name: forms for name, forms in found.items() if forms} == {}
