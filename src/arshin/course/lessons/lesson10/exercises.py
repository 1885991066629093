"""Lesson 10's exercises."""

from math import inf, prod
from typing import Any

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.shapley import leaf
from arshin.shapley.exact import shapley_values
from arshin.shapley.notation import Array

leaf_game = exercise(
    cases=[
        (240, [1, 1], [0.5, 0.5], {0}),
        (160, [1, 0], [0.5, 0.5], set()),
        (160, [1, 0], [0.5, 0.5], {1}),
        (60, [1, 0, 1], [0.5, 0.25, 0.8], {0, 2}),
    ],
    hint="Əlamət koalisiyadadırsa, cavabı bilirik: qapı ya tam açıqdır, ya bağlı. Əks halda "
    "gələnlərin yalnız bir hissəsi keçir. Bu iki halı `a` və `p` təsvir edir.",
    why="Yarpağın oyunu bir hasildir. Nə modeli çağırdıq, nə də qarışıq sətirlər düzəltdik.",
    slips=[
        Slip(
            lambda q, a, p, S: leaf.leaf_game(q, p, a, S),
            "Siyahıları qarışdırmısınız: məlum əlamətə `a[j]`, naməluma `p[j]` aiddir.",
        ),
        Slip(
            lambda q, a, p, S: q * prod(a[j] for j in S),
            "Naməlum əlamətin qapısından hamı yox, gələnlərin `p[j]` hissəsi keçir.",
        ),
        Slip(
            lambda q, a, p, S: leaf.leaf_game(q, np.ones(len(a)), p, S),
            "Məlum əlamət qapını bağlaya da bilər: 1 yox, `a[j]` yazın.",
        ),
    ],
)(leaf.leaf_game)


_LEAVES = [
    (160, [1, 0], [0.5, 0.5]),
    (200, [1], [0.5]),
    (60, [1, 0, 1], [0.5, 0.25, 0.8]),
    (12, [1, 1, 1], [0, 0, 1]),
]

leaf_shap = exercise(
    cases=_LEAVES,
    hint="`v(S)` birinci tapşırıqdakı funksiyanı `q`, `a`, `p` və `S` ilə çağırır. Oyunçular "
    "qapıların nömrələridir: 0-dan başlayır, sayı isə `a` siyahısının uzunluğu qədərdir.",
    why="Yeni düstur lazım olmadı: bu, yeddinci dərsin hesabıdır, yalnız oyunçular azdır.",
    slips=[
        Slip(lambda q, a, p: leaf.leaf_shap(1, a, p), "Yarpaqdakı `q` proqnozu unudulub."),
        Slip(
            lambda q, a, p: leaf.leaf_shap(q, p, a),
            "İşarələr tərsinədir: `leaf_game`-ə əvvəl `a`, sonra `p` verilir.",
        ),
        Slip(
            lambda q, a, p: shapley_values(lambda S: leaf.leaf_game(q, a, p, S), a),
            "Oyunçular `a`-dakı sıfır və birlər yox, qapıların nömrələridir: `range` işlədin.",
        ),
        Slip(
            lambda q, a, p: shapley_values(lambda S: leaf.leaf_game(q, a, p, S), len(a)),  # type: ignore[arg-type]
            "Oyunçuların sayını yox, nömrələrini verin: `len(a)` əvəzinə `range(len(a))`.",
        ),
    ],
)(leaf.leaf_shap)


def _leaf(q: float, *conditions: tuple[int, float, float, float]) -> leaf.Leaf:
    columns = map(list, zip(*conditions, strict=True))
    return {"q": q, **dict(zip(["features", "low", "high", "p"], columns, strict=True))}


_STUMP = [_leaf(100, (0, -inf, 70, 0.5)), _leaf(200, (0, 70, inf, 0.5))]
_UNEVEN = [
    _leaf(10, (2, -inf, 0.5, 0.25)),
    _leaf(40, (1, -inf, 10, 0.6), (2, 0.5, inf, 0.75)),
    _leaf(-20, (1, 10, inf, 0.4), (2, 0.5, inf, 0.75)),
]


def _reached(leaves: list[leaf.Leaf], x: Array) -> list[leaf.Leaf]:
    return [one for one in leaves if leaf.meets(one, x).all()]


def _with_base(base: float, leaves: list[leaf.Leaf], x: Array) -> tuple[float, Array]:
    return base, leaf.tree_shap(leaves, x)[1]


def _first_known(leaves: list[leaf.Leaf], x: Array) -> float:
    return sum(leaf.leaf_game(one["q"], leaf.meets(one, x), one["p"], {0}) for one in leaves)


tree_shap = exercise(
    cases=[(_STUMP, [90, 5]), (_UNEVEN, [90, 5, 1]), (_UNEVEN, [50, 15, 0])],
    hint="Baza dəyəri boş koalisiyanın qazancıdır; boş çoxluq `set()` kimi yazılır. Yarpağın "
    "paylarını isə ikinci tapşırıqdakı funksiya verir.",
    why="Bu, Tree SHAP-dır. Oyunlar toplananda baza dəyərləri də, paylar da toplanır.",
    slips=[
        Slip(
            lambda leaves, x: _with_base(sum(one["q"] for one in leaves), leaves, x),
            "Paylar düzdür. Baza dəyərinə `q` ədədinin hamısı yox, boş koalisiyanın qazancı düşür.",
        ),
        Slip(
            lambda leaves, x: _with_base(_reached(leaves, x)[0]["q"], leaves, x),
            "Baza dəyərinin yerinə proqnoz alındı: tam yox, boş koalisiya lazımdır.",
        ),
        Slip(
            lambda leaves, x: _with_base(_first_known(leaves, x), leaves, x),
            "`{0}` boş koalisiya deyil: onda birinci əlamət məlumdur. Boş çoxluq `set()`-dir.",
        ),
        Slip(
            lambda leaves, x: leaf.tree_shap(_reached(leaves, x), x),
            "Yalnız sətrin düşdüyü yarpağı saymısınız. O biri yarpaqlar da paylara təsir edir.",
        ),
    ],
)(leaf.tree_shap)

boosting_shap = exercise(
    cases=[
        (150, 0.5, np.array([0, 4]), np.array([[40, 10], [20, -6]])),
        (-1.6, 0.1, np.array([0.2, -0.1, 0.3]), np.array([[1, 0, 2], [0.5, 0.5, 0], [-1, 3, 0]])),
        (0, 1, np.array([7]), np.array([[1, 2]])),
    ],
    hint="`start` heç bir əlamətdən asılı deyil, ona görə yalnız baza dəyərinə düşür. `rate` isə "
    "ağacdan gələn hər şeyə vurulur.",
    why="Additivlik: proqnozlar necə birləşirsə, baza dəyərləri və paylar da elə birləşir. "
    "Meşə üçün `start` 0, `rate` isə 1 / (ağacların sayı) olur.",
    slips=[
        Slip(
            lambda start, rate, bases, phis: leaf.boosting_shap(0, rate, bases, phis),
            "Baza dəyərinə `start`-ı əlavə etməmisiniz.",
        ),
        Slip(
            lambda start, rate, bases, phis: leaf.boosting_shap(start, 1, bases, phis),
            "Öyrənmə sürətini unutmusunuz: hər ağacın cavabı `rate`-ə vurulur.",
        ),
        Slip(
            lambda start, rate, bases, phis: leaf.boosting_shap(
                start, rate / len(bases), bases, phis
            ),
            "Ədədi ortanı meşə götürür. Boosting-də ağacların cavabları toplanır.",
        ),
        Slip(
            lambda start, rate, bases, phis: (start, rate * np.sum(phis, axis=0)),
            "Paylar düzdür. Ağacların öz baza dəyərləri də modelin baza dəyərinə daxildir.",
        ),
        Slip(
            lambda start, rate, bases, phis: (start + sum(bases), rate * np.sum(phis, axis=0)),
            "Paylar düzdür. Ağacların baza dəyərlərini də `rate`-ə vurun.",
        ),
        Slip(
            lambda start, rate, bases, phis: (start + rate * sum(bases), np.sum(phis, axis=0)),
            "Baza dəyəri düzdür. Payları da `rate`-ə vurun.",
        ),
        Slip(
            lambda start, rate, bases, phis: (start + rate * sum(bases), rate * np.sum(phis)),
            "Bütün paylar bir ədədə qarışdı. Hər sütunu ayrıca toplayın: `axis=0`.",
        ),
        Slip(
            lambda start, rate, bases, phis: (
                start + rate * sum(bases),
                start + rate * np.sum(phis, axis=0),
            ),
            "`start` heç bir əlamətin payı deyil: onu yalnız baza dəyərinə əlavə edin.",
        ),
    ],
)(leaf.boosting_shap)


def _small_models() -> list[tuple[Any, Array, Array]]:
    from sklearn.ensemble import GradientBoostingClassifier

    X = np.array([[30.0, 80], [35, 105], [45, 90], [60, 85], [65, 110], [70, 100]])
    model = GradientBoostingClassifier(n_estimators=5, max_depth=2, random_state=0)
    model.fit(X, [0, 0, 0, 0, 1, 1])
    return [(model, X[4], X), (model, X[1], X[2:]), (model, X[5], X[:3])]


def _by_shap(model: Any, x: Array, *background: Array, **options: str) -> Array:
    import shap

    return shap.TreeExplainer(model, *background, **options).shap_values(x)


@exercise(
    cases=_small_models,
    hint="`shap.TreeExplainer` bu dəfə üç arqument alır: modeli, fonu və `model_output`-u. Sonra "
    "`x`-i onun `shap_values` metoduna verin.",
    why="Bu payların cəmi adamın ehtimalı ilə fonun orta ehtimalının fərqidir. 100-ə vursanız, "
    "faiz bəndi alınar. Kitabxana log-odds paylarını sadəcə kiçildir, ona görə nəticə "
    "Kernel SHAP-ın cavabından bir qədər fərqlənə bilər.",
    slips=[
        Slip(_by_shap, 'Bunlar log-odds paylarıdır: `model_output="probability"` çatışmır.'),
        Slip(
            lambda model, x, background: _by_shap(model, x, model_output="probability"),
            "Fonu unutmusunuz: onu modeldən dərhal sonra verin.",
        ),
        Slip(
            lambda model, x, background: _by_shap(model, x),
            "Bunlar fonsuz log-odds paylarıdır. Ehtimal şkalası üçün fon da verilməlidir.",
        ),
        Slip(
            lambda *case: 1 / (1 + np.exp(-_by_shap(*case))),
            "Siqmoidi ayrı-ayrı paylara tətbiq etmək olmaz: sıfır pay da 0.5-ə çevrilər.",
        ),
    ],
    notebook_only=True,
)
def probability_shares(model: Any, x: Array, background: Array) -> Array:
    import shap

    explainer = shap.TreeExplainer(model, background, model_output="probability")
    return explainer.shap_values(x)


def _against_each(q: float, a: Array, background: Array) -> Array:
    return np.array([leaf.leaf_shap(q, a, row) for row in background])


leaf_with_background = exercise(
    cases=[
        (100, [1, 1], np.array([[0, 0], [0, 1]])),
        (160, [1, 0], np.array([[1, 1], [0, 0], [0, 1]])),
        (60, [1, 0, 1], np.array([[1, 1, 0], [0, 1, 1], [0, 0, 0], [1, 1, 1]])),
    ],
    hint="Hər fon sətri üçün `leaf_shap`-ı çağırın: `p`-nin yerinə həmin sətri verin. Alınan "
    "siyahını `np.array` ilə cədvələ çevirib hər sütunun ədədi ortasını tapın.",
    why="Ağacın təlimdə gördüyü saylar burada heç lazım olmadı. Ona görə sualların sırası da "
    "cavaba təsir edə bilmir.",
    slips=[
        Slip(
            lambda q, a, background: leaf.leaf_shap(q, a, background.mean(axis=0)),
            "Fonu bir «orta mənzillə» əvəz etmisiniz. Əvvəlcə hər sətirlə payları tapın, ədədi "
            "ortanı sonra götürün.",
        ),
        Slip(
            _against_each,
            "Bunlar hər fon sətri ilə ayrıca tapılan paylardır. Ədədi ortanı tapmaq qalıb.",
        ),
        Slip(
            lambda *case: _against_each(*case).mean(),
            "Bütün paylar bir ədədə qarışdı. Ədədi ortanı hər sütunda ayrıca götürün: `axis=0`.",
        ),
        Slip(lambda *case: _against_each(*case).sum(axis=0), "Cəmi fonun ölçüsünə bölmək qalıb."),
    ],
)(leaf.leaf_with_background)
