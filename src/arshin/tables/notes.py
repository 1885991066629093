"""What reading changed or set aside."""

from collections.abc import Iterable, Sequence

from arshin.text import listed, quoted


class Notes(dict[str, dict[object, None]]):
    """Sentences, each told once, with the columns that it is true of."""

    def add(self, sentence: str, *columns: object) -> None:
        """Tell something of these columns, or of the whole file."""
        self.setdefault(sentence, {}).update(dict.fromkeys(columns))

    def add_rows(self, why: str, rows: Sequence[int]) -> None:
        """Tell which of the file's rows were not read, if any."""
        if len(rows):
            places = ", ".join(map(str, rows[:10])) + (", …" if len(rows) > 10 else "")
            self.add(f"Məlumat olmayan {len(rows)} sətir oxunmadı ({why}): sətir {places}.")

    def add_blanks(self, words: Iterable[str], column: object) -> None:
        """Tell which words stood for a gap."""
        for word in sorted(words):
            self.add(f"{quoted(word)} boş dama sayıldı.", column)

    def written(self) -> list[str]:
        """The full sentences."""
        endings = ["", " sütununda ", " sütunlarında "]
        return [listed(own, 8) + endings[min(len(own), 2)] + text for text, own in self.items()]
