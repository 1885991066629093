"""Lesson 03b's exercises."""

from functools import partial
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
    hint="Proqnozu `passed` ilə tutuşdurun. `np.argmin(errors)` ən yaxşı həddin "
    "nömrəsidir; həddin özü `cuts` massivindədir.",
    why="Böyük modellərdə seçiləsi ədədlər çoxdur və hamısını bir-bir yoxlamaq olmur. Amma məqsəd "
    "eynidir: məlum cavablara ən yaxşı uyğun gələn ədədləri tapmaq.",
    slips=[
        Slip(
            lambda *case: np.argmin(_errors(*case)),
            "Bu, həddin nömrəsidir. Onun özünü `cuts` massivindən götürün.",
        ),
        Slip(
            lambda *case: min(_errors(*case)),
            "Bu, ən az səhv sayıdır. Həmin sayı verən həddi qaytarın.",
        ),
        Slip(
            lambda hours, passed: fit_cut(hours, 1 - passed),
            "Ən pis həddi tapmısınız. Səhvləri `!=` ilə sayın və ən azını axtarın.",
        ),
        Slip(
            lambda hours, passed: hours[np.argmin(_errors(hours, passed))],
            "Nömrə `hours` massivinə yox, sıralanmış `cuts` massivinə aiddir.",
        ),
    ],
)
def fit_cut(hours: np.ndarray, passed: np.ndarray) -> int:
    cuts = np.unique(hours)
    errors = []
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
    why="Logistik reqressiyanın proqnozu elə bu iki sətirlik kodla hesablanır. Müsbət əmsallı "
    "əlamət böyüdükcə ehtimal artır, mənfi əmsallı böyüdükcə azalır.",
    slips=[
        Slip(lambda X, w, b: pass_chance(X, w, 0), "`b`-ni əlavə etməyi unutmusunuz."),
        Slip(
            lambda X, w, b: _s_curve(X * w + b),
            "Hər dama üçün ayrıca ehtimal alındı. Hər sətri `.sum(axis=1)` ilə toplayın.",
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
            "`b` hər əlamətə ayrıca əlavə olunub. Əvvəl sətri toplayın, sonra `b`-ni əlavə edin.",
        ),
    ],
)
def pass_chance(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    z = (X * w).sum(axis=1) + b
    return 1 / (1 + np.exp(-z))


_OPTIONS = np.arange(1, 13).reshape(12, 1)


def _logistic(X: np.ndarray, passed: np.ndarray) -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression().fit(X, passed)


def _enough(X: np.ndarray, passed: np.ndarray, goal: float) -> np.ndarray:
    return _logistic(X, passed).predict_proba(_OPTIONS)[:, 1] >= goal


@exercise(
    cases=lambda: [
        (np.arange(1, 9)[:, None], np.array([0, 0, 1, 0, 0, 1, 1, 1]), 0.8),
        (np.arange(1, 9)[:, None], np.array([0, 0, 1, 0, 0, 1, 1, 1]), 0.97),
        (np.array([[1], [2], [5], [6]]), np.array([0, 0, 1, 1]), 0.7),
    ],
    hint="`LogisticRegression().fit(X, passed)` modeli öyrədir. `predict_proba(options)` "
    "cavabından 1 nömrəli sütunu götürün. `chances >= goal` maskası yararlı saatları seçir.",
    why="Yarat, `fit` et, soruş. scikit-learn-ün bütün modelləri bu üç addımla işləyir.",
    notebook_only=True,
    slips=[
        Slip(
            lambda X, passed, goal: _OPTIONS[_enough(X, 1 - passed, goal)].min(),
            "Kəsilmək ehtimalını götürmüsünüz. Keçmək ehtimalı 1 nömrəli sütundadır.",
        ),
        Slip(
            lambda X, passed, goal: _OPTIONS[_logistic(X, passed).predict_proba(_OPTIONS) >= goal],
            "`predict_proba` hər saata iki ehtimal verir. Keçmək ehtimallarını `[:, 1]` seçir.",
        ),
        Slip(
            lambda X, passed, goal: hours_needed(X, passed, 0.5),
            "`predict` ehtimalı 0.5-dən böyük olan hər kəsə «keçəcək» deyir. `predict_proba`-nın "
            "verdiyi ehtimalı `goal` ilə tutuşdurun.",
        ),
        Slip(
            lambda *case: _OPTIONS[_enough(*case)],
            "Yararlı saatları düz seçmisiniz. İndi onların ən kiçiyini götürün.",
        ),
        Slip(
            lambda *case: _enough(*case).argmax(),
            "Bu, saatın nömrəsidir. Onun özünü `options` cədvəlindən götürün.",
        ),
    ],
)
def hours_needed(X: np.ndarray, passed: np.ndarray, goal: float) -> int:
    from sklearn.linear_model import LogisticRegression

    options = np.arange(1, 13).reshape(12, 1)  # 1, 2, ..., 12 saat
    model = LogisticRegression().fit(X, passed)
    chances = model.predict_proba(options)[:, 1]
    return options[chances >= goal].min()


@exercise(
    cases=[
        tuple(np.array(percents) / 100)
        for percents in (
            [[30, 15, 0], [31, 18, 25], [29, 20, 27]],
            [[22, 14, 10, 2], [24, 19, 17, 23], [25, 18, 21, 26]],
            [[12, 8, 1], [13, 16, 22], [15, 14, 20]],
        )
    ],
    hint="Hər dəstin bir işi var. Hansında seçim edirik? Hansı dəst seçimimizə təsir etmir?",
    why="Başqa model test dəstində daha yaxşı görünsə də, seçimi dəyişmirik. Dəyişsək, test dəsti "
    "ikinci validasiya dəstinə çevrilər və ölçmək üçün dəst qalmaz.",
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
            "Seçim düzdür. Amma validasiya dəstində qalibə bəxt də kömək edib: hesabata oradakı "
            "nəticəni yazmayın.",
        ),
        Slip(
            lambda train, valid, test: (np.argmin(valid), min(test)),
            "Seçim düzdür, amma ən kiçik test səhvi başqa modelə aid ola bilər.",
        ),
        Slip(
            lambda train, valid, test: (np.argmax(valid), test[np.argmax(valid)]),
            "Massivlərdə səhv faizləri yazılıb: ən böyüyü yox, ən kiçiyi yaxşıdır.",
        ),
    ],
)
def choose_and_report(
    train_errors: np.ndarray, valid_errors: np.ndarray, test_errors: np.ndarray
) -> tuple[np.integer, float]:
    best = np.argmin(valid_errors)
    return best, test_errors[best]


def _tables() -> list[tuple[np.ndarray, np.ndarray]]:
    """Eight students, and then noisy tables whose columns have very different units."""
    rng = np.random.default_rng(0)
    tables: list[tuple[np.ndarray, np.ndarray]] = [
        (np.arange(1, 9)[:, None], np.array([0, 0, 1, 0, 0, 1, 1, 1]))
    ]
    for rows in (40, 120):
        X = rng.normal(size=(rows, 6))
        y = (X[:, 0] + rng.normal(size=rows) > 0).astype(int)
        tables.append((X * [0.01, 1, 1, 1, 10, 10], y))
    return tables


def _error(
    X: Any, y: Any, learnt: str = "train", tried: str = "valid", scaled: bool = True
) -> float:
    """The error of a model that learns from one part of the rows and is tried on another."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import train_test_split
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    everyone = np.arange(len(y))
    train, valid = train_test_split(everyone, test_size=0.5, random_state=0)
    rows = {"train": train, "valid": valid, "all": everyone}
    model = make_pipeline(StandardScaler() if scaled else None, LogisticRegression())
    model.fit(X[rows[learnt]], y[rows[learnt]])
    return 1 - model.score(X[rows[tried]], y[rows[tried]])


@exercise(
    cases=_tables,
    hint="`train_test_split` dörd şey qaytarır: `X_train, X_valid, y_train, y_valid`. Zənciri "
    "birinci yarıda öyrədin, `score`-u ikinci yarıda çağırın.",
    why="Böl, öyrət, görmədiyi sətirlərdə ölç. Kursun qalan hissəsində hər model bu yolu keçəcək.",
    notebook_only=True,
    slips=[
        Slip(
            partial(_error, tried="train"),
            "Modeli öyrəndiyi sətirlərdə ölçmüsünüz. Tural da ev tapşırığında səhv etmirdi.",
        ),
        Slip(
            partial(_error, learnt="all"),
            "Modeli bütün sətirlərlə öyrətmisiniz: o, imtahan suallarını qabaqcadan görüb.",
        ),
        Slip(partial(_error, scaled=False), "Zəncirdə `StandardScaler()` çatışmır."),
        Slip(
            lambda X, y: 1 - _error(X, y),
            "`score` accuracy-ni verir. Səhv faizi üçün onu 1-dən çıxın.",
        ),
    ],
)
def honest_error(X: np.ndarray, y: np.ndarray) -> float:
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import train_test_split
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    X_train, X_valid, y_train, y_valid = train_test_split(X, y, test_size=0.5, random_state=0)
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, y_train)
    return 1 - model.score(X_valid, y_valid)


@exercise(
    cases=[
        (np.array([0, 1, 0, 1]), np.array([0.1, 0.4, 0.2, 0.3]), 2),
        (np.array([1, 0, 0, 1, 1, 0]), np.array([0.7, 0.6, 0.1, 0.4, 0.2, 0.3]), 3),
        (np.array([0, 1, 1, 0, 1]), np.array([96, 118, 88, 121, 104]), 1),
    ],
    hint="Ən böyük xalların nömrələri `order` massivinin sonundadır. Mənfi nömrə sondan sayılır: "
    "`a[-2:]` son iki damadır. Sonra `y_true`-dan həmin nömrəli damaları götürüb toplayın.",
    why="Burada yalnız sıra vacibdir. Ona görə `scores` ehtimal da ola bilər, santimetr də.",
    slips=[
        Slip(
            lambda y, scores, places: ill_found(y, -scores, places),
            "Ən az şübhəli olanları çağırmısınız. Böyük xallar sıranın sonundadır.",
        ),
        Slip(
            lambda y, scores, places: y[np.argsort(scores)[places:]].sum(),
            "`places:` ilk `places` nəfəri atır. Son `places` nəfər üçün sondan sayın.",
        ),
        Slip(
            lambda y, scores, places: np.argsort(scores)[-places:].sum(),
            "Nömrələri toplamısınız. Əvvəl həmin adamların diaqnozunu `y_true`-dan götürün.",
        ),
        Slip(
            lambda y, scores, places: ill_found(y, scores, places) / places,
            "Bu, çağırılanların xəstə olan hissəsidir. Bizə xəstələrin sayı lazımdır.",
        ),
    ],
)
def ill_found(y_true: np.ndarray, scores: np.ndarray, places: int) -> int:
    order = np.argsort(scores)
    called = order[-places:]  # çağırılanların nömrələri
    return y_true[called].sum()
