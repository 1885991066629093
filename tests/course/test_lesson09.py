import re

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from arshin import exact_shapley, solve_wls
from arshin.course.lessons import lesson09 as lesson
from arshin.course.lessons.lesson09.data import random_masks


def test_the_stored_run_shows_what_the_prose_says(stored):
    text = stored("09").text
    errors = np.array(re.findall(r"xəta = (\S+) bənd", text), float)
    assert errors[:-2] / errors[2:] == pytest.approx([2, 2, 2], abs=0.3)
    assert "ikili təsir: cütün ortası (0 + 12) / 2 = 6.0, dəqiq 6.0" in text
    assert "üçlü təsir: cütün ortası (0 + 12) / 2 = 6.0, dəqiq 4.0" in text
    assert 92 <= float(re.search(r"tutanların payı: (\S+)%", text)[1]) <= 98
    few, many = np.array(re.findall(r"stderr (\S+), xəta (\S+)", text), float)
    assert few[0] < many[0] and few[1] > many[1]
    assert "shap, susmaya görə: cəm 465, sıfır payların sayı 20" in text


def test_pairing_is_exact_when_features_interact_only_in_twos():
    strengths = np.random.default_rng(0).normal(size=(10, 10))

    def game(z):
        return ((z @ strengths) * z).sum(axis=1)

    masks = np.vstack([np.zeros(10), lesson.paired_masks(10, 60, 0), np.ones(10)])
    _, phi = solve_wls(masks, game(masks), np.ones(62))
    assert phi == pytest.approx(exact_shapley(game, 10))


def test_pairs_may_come_in_any_order_but_must_be_pairs():
    def side_by_side(M, n, seed):
        return [mask for z in random_masks(M, n // 2, seed) for mask in (z == 0, z == 1)]

    assert lesson.paired_masks.check(side_by_side)
    assert "tamamlayıcısı yoxdur" in lesson.paired_masks.check(random_masks).message


def test_parameters_drive_the_explanation(rerun):
    people, diabetes = lesson.load_people()
    model = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-9)).fit(people, diabetes)
    background = people.drop(index=11).sample(frac=1, random_state=0).head(10)
    base = 100 * model.predict_proba(background)[:, 1].mean()
    results = rerun("09", person=11, nsamples=4094, background_size=10).results
    assert results["baza dəyəri"] == pytest.approx(base, rel=1e-3)
    assert results["orta xəta"] < 1e-9
    assert results["ən böyük standart xəta"] == 0
