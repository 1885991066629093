import numpy as np
import pytest

from arshin.data.nhanes import load_nhanes

NOISE = np.random.default_rng(2).normal(size=600)


def test_nhanes_gives_diabetes_away_through_empty_cells(study):
    found = study(load_nhanes(), "diabet", positive="bəli")
    assert set(found.leaks.blatant) == {"diaqnoz_yaşı", "diabet_dərmanı"}
    assert "diaqnoz_yaşı" not in found.explanation.feature_names
    assert "diaqnoz_yaşı" in found.conclusions.cautions[0]
    assert found.result.figures["roc_auc"].high < 0.97


@pytest.mark.parametrize(
    "leak",
    [
        lambda t: t.y.map({0: "açıq", 1: "bağlı"}),
        lambda t: 10 * t.y + NOISE,
        lambda t: t.c.where(t.y == 0),
        lambda t: t.c.where((t.y == 1) & (NOISE > 0)),
    ],
    ids=["relabelled", "noisy", "empty", "filled for some positives"],
)
def test_a_blatant_leak_is_left_out_unless_kept(study, table, leak):
    clean, found = study(table), study(table.assign(z=leak))
    assert list(found.leaks.blatant) == ["z"] and "«z» olmadan" in found.conclusions.verdict
    assert found.result.figures == clean.result.figures
    assert "z" in study(table.assign(z=leak), keep="z").explanation.feature_names


def test_leaks_of_many_classes_and_of_numbers(study, table):
    classes = np.digitize(NOISE, [-0.5, 0.5])
    assert list(study(table.assign(y=classes, z=(classes * 2) % 3)).leaks.blatant) == ["z"]
    assert list(study(table.assign(y=NOISE, z=-np.exp(NOISE))).leaks.blatant) == ["z"]


def test_a_dominant_feature_is_measured_both_ways(study, table):
    found = study(table.assign(müddət=2.2 * table.y + NOISE))
    without = study(table).result.headline
    assert not found.leaks.blatant
    assert f"«müddət» olmasa, bu ədəd {without} olur" in found.conclusions.verdict


def test_honest_features_raise_no_alarm(study, table):
    assert not study(table.assign(c=table.c.where(NOISE > 0))).conclusions.cautions


def test_a_leak_is_pointed_out_beside_the_user_s_own_model(study, table):
    assert "«z»" in study(table.assign(z=table.y), score="a").conclusions.cautions[0]
