import numpy as np
import pytest

from arshin.shapley.exact import shapley_values
from arshin.shapley.kernel import all_masks, kernel_shap, kernel_weight, random_masks


def tangled(rows):
    return np.sin(rows.sum(axis=1)) + rows.max(axis=1) * rows[:, 0]


@pytest.mark.parametrize("M", range(1, 8))
def test_all_coalitions_give_shapley_values(M):
    x, *background = np.random.default_rng(M).normal(size=(6, M))

    def v(S):
        rows = np.array(background)
        rows[:, list(S)] = x[list(S)]
        return tangled(rows).mean()

    base, phi = kernel_shap(tangled, x, np.array(background))
    assert base == pytest.approx(v(set()))
    assert phi == pytest.approx(shapley_values(v, range(M)))


@pytest.mark.parametrize("M", range(2, 9))
def test_every_size_has_the_same_say_between_two_features(M):
    sizes = [z.sum() for z in all_masks(M) if z[0] > z[1]]
    says = [sizes.count(s) * kernel_weight(M, s) for s in range(1, M)]
    assert says == pytest.approx([1 / M] * (M - 1))


def test_a_mask_is_drawn_as_often_as_it_weighs():
    drawn = random_masks(4, 20_000, np.random.default_rng(0))
    assert drawn[[0, -1]].tolist() == [[0] * 4, [1] * 4]
    masks, counts = np.unique(drawn[1:-1], axis=0, return_counts=True)
    assert masks.tolist() == all_masks(4)[1:-1].tolist()
    expected = np.where(masks.sum(axis=1) == 2, 1 / 22, 2 / 22)
    assert counts / 20_000 == pytest.approx(expected, rel=0.1)
