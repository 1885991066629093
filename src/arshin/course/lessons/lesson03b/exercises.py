"""Lesson 03b's exercises."""

from typing import Any

import numpy as np

from arshin.course.exercise import Slip, exercise


def _errors(hours: np.ndarray, passed: np.ndarray) -> np.ndarray:
    return ((hours >= np.unique(hours)[:, None]) != passed).sum(axis=1)


@exercise(
    cases=[
        (np.array([2, 4, 6]), np.array([0, 1, 1])),
        (np.arange(1, 9), np.array([0, 0, 1, 0, 0, 1, 1, 1])),
        (np.array([9, 3, 5, 3, 7]), np.array([1, 0, 0, 0, 1])),
    ],
    hint="Proqnozu `passed` ilə tutuşdurun. `np.argmin(errors)` ən yaxşı sərhədin "
    "nömrəsidir; sərhədin özü `cuts` massivindədir.",
    why="Böyük modellərdə seçiləsi ədədlər çoxdur və hamısını bir-bir yoxlamaq olmur. Amma məqsəd "
    "eynidir: məlum cavablara ən yaxşı uyğun gələn ədədləri tapmaq.",
    slips=[
        Slip(
            lambda *case: np.argmin(_errors(*case)),
            "Bu, sərhədin nömrəsidir. Onun özünü `cuts` massivindən götürün.",
        ),
        Slip(
            lambda *case: min(_errors(*case)),
            "Bu, ən az səhv sayıdır. Həmin sayı verən sərhədi qaytarın.",
        ),
        Slip(
            lambda hours, passed: fit_cut(hours, 1 - passed),
            "Ən pis sərhədi tapmısınız. Səhvləri `!=` ilə sayın və ən azını axtarın.",
        ),
        Slip(
            lambda hours, passed: hours[np.argmin(_errors(hours, passed))],
            "Nömrə `hours` massivinə yox, sıralanmış `cuts` massivinə aiddir.",
        ),
    ],
)
def fit_cut(hours: np.ndarray, passed: np.ndarray) -> int:
    cuts, errors = np.unique(hours), []
    for cut in cuts:
        predicted = np.where(hours >= cut, 1, 0)
        wrong = predicted != passed
        errors.append(wrong.sum())
    return cuts[np.argmin(errors)]


def _s_curve(z: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-z))


@exercise(
    cases=[
        (np.array([[5, 2], [8, 0], [2, 1]]), np.array([0.8, -0.5]), -3),
        (np.array([[1, 0], [2, 3]]), np.array([1, -1]), 0.5),
        (np.array([[1, 2, 3], [0, 0, 0]]), np.array([0.5, 0, -0.2]), 1),
    ],
    hint="`X * w` hər sütunu öz əmsalına vurur. Sonra hər sətri toplayın və `b` əlavə edin.",
    why="`predict_proba(X)[:, 1]` elə bu iki sətri hesablayır. Müsbət əmsallı əlamət böyüdükcə "
    "ehtimal artır, mənfi əmsallı böyüdükcə azalır.",
    slips=[
        Slip(lambda X, w, b: pass_chance(X, w, 0), "Sərbəst həddi, yəni `b`-ni unutmusunuz."),
        Slip(
            lambda X, w, b: _s_curve(X * w + b),
            "Hər damaya ayrıca ehtimal alındı. Sətirləri `.sum(axis=1)` ilə toplayın.",
        ),
        Slip(
            lambda X, w, b: _s_curve((X * w).sum(axis=0) + b),
            "Sütunları toplamısınız. Hər şagirdə bir xal düşməsi üçün `axis=1` lazımdır.",
        ),
        Slip(
            lambda X, w, b: _s_curve((X * w).sum() + b),
            "Bütün şagirdlərin xalını bir yerə toplamısınız. `axis=1` yazın.",
        ),
        Slip(
            lambda X, w, b: _s_curve((X * w + b).sum(axis=1)),
            "`b` hər əlamətə ayrıca əlavə olunub. Onu toplamadan sonra, bir dəfə əlavə edin.",
        ),
    ],
)
def pass_chance(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    z = (X * w).sum(axis=1) + b
    return 1 / (1 + np.exp(-z))


@exercise(
    cases=[
        (np.array([4, 1, 9, 2, 3]), np.array([0, 1, 0, 1, 0]), 3),
        (np.array([0.7, 0.2, 0.5]), np.array([1, 0, 1]), 1),
        (np.array([6, 5, 1, 2, 8, 3, 4]), np.array([0, 1, 1, 1, 0, 0, 1]), 5),
    ],
    hint="`np.argsort(distances)` nömrələri yaxından uzağa düzür. İlk `k` nömrəni kəsin.",
    why="Bu ədəd modelin verdiyi ehtimaldır. Modelin təlimi isə cədvəli yadda saxlamaqdır.",
    slips=[
        Slip(
            lambda distances, passed, k: passed[:k].mean(),
            "Ən yaxınları yox, siyahıdakı ilk şagirdləri götürmüsünüz. Əvvəl məsafəyə görə düzün.",
        ),
        Slip(
            lambda distances, passed, k: neighbours_vote(-distances, passed, k),
            "Ən uzaq şagirdləri seçmisiniz. Burada kiçik ədədlər lazımdır, mənfi işarə artıqdır.",
        ),
        Slip(
            lambda distances, passed, k: k * neighbours_vote(distances, passed, k),
            "Bu, keçənlərin sayıdır. Hansı hissənin keçdiyini `.mean()` verir.",
        ),
        Slip(
            lambda distances, passed, k: passed[np.sort(distances)[:k]].mean(),
            "`np.sort` məsafələrin özünü verir. Şagirdlərin nömrələrini `np.argsort` verir.",
        ),
        Slip(
            lambda distances, passed, k: np.sort(distances)[:k].mean(),
            "Orta məsafəni tapmısınız. Səs verən `passed` massividir.",
        ),
    ],
)
def neighbours_vote(distances: np.ndarray, passed: np.ndarray, k: int) -> float:
    nearest = np.argsort(distances)[:k]
    return passed[nearest].mean()


@exercise(
    cases=[
        tuple(np.array(percents) / 100)
        for percents in (
            [[30, 15, 0], [31, 18, 25], [29, 20, 27]],
            [[22, 14, 10, 2], [24, 19, 17, 23], [25, 18, 21, 26]],
            [[12, 8, 1], [13, 16, 22], [15, 14, 20]],
        )
    ],
    hint="Hər dəstin bir işi var. Hansında seçim edirik? Seçimimiz hansına təsir etmir?",
    why="Başqa model test dəstində daha yaxşı görünsə də, seçimi dəyişmirik. Dəyişsək, test dəsti "
    "ikinci validasiya dəstinə çevrilər və ölçməyə heç nə qalmaz.",
    slips=[
        Slip(
            lambda train, valid, test: (np.argmin(train), test[np.argmin(train)]),
            "Təlim dəstinə görə seçmisiniz. Orada əzbərçi qalib gəlir.",
        ),
        Slip(
            lambda train, valid, test: (np.argmin(test), min(test)),
            "Test dəstinə görə seçmisiniz. İndi oradakı nəticə olduğundan yaxşı görünür.",
        ),
        Slip(
            lambda train, valid, test: (np.argmin(valid), min(valid)),
            "Seçim düzdür. Amma qalibin validasiya nəticəsində bəxt də var: müdirə onu deməyin.",
        ),
        Slip(
            lambda train, valid, test: (np.argmin(valid), min(test)),
            "Seçim düzdür, amma ən kiçik test səhvi başqa modelin ola bilər.",
        ),
        Slip(
            lambda train, valid, test: (np.argmax(valid), test[np.argmax(valid)]),
            "Massivlərdə səhvlər yazılıb: ən böyüyü yox, ən kiçiyi yaxşıdır.",
        ),
    ],
)
def choose_and_report(
    train_errors: np.ndarray, valid_errors: np.ndarray, test_errors: np.ndarray
) -> tuple[np.integer, float]:
    best = np.argmin(valid_errors)
    return best, test_errors[best]


def _judge_split(result: Any, n: int, n_test: int, seed: int) -> str | None:
    """Any shuffled split of the right sizes is right."""
    train, test = (sorted(part) for part in result)
    if len(test) != n_test:
        return f"test dəstində {n_test} sətir olmalıdır, sizdə {len(test)} sətir var."
    if set(train) & set(test):
        return "bəzi sətirlər həm təlim, həm də test dəstinə düşüb."
    if sorted(train + test) != list(range(n)):
        return "hər sətrin nömrəsi düz bir dəfə işlənməlidir."
    if n > 20 and test[-1] - test[0] == n_test - 1:  # a few rows may be adjacent by chance
        return "test dəstinə ardıcıl sətirlər düşüb: nömrələr qarışdırılmayıb."
    return None


def _drawn_with_repeats(n: int, n_test: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    order = np.random.default_rng(seed).choice(n, size=n)
    return order[n_test:], order[:n_test]


@exercise(
    cases=[(8, 2, 0), (40, 10, 1), (100, 30, 2)],
    hint="`rng.permutation(n)` nömrələri qarışdırır. `order[:n_test]` ilk parçadır, "
    "`order[n_test:]` isə qalanı.",
    why="Sonra `X[train]` və `y[train]` yazırıq. Nömrələr eynidir, ona görə adamın əlamətləri "
    "hədəfindən ayrı düşmür.",
    judge=_judge_split,
    slips=[
        Slip(
            lambda *case: split_rows(*case)[::-1],
            "Dəstlərin yerini dəyişmisiniz: `n_test` test dəstinin ölçüsüdür.",
        ),
        Slip(
            _drawn_with_repeats,
            "`choice` və `integers` eyni nömrəni təkrar çəkə bilir. `permutation` işlədin.",
        ),
    ],
)
def split_rows(n: int, n_test: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(seed)
    order = rng.permutation(n)
    train, test = order[n_test:], order[:n_test]
    return train, test
