"""Lesson 09a's exercises."""

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.shapley.notation import Array

AREAS = np.array([40, 50, 60, 80, 90, 100])
PRICES = np.array([70, 80, 90, 150, 160, 230])


def _residuals(x: Array, y: Array, cut: float) -> Array:
    return y - np.where(x <= cut, y[x <= cut].mean(), y[x > cut].mean())


@exercise(
    cases=[
        (np.array([1, 2, 3, 4]), np.array([10, 14, 30, 40]), 2.5),
        (AREAS, PRICES, 70),
        (AREAS, PRICES, 55),
        (np.array([9, 2, 7, 4, 5]), np.array([8, 1, 6, 5, 3]), 5),
    ],
    hint="Sağ qrupu `x > cut` maskası seçir. Sol qrupun qalıqları `left - left.mean()` olur; "
    "onları kvadrata yüksəldib toplayın.",
    why="Hər qrup öz ədədi ortası ilə müqayisə olunur. Qrupun içindəki qiymətlər bir-birinə nə "
    "qədər yaxındırsa, sual o qədər yaxşıdır.",
    slips=[
        Slip(
            lambda x, y, cut: ((y - y.mean()) ** 2).sum(),
            "Hər qrupu bütün mənzillərin yox, elə həmin qrupun ədədi ortası ilə müqayisə edin.",
        ),
        Slip(
            lambda x, y, cut: ((y - y[x <= cut].mean()) ** 2).sum(),
            "Sağ qrupun qiymətlərindən sol qrupun ədədi ortasını çıxmısınız.",
        ),
        Slip(
            lambda x, y, cut: _residuals(x, y, cut).sum(),
            "Qalıqlar bir-birini yox etdi: onları toplamazdan əvvəl kvadrata yüksəldin.",
        ),
        Slip(
            lambda x, y, cut: y[x <= cut].var() + y[x > cut].var(),
            "Kvadratların ədədi ortasını tapmısınız. Bizə onların cəmi lazımdır.",
        ),
        Slip(
            lambda x, y, cut: (
                y[x <= cut].var() * (x <= cut).sum() + y[x >= cut].var() * (x >= cut).sum()
            ),
            "Sahəsi həddə bərabər olan mənzil hər iki qrupa düşüb. `>=` yox, `>` yazın.",
        ),
    ],
)
def split_error(x: Array, y: Array, cut: float) -> float:
    left = y[x <= cut]
    right = y[x > cut]
    left_error = ((left - left.mean()) ** 2).sum()
    right_error = ((right - right.mean()) ** 2).sum()
    return left_error + right_error


def _markets() -> list[tuple[Array, ...]]:
    from arshin.course.lessons.lesson09a.data import simulated_sales

    six = AREAS[:, None], PRICES, np.array([[55], [95]]), np.array([85, 200])
    return [six, *((*simulated_sales(n, 2), *simulated_sales(20, 3)) for n in (30, 60))]


def _forest_misses(X_train: Array, y_train: Array, X: Array, y: Array) -> Array:
    from sklearn.ensemble import RandomForestRegressor

    forest = RandomForestRegressor(n_estimators=30, random_state=0)
    return y - forest.fit(X_train, y_train).predict(X)


@exercise(
    cases=_markets,
    hint="Modeli `RandomForestRegressor(n_estimators=30, random_state=0)` ilə yaradın, `fit` ilə "
    "təlim mənzillərində öyrədin, `predict` ilə validasiya mənzillərinin qiymətini soruşun.",
    why="`RandomForestRegressor` sətirləri də özü seçir, cavabların ədədi ortasını da özü tapır. "
    "Dərinliyi seçmək isə heç lazım olmadı.",
    slips=[
        Slip(
            lambda X, y, X_valid, y_valid: np.abs(_forest_misses(X, y, X, y)).mean(),
            "Xətanı təlim mənzillərində ölçmüsünüz. Meşə onların qiymətini artıq görüb.",
        ),
        Slip(
            lambda X, y, *valid: np.abs(_forest_misses(*valid, *valid)).mean(),
            "Meşəni validasiya mənzillərində öyrətmisiniz. `fit` yalnız təlim dəstini görməlidir.",
        ),
        Slip(
            lambda *sets: _forest_misses(*sets).mean(),
            "Artıq və əskik deyilən qiymətlər bir-birini yox edir. Fərqlərə `np.abs` tətbiq edin.",
        ),
    ],
    notebook_only=True,
)
def forest_error(X_train: Array, y_train: Array, X_valid: Array, y_valid: Array) -> float:
    from sklearn.ensemble import RandomForestRegressor

    forest = RandomForestRegressor(n_estimators=30, random_state=0)
    forest.fit(X_train, y_train)
    return np.abs(y_valid - forest.predict(X_valid)).mean()


def stump(x: Array, y: Array) -> Array:
    """The notebook's function of this name, for the solution that builds on it."""
    values = np.unique(x)
    cuts = (values[:-1] + values[1:]) / 2
    return y - _residuals(x, y, min(cuts, key=lambda cut: split_error(x, y, cut)))


def _first_round(x: Array, y: Array, rate: float) -> Array:
    return y.mean() + rate * stump(x, y - y.mean())


@exercise(
    cases=[
        (AREAS, PRICES, 0.5),
        (np.array([1, 2, 3, 4]), np.array([0, 8, 8, 24]), 1),
        (np.array([5, 1, 3, 8, 9]), np.array([4, 1, 9, 30, 20]), 0.3),
    ],
    hint="İkinci ağac birinci raunddan sonra qalan səhvi öyrənir: `y`-dən `first`-i çıxın. Ağacın "
    "cavabını `rate`-ə vurub `first`-in üstünə gəlin.",
    why="Hər raundda iki addım var: qalığı tap, ağacın düzəlişinin bir hissəsini əlavə et. "
    "Onları dövrə salsanız, istənilən sayda ağacı olan boosting alınar.",
    slips=[
        Slip(
            lambda x, y, rate: _first_round(x, y, rate) + rate * stump(x, y - y.mean()),
            "İkinci ağaca köhnə qalıqları vermisiniz. Qalıqlar birinci raunddan sonra dəyişib.",
        ),
        Slip(
            lambda x, y, rate: (first := _first_round(x, y, rate)) + stump(x, y - first),
            "İkinci ağacın düzəlişini də `rate`-ə vurun.",
        ),
        Slip(
            lambda x, y, rate: (first := _first_round(x, y, rate)) + rate * stump(x, first - y),
            "Qalığın işarəsi tərsinədir: həqiqi qiymətdən proqnoz çıxılır.",
        ),
        Slip(
            lambda x, y, rate: y.mean() + rate * stump(x, y - _first_round(x, y, rate)),
            "Birinci ağacın işi itdi. Düzəlişi `start`-ın yox, `first`-in üstünə gəlin.",
        ),
        Slip(
            lambda x, y, rate: _first_round(x, y, rate) + rate * stump(x, y),
            "İkinci ağac qiymətlərin özünü yox, qalıqları öyrənməlidir.",
        ),
        Slip(
            lambda x, y, rate: (first := _first_round(x, y, rate)) + rate * (y - first),
            "Qalıqların özünü əlavə etmisiniz. Düzəlişi onları öyrənən kötük verir: `stump`.",
        ),
    ],
)
def two_rounds(x: Array, y: Array, rate: float) -> Array:
    start = y.mean()
    first = start + rate * stump(x, y - start)
    residuals = y - first
    return first + rate * stump(x, residuals)


def _sigmoid(u: float) -> float:
    return 1 / (1 + np.exp(-u))


def _summed_chances(start: float, steps: Array) -> float:
    chances = 1 / (1 + np.exp(-steps))
    return 1 / (1 + np.exp(-start)) + chances.sum()


@exercise(
    cases=[(-2, np.array([1.5, 0.5])), (0, np.array([0, 0, 0])), (1, np.array([-0.4, 2, 0.3]))],
    hint="Toplamaq yalnız log-odds şkalasında olar. Əvvəlcə hər şeyi toplayın, ehtimala isə ən "
    "sonda, bir dəfə çevirin.",
    why="Ayrıca bir ağacın düzəlişi ehtimal deyil. Heç nəyi dəyişməyən 0 düzəlişi də siqmoiddən "
    "keçəndə 50% olardı.",
    planted=_summed_chances,
    slips=[
        Slip(lambda start, steps: _sigmoid(steps.sum()), "Başlanğıc ədəd, yəni `start` unudulub."),
        Slip(
            lambda start, steps: start + steps.sum(),
            "Bu, log-odds-dur. Onu siqmoidlə ehtimala çevirmək qalıb.",
        ),
        Slip(
            lambda start, steps: _sigmoid(start + steps.mean()),
            "Ədədi ortanı meşə götürür. Boosting-də düzəlişlər toplanır.",
        ),
        Slip(
            lambda start, steps: _sigmoid(start - steps.sum()),
            "Minus yalnız `start`-a aid oldu. Bütün cəmi mötərizəyə alın.",
        ),
        Slip(
            lambda start, steps: _sigmoid(-start - steps.sum()),
            "«Yox» cavabının ehtimalı alındı: `np.exp`-in içində minus olmalıdır.",
        ),
    ],
)
def boosted_chance(start: float, steps: Array) -> float:
    u = start + steps.sum()
    return 1 / (1 + np.exp(-u))
