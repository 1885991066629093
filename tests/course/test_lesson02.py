import pytest
from sklearn.metrics import f1_score

from arshin.course.lessons import lesson02 as lesson
from arshin.data.nhanes import load_diabetes


def test_worked_examples(stored):
    text = stored("02").text
    assert "orta sürət: 4 km/saat" in text
    assert "ədədi:    0.5\nhəndəsi:  0.3\nharmonik: 0.18" in text
    assert "harmonik orta ilə: 2/3\nsaylarla:          2/3" in text


def test_figures_quoted_in_the_practice():
    assert lesson.average_speed(4, 4, 4) == lesson.harmonic([4, 4, 4]) == 4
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
