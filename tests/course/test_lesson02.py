from statistics import harmonic_mean

import pytest
from scipy.optimize import brentq
from sklearn.metrics import f1_score, precision_recall_fscore_support

from arshin.course.lessons import lesson02 as lesson
from arshin.course.lessons.lesson02 import figures
from arshin.course.lessons.lesson02.data import LIMITS
from arshin.data.nhanes import load_diabetes


def two_fillings(a, b, same):
    litres = [20, 20] if same == "litr" else [20 / a, 20 / b]
    return (a * litres[0] + b * litres[1]) / sum(litres)


INDEPENDENT = {
    "harmonic": harmonic_mean,
    "litre_price": two_fillings,
    "f1_from_counts": lambda tp, fp, fn: harmonic_mean([tp / (tp + fp), tp / (tp + fn)]),
    "needed_recall": lambda p, goal: brentq(lambda r: harmonic_mean([p, r]) - goal, 0, 100),
}


@pytest.mark.parametrize("measure", LIMITS)
def test_the_average_picks_a_lower_limit_and_flags_most_people(measure):
    people, diabetes = load_diabetes()
    scores = {
        limit: precision_recall_fscore_support(diabetes, people[measure] >= limit, average="binary")
        for limit in LIMITS[measure]
    }
    by_average = max(scores, key=lambda limit: scores[limit][0] + scores[limit][1])
    by_f1 = max(scores, key=lambda limit: scores[limit][2])
    healthy = people[measure][diabetes == 0]
    assert (healthy >= by_f1).sum() < 0.75 * (healthy >= by_average).sum()
    assert scores[by_f1][1] < scores[by_average][1]
    assert (people[measure] >= by_average).mean() > 0.5


def test_the_three_means_and_the_explorers_answers():
    scene = figures.means_explorer(0.9, 0.1).scene

    def means(a, b):
        return [float(line.split()[-1]) for line in scene.render({"a": a, "b": b})[1]]

    assert means(0.9, 0.1) == [0.5, 0.3, 0.18]
    assert means(1, 0.1) == [0.55, 0.316, 0.182]
    assert means(0.9, 0.2) == [0.55, 0.424, 0.327]
    assert means(0.4, 0.4) == [0.4, 0.4, 0.4]


def test_the_two_means_name_different_winners(stored):
    text = stored("02").text
    assert "Qartal | ədədi orta 0.50 | F1 0.18\nBayquş | ədədi orta 0.45 | F1 0.44" in text
    assert "xarab cihaz | ədədi orta 0.50 | F1 0.00" in text


def test_figures_quoted_in_the_practice():
    assert lesson.harmonic([2, 3, 6]) == pytest.approx(3)
    assert lesson.harmonic([60, 90]) == pytest.approx(72)
    scores = [lesson.harmonic(pair) for pair in [(0.9, 0.3), (1, 0.3), (0.9, 0.4), (1, 2 / 3)]]
    assert scores == pytest.approx([0.45, 0.46, 0.55, 0.8], abs=0.005)
    assert lesson.harmonic([0.4, 0.5]) == pytest.approx((10 + 10) / (25 + 20))
    assert lesson.harmonic([0.1, 1]) == pytest.approx(0.18, abs=0.005)
    assert lesson.needed_recall(0.5, 0.8) == pytest.approx(2)
    assert lesson.needed_recall(0.4, 0.5) == pytest.approx(2 / 3)


def test_parameters_drive_the_mean_and_the_search(rerun):
    shown = rerun("02", a=0.25, b=1, measure="yaş")
    people, diabetes = load_diabetes()
    best = max(f1_score(diabetes, people["yaş"] >= age) for age in range(20, 81))
    assert shown.results["a ilə b-nin harmonik ortası"] == pytest.approx(0.4)
    assert shown.results["ən yüksək F1"] == pytest.approx(best)
