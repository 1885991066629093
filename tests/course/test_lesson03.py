import pytest

from arshin.course.lessons import lesson03 as lesson


@pytest.mark.parametrize(
    "row",
    [
        "zəif test 5 10 15 70 75.0% 33.3% 25.0% 28.6%",
        "yaxşı test 15 10 5 70 85.0% 60.0% 75.0% 66.7%",
        "«hamı sağlamdır» 0 0 20 80 80.0% təyin olunmayıb 0.0% 0.0%",
        "«hamı xəstədir» 20 80 0 0 20.0% 20.0% 100.0% 33.3%",
        "accuracy = 3/4 precision = 1/3 recall = 1/4 F1 = 2/7",
    ],
)
def test_the_covid_table(stored, row):
    assert row in " ".join(stored("03").text.split())


def test_figures_quoted_in_the_practice():
    assert lesson.precision_at(0.01, 0.99, 0.99) == pytest.approx(0.5)
    assert lesson.baseline_f1(50, 50) == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("sensitivity", "specificity", "working"),
    [
        (99, 99, "99 / (99 + 99) = 50.0%"),
        (90, 99, "90 / (90 + 99) = 47.6%"),
        (99, 90, "99 / (99 + 990) = 9.1%"),
    ],
)
def test_the_explorer_gives_the_printed_answers(sensitivity, specificity, working):
    explorer = lesson.prevalence_explorer()
    explorer.controls["prevalence"].value = 1
    explorer.controls["sensitivity"].value = sensitivity
    explorer.controls["specificity"].value = specificity
    assert f"precision = {working}" in explorer.lines


def test_counts_drive_the_verdict_even_when_precision_is_undefined(rerun):
    shown = rerun("03", tp=0, fp=0, fn=3, tn=9)
    assert shown.results == {"accuracy": 0.75, "precision": None, "recall": 0, "F1": 0}
    assert "F1 üzrə ən yaxşı baza modeli 40.0% alır. Sizin test onu ötmür." in shown.text
