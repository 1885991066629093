import subprocess
import sys
from collections import Counter
from datetime import UTC, date, datetime, timedelta, timezone
from random import Random

import pytest

from arshin import ArshinError
from arshin.course.outline import outline
from arshin.course.problem import draw
from arshin.course.quiz import find_question
from arshin.course.review import notebook
from arshin.course.review.cards import Card, cards_of, deal
from arshin.course.review.history import FILE, read_history, write_history
from arshin.course.review.schedule import is_due, recorded
from arshin.course.tasks import tasks_of

NOW = datetime(2027, 1, 2, 18, tzinfo=UTC)
TODAY = NOW.date()
EVERY_CARD = cards_of(lesson.id for lesson in outline())


def right_answer(card):
    if card.is_task:
        problem = draw(tasks_of(card.lesson)[card.id], Random(card.seed))
        return f"{problem.answer:.{problem.unit.digits}f}"
    return next(option.text for option in find_question(card.id).options if option.right)


def test_what_is_known_returns_after_days_then_weeks_and_a_miss_the_next_day():
    history, now, gaps = {}, NOW, []
    for right in [True] * 5 + [False, True]:
        history = recorded(history, "01.1", right, now)
        gap = next(n for n in range(99) if is_due(history, "01.1", now.date() + timedelta(n)))
        gaps.append(gap)
        now += timedelta(gap)
    assert gaps == [3, 7, 21, 60, 60, 1, 3]


def test_cramming_lengthens_no_gap_but_an_early_miss_counts():
    history = recorded({}, "01.1", True, NOW)
    assert recorded(history, "01.1", True, NOW + timedelta(1)) == history
    assert recorded(history, "01.1", False, NOW)["01.1"]["due"] == "2027-01-03"


def test_the_day_is_the_readers_own():
    in_baku = datetime(2027, 1, 3, 1, tzinfo=timezone(timedelta(hours=4)))
    entry = recorded({}, "01.1", False, in_baku)["01.1"]
    assert (entry["due"], entry["at"]) == ("2027-01-04", "2027-01-02T21:00:00Z")


@pytest.mark.parametrize("seed", range(20))
def test_a_round_is_ten_minutes_of_begun_lessons_with_what_is_due_first(seed):
    lessons = ["01", "02", "03"]
    missed, known, *_ = Random(seed).sample(cards_of(lessons), 2)
    history = recorded(recorded({}, missed, False, NOW), known, True, NOW)
    history = recorded(history, "01/no-longer-asked", False, NOW)
    cards = deal(history, lessons, TODAY + timedelta(1), seed)
    ids = [card.id for card in cards]
    assert missed in ids and known not in ids and len(set(ids)) == len(ids)
    assert {card.lesson for card in cards} <= set(lessons)
    assert 10 <= sum(3 if card.is_task else 1 for card in cards) <= 12


def test_rounds_mix_questions_and_tasks_with_fresh_numbers():
    cards = [card for seed in range(20) for card in deal({}, ["01", "02"], TODAY, seed)]
    assert {card.id for card in cards} == set(cards_of(["01", "02"]))
    texts = Counter(card.html for card in cards if card.is_task)
    assert len(texts) > 0.9 * texts.total()


@pytest.mark.parametrize("name", EVERY_CARD)
def test_every_card_is_marked_and_a_slip_is_named(name):
    card = Card(name, 7)
    assert card.html and card.mark(right_answer(card)).right
    if card.is_task:
        for slip in draw(tasks_of(card.lesson)[name], Random(7)).slips:
            right, told = card.mark(f"{slip.value:.4f}".replace(".", ","))
            assert right is False and "Ehtimal olunan səhv" in told
        assert card.mark("<b>bilmirəm").right is None
    else:
        assert [card.mark(option).right for option in card.options].count(True) == 1


def test_a_round_in_a_notebook_saves_each_first_answer(tmp_path):
    view = notebook.Round(["01"], tmp_path)
    for card in view.cards:
        _, field, _, check = view.children
        check.click()  # with nothing chosen or typed
        assert card.id not in read_history(tmp_path)
        field.value = right_answer(card)
        check.click()
        assert read_history(tmp_path)[card.id]["due"] == str(date.today() + timedelta(3))
        check.click()
        view.children[-1].click()
    assert f"{len(view.cards)} / {len(view.cards)}" in view.children[0].value
    left = set(cards_of(["01"])) - {card.id for card in view.cards}
    view.children[-1].click()
    assert left <= {card.id for card in view.cards}


@pytest.mark.parametrize("content", ["", "[]", '{"cards": {"01.1": {"streak": 1, "due": "x"}}}'])
def test_a_damaged_history_is_named_and_left_as_it_is(tmp_path, content):
    (tmp_path / FILE).write_text(content)
    with pytest.raises(ArshinError, match="zədələnib"):
        notebook.show_review("01", tmp_path)
    assert (tmp_path / FILE).read_text() == content


def test_lessons_are_those_named_or_else_those_begun(tmp_path, monkeypatch):
    shown = []
    monkeypatch.setattr(notebook, "show_widget", lambda view, still: shown.append(view))
    notebook.show_review("1, 03A", tmp_path)
    notebook.show_review("", tmp_path)
    cell = '{"cell_type": "code", "id": "exercise-f", "outputs": [{"ename": "KeyError"}]}'
    (tmp_path / "02_harmonik_orta.ipynb").write_text(f'{{"cells": [{cell}]}}')
    notebook.show_review("", tmp_path)
    write_history(tmp_path, recorded({}, "01.1", False, datetime.now().astimezone()))
    notebook.show_review("", tmp_path)
    assert [view.lessons for view in shown] == [["01", "03a"], [], ["02"], ["01", "02"]]
    assert "başlamamısınız" in shown[1].children[0].value
    with pytest.raises(ArshinError, match="«lessons»"):
        notebook.show_review("99", tmp_path)


def test_the_cards_load_with_numpy_alone():
    code = (
        "import sys\n"
        "for name in 'pandas matplotlib sklearn scipy IPython ipywidgets'.split():\n"
        "    sys.modules[name] = None\n"
        "from arshin.course.review.cards import Card\n"
        f"assert all(Card(name, 0).html for name in {EVERY_CARD})"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
