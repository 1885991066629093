"""A round of review as widgets. The history is a file beside the reader's lessons."""

import re
import secrets
from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path

import ipywidgets as widgets

from arshin.checks import one_of
from arshin.course.outline import outline
from arshin.course.output import show_widget
from arshin.course.review.cards import Card, closing, deal
from arshin.course.review.history import read_history, write_history
from arshin.course.review.schedule import recorded
from arshin.course.standing import saved_standings
from arshin.spelling import padded
from arshin.text import inline

ASLEEP = "Təkrara başlamaq üçün menyudan Run → Run All Cells seçin."
NOTHING_BEGUN = (
    "Hələ heç bir dərsə başlamamısınız. Bir dərsin tapşırığını həll edib dəftəri yadda saxlayın "
    "və ya yuxarıda `lessons` parametrinə dərslərin nömrələrini yazın."
)
# ipywidgets gives an option one line, and a long one would cover the next.
_OPTIONS_WRAP = "<style>.widget-radio-box label { height: auto !important }</style>"


class Round(widgets.VBox):
    """One card at a time. Only the first answer counts, and it is saved at once."""

    def __init__(self, lessons: list[str], folder: Path) -> None:
        super().__init__(layout={"max_width": "46em"})
        self.lessons, self.folder = lessons, folder
        self.begin()

    def begin(self, _: object = None) -> None:
        """Deal a new round."""
        history = read_history(self.folder)
        self.cards = deal(history, self.lessons, date.today(), secrets.randbits(31))
        self.answers: list[bool] = []
        self.go_on()

    def go_on(self, _: object = None) -> None:
        """Show the next card, or the end of the round."""
        if not self.cards:
            self.children = [widgets.HTML(inline(NOTHING_BEGUN))]
        elif len(self.answers) == len(self.cards):
            self.children = [
                widgets.HTML(closing(self.answers)),
                _button("Daha 10 dəqiqə", self.begin),
            ]
        else:
            self._ask(self.cards[len(self.answers)])

    def _ask(self, card: Card) -> None:
        place = f"Sual {len(self.answers) + 1} / {len(self.cards)} · dərs {card.lesson}"
        asked = widgets.HTML(f"{_OPTIONS_WRAP}<small>{place}</small>{card.html}")
        told = widgets.HTML()
        field = widgets.Text(placeholder="Cavabınız") if card.is_task else _choices(card.options)

        def check(_: object) -> None:
            if field.disabled or field.value is None:
                return
            right, told.value = card.mark(field.value)
            if right is not None:
                now = datetime.now().astimezone()
                write_history(self.folder, recorded(read_history(self.folder), card.id, right, now))
                self.answers.append(right)
                field.disabled = True
                self.children = [asked, field, told, _button("Növbəti", self.go_on)]

        self.children = [asked, field, told, _button("Yoxla", check)]


def _choices(options: list[str]) -> widgets.RadioButtons:
    labelled = [(option.replace("`", ""), option) for option in options]
    return widgets.RadioButtons(options=labelled, value=None, layout={"width": "auto"})


def _button(text: str, action: Callable[[object], None]) -> widgets.Button:
    button = widgets.Button(description=text, button_style="primary")
    button.on_click(action)
    return button


def show_review(lessons: object = "", folder: str | Path = ".") -> None:
    """Practise the listed lessons, such as "01 02 03a", or else those begun in `folder`."""
    known = [lesson.id for lesson in outline()]
    named = map(padded, re.findall(r"\w+", str(lessons).lower()))
    chosen = [one_of("lessons", name, known) for name in dict.fromkeys(named)]
    practice = Round(chosen or _begun(Path(folder)), Path(folder))
    show_widget(practice, {"text/html": f"<p>{ASLEEP}</p>", "text/plain": ASLEEP})


def _begun(folder: Path) -> list[str]:
    """A lesson that has been practised counts too, so that its cards come back."""
    met = {Card(name, 0).lesson for name in read_history(folder)}
    return [
        one.lesson.id for one in saved_standings(folder) if one.is_begun or one.lesson.id in met
    ]
