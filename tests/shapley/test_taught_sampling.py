import numpy as np
import pytest
from numpy.testing import assert_allclose

from arshin import exact_shapley
from arshin.shapley.kernel import random_masks
from arshin.shapley.sampling import pair_up, sampled_shap


def test_pairs_hold_each_feature_half_the_time_and_keep_the_ends():
    masks = pair_up(random_masks(7, 15, np.random.default_rng(0)))
    assert masks.shape == (32, 7)
    assert masks.sum(axis=0).tolist() == [16] * 7
    assert (masks[0].sum(), masks[-1].sum()) == (0, 7)


@pytest.mark.parametrize("seed", range(3))
def test_pairs_are_exact_when_features_interact_only_in_twos(seed):
    rng = np.random.default_rng(seed)
    strengths, x, background = rng.normal(size=(9, 9)), rng.normal(size=9), rng.normal(size=(4, 9))

    def predict(rows):
        return ((rows @ strengths) * rows).sum(axis=1)

    exact = exact_shapley(lambda Z: [predict(np.where(z, x, background)).mean() for z in Z], 9)
    base, phi = sampled_shap(predict, x, background, 80, rng)
    assert base == pytest.approx(predict(background).mean())
    assert_allclose(phi, exact)


def test_three_features_interacting_need_many_pairs():
    def predict(rows):
        return 12 * rows[:, :3].prod(axis=1)

    _, phi = sampled_shap(predict, np.ones(5), np.zeros((1, 5)), 8000, np.random.default_rng(0))
    assert_allclose(phi, [4, 4, 4, 0, 0], atol=0.2)
