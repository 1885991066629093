from statistics import harmonic_mean

import pytest
from scipy.optimize import brentq
from sklearn.metrics import f1_score

from arshin import confusion
from arshin.course.lessons import lesson02 as lesson
from arshin.data.nhanes import load_diabetes


def two_fillings(a, b, same):
    litres = [20, 20] if same == "litr" else [20 / a, 20 / b]
    return (a * litres[0] + b * litres[1]) / sum(litres)


INDEPENDENT = {
    "harmonic": harmonic_mean,
    "litre_price": two_fillings,
    "f1_score": lambda *pair: harmonic_mean(pair),
    "best_model": lambda models: max(models, key=lambda name: harmonic_mean(models[name])),
    "needed_recall": lambda p, goal: brentq(lambda r: harmonic_mean([p, r]) - goal, 0, 100),
}


@pytest.mark.parametrize(
    ("measure", "limits"), [("bel", range(62, 131)), ("bki", range(14, 43)), ("yaş", range(20, 81))]
)
def test_the_average_picks_a_lower_limit_and_flags_most_people(measure, limits):
    people, diabetes = load_diabetes()
    rules = {limit: confusion(diabetes, people[measure] >= limit) for limit in limits}
    by_average, by_f1 = lesson.winners(rules)
    assert by_average < by_f1
    assert (people[measure] >= by_average).mean() > 0.5


def test_worked_examples(stored):
    text = stored("02").text
    assert "orta sürət: 4 km/saat" in text
    assert "ədədi:    0.5\nhəndəsi:  0.3\nharmonik: 0.18" in text
    assert "harmonik orta ilə: 2/3\nsaylarla:          2/3" in text


def test_figures_quoted_in_the_practice():
    assert lesson.harmonic([2, 3, 6]) == pytest.approx(3)
    assert lesson.harmonic([60, 90]) == pytest.approx(72)
    scores = [lesson.f1_score(*pair) for pair in [(0.9, 0.3), (1, 0.3), (0.9, 0.4), (1, 2 / 3)]]
    assert scores == pytest.approx([0.45, 0.46, 0.55, 0.8], abs=0.005)
    assert lesson.needed_recall(0.5, 0.8) == pytest.approx(2)


def test_the_geometric_mean_does_not_pass_for_f1():
    def by_product(models):
        return max(models, key=lambda name: models[name][0] * models[name][1])

    assert lesson.best_model.check(by_product).status == "wrong"


def test_parameters_drive_the_mean_and_the_search(rerun):
    results = rerun("02", a=0.25, b=1, measure="yaş").results
    people, diabetes = load_diabetes()
    best = max(f1_score(diabetes, people["yaş"] >= age) for age in range(20, 81))
    assert results["a ilə b-nin harmonik ortası"] == pytest.approx(0.4)
    assert results["ən yüksək F1"] == pytest.approx(best)
