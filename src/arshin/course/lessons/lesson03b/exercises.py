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
    why="Logistik reqressiyanın proqnozu elə bu iki sətirdir. Müsbət əmsallı əlamət böyüdükcə "
    "ehtimal artır, mənfi əmsallı böyüdükcə azalır.",
    slips=[
        Slip(lambda X, w, b: pass_chance(X, w, 0), "`b`-ni əlavə etməyi unutmusunuz."),
        Slip(
            lambda X, w, b: _s_curve(X * w + b),
            "Hər damaya ayrıca ehtimal alındı. Hər sətri `.sum(axis=1)` ilə toplayın.",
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


def _logistic(X: np.ndarray, y: np.ndarray) -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression().fit(X, y)


@exercise(
    cases=lambda: [
        (np.array([[1], [2], [5], [6]]), np.array([0, 0, 1, 1]), np.array([[3], [7]])),
        (np.array([[5, 2], [8, 0], [2, 1], [6, 4]]), np.array([1, 1, 0, 0]), np.array([[6, 1]])),
        (np.arange(1, 9)[:, None], np.array([0, 0, 1, 0, 0, 1, 1, 1]), np.array([[2], [5], [7]])),
    ],
    hint="Əvvəl `LogisticRegression()` yaradın və onun `fit` metoduna `X` ilə `y`-i verin. Sonra "
    "`predict_proba`-nın cavabından 1 nömrəli sütunu götürün.",
    why="Yarat, `fit` et, soruş. scikit-learn-ün bütün modelləri bu üç addımla işləyir.",
    notebook_only=True,
    slips=[
        Slip(
            lambda X, y, new: _logistic(X, y).predict_proba(new),
            "Hər iki sinfin ehtimalını qaytarmısınız. Bizə yalnız `[:, 1]` sütunu lazımdır.",
        ),
        Slip(
            lambda X, y, new: 1 - fitted_chances(X, y, new),
            "Bu, kəsilmək ehtimalıdır. Keçmək ehtimalı 1 nömrəli sütundadır.",
        ),
        Slip(
            lambda X, y, new: _logistic(X, y).predict_proba(new)[1],
            "`[1]` sütunu yox, sətri, yəni bir şagirdi seçir. Sütun üçün `[:, 1]` yazın.",
        ),
        Slip(
            lambda X, y, new: _logistic(X, y).predict(new),
            "`predict` hazır cavab verir. Ehtimal üçün `predict_proba` lazımdır.",
        ),
        Slip(
            lambda X, y, new: fitted_chances(X, y, X),
            "Köhnə şagirdlər barədə soruşmusunuz. Yeniləri `X_new` cədvəlindədir.",
        ),
    ],
)
def fitted_chances(X: np.ndarray, y: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression().fit(X, y)
    return model.predict_proba(X_new)[:, 1]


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
            "Seçim düzdür. Amma qalibin validasiya nəticəsində bəxt də var: hesabata onu yazmayın.",
        ),
        Slip(
            lambda train, valid, test: (np.argmin(valid), min(test)),
            "Seçim düzdür, amma ən kiçik test səhvi başqa modelə aid ola bilər.",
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
            "Modeli bütün sətirlərlə öyrətmisiniz: imtahan suallarını qabaqcadan görüb.",
        ),
        Slip(partial(_error, scaled=False), "Zəncirdə `StandardScaler()` çatmır."),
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
