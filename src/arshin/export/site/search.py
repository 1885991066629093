"""What the search looks through, and where in its lesson each term of the glossary stands."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from bs4 import BeautifulSoup, Tag

Passage = dict[str, Any]


def passages_of(body: BeautifulSoup, page: str, title: str) -> Iterator[Passage]:
    """The prose under each heading."""
    passage = {"page": title, "title": title, "address": page, "text": ""}
    for tag in body.select(".prose > *"):
        if tag.name in ("h2", "h3"):
            yield passage
            address = f"{page}#{tag['id']}"
            passage = {"page": title, "title": _words(tag), "address": address, "text": ""}
        elif tag.name != "h1":
            passage["text"] += f" {_words(tag)}"
    yield passage


def terms_of(glossary: BeautifulSoup, page: str) -> Iterator[Passage]:
    """The glossary's rows, each given a place to link to."""
    for place, row in enumerate(glossary.select("tbody tr")):
        term, english, meaning, *_ = map(_words, row.select("td"))
        row["id"] = f"termin-{place}"
        name = term if english in term else f"{term} ({english})"
        address = f"{page}#{row['id']}"
        yield {"page": "Lüğət", "title": name, "address": address, "text": meaning, "term": True}


def point_at_terms(glossary: BeautifulSoup, lessons: Mapping[str, BeautifulSoup]) -> None:
    """Lead each row's link to where its lesson puts the term in bold, or else first uses it."""
    places = {page: _places(body) for page, body in lessons.items()}
    for number, row in enumerate(glossary.select("tbody tr")):
        spellings = re.split(r"[,;/()]", ",".join(map(_words, row.select("td")[:2])))
        names = [re.escape(_folded(name.strip())) for name in spellings if name.strip()]
        pattern = re.compile(rf"(?<!\w)({'|'.join(names)})")
        for link in row.select("td:last-child a"):
            found = (tag for tag, text in places.get(str(link["href"]), []) if pattern.search(text))
            if tag := next(found, None):
                tag.attrs.setdefault("id", f"termin-{number}")
                link["href"] = f"{link['href']}#{tag['id']}"


def _places(body: BeautifulSoup) -> list[tuple[Tag, str]]:
    """Words in bold, then paragraphs. The first cell only announces the lesson's terms."""
    parts = body.select(".prose")[1:]
    kinds = ("strong", "p, li, h2, h3, td")
    tags = (tag for kind in kinds for part in parts for tag in part.select(kind))
    return [(tag, _folded(tag.get_text())) for tag in tags]


def _folded(text: str) -> str:
    return text.replace("İ", "i").replace("ı", "i").lower()


def _words(tag: Tag) -> str:
    return " ".join(tag.get_text().split())
