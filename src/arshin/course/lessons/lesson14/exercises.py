"""Lesson 14's exercises."""

from typing import Any

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function

_PEOPLE = (
    np.array([1, 1, 0, 1, 1, 0, 1, 0]),
    np.array([1, 0, 0, 1, 1, 1, 0, 1]),
    np.array(["cavan"] * 3 + ["yaşlı"] * 5),
)


@exercise(
    cases=[
        (*_PEOPLE, "cavan"),
        (*_PEOPLE, "yaşlı"),
        (np.array([1, 1, 1, 0]), np.array([0, 1, 1, 1]), np.array(["A", "B", "B", "A"]), "A"),
    ],
    hint="Sayılanlar həm xəstədir, həm də bu altqrupdandır: iki müqayisəni `&` ilə birləşdirin. "
    "Onların proqnozlarının ədədi ortası tapılanların hissəsidir.",
    why="Düstur dəyişmədi, yalnız sətirlər seçildi. İstənilən metrikanı altqrupda belə ölçürlər.",
    slips=[
        Slip(
            lambda y, said, groups, name: said[y == 1].mean(),
            "Bu, ümumi recall-dur. Yalnız adı `name` olan altqrupun xəstələrini saxlayın.",
        ),
        Slip(
            lambda y, said, groups, name: said[groups == name].mean(),
            "Altqrupun sağlamlarını da saymısınız. Recall-un məxrəcində yalnız xəstələr olur.",
        ),
        Slip(
            lambda y, said, groups, name: group_recall(said, y, groups, name),
            "Bu, precision-dır. Çağırılanlardan yox, xəstələrdən başlayın.",
        ),
        Slip(
            lambda y, said, groups, name: said[(y == 1) & (groups == name)].sum(),
            "Tapılanları saymısınız. İndi bu ədədi altqrupdakı xəstələrin sayına bölün.",
        ),
    ],
)
def group_recall(y_true: Any, y_pred: Any, subgroups: Any, name: str) -> float:
    is_counted = (y_true == 1) & (subgroups == name)
    return y_pred[is_counted].mean()


def _scored_tables() -> list[tuple[Any]]:
    import pandas as pd

    tables = [
        (["cavan"] * 3 + ["yaşlı"] * 3, [1, 0, 0, 1, 1, 0], [0.1, 0.02, 0.05, 0.6, 0.3, 0.4]),
        (_PEOPLE[2], _PEOPLE[0], [0.2, 0.05, 0.1, 0.7, 0.4, 0.5, 0.3, 0.1]),
        (list("ABCABCAB"), [1, 0, 1, 1, 1, 0, 0, 1], [0.9, 0.5, 0.2, 0.3, 0.6, 0.4, 0.4, 0.7]),
    ]
    return [(pd.DataFrame({"qrup": g, "xəstə": ill, "xal": p}),) for g, ill, p in tables]


@exercise(
    cases=_scored_tables,
    hint="`roc_auc_score` əvvəl həqiqi sinifləri, sonra xalları alır. Hər ikisini `part` "
    "cədvəlindən götürün.",
    why="İndi hər xəstə yalnız öz yaşıdları ilə müqayisə olunur. `roc_auc_score` əvəzinə istənilən "
    "metrikanı yazmaq olar.",
    slips=[
        Slip(
            lambda table: dict.fromkeys(table["qrup"], auc_by_group(table.assign(qrup=0))[0]),
            "Hər qrupa bütöv cədvəlin AUC-si düşüb. Sütunları `table`-dan yox, `part`-dan götürün.",
        ),
        Slip(
            lambda table: auc_by_group(table.assign(xal=table["xal"] >= 1 / 6)),
            "Xalları hədlə tutuşdurmayın: AUC-yə xalların özü lazımdır.",
        ),
    ],
    notebook_only=True,
)
def auc_by_group(table: Any) -> dict[Any, float]:
    from sklearn.metrics import roc_auc_score

    aucs = {}
    for name, part in table.groupby("qrup"):
        aucs[name] = roc_auc_score(part["xəstə"], part["xal"])
    return aucs


@exercise(
    cases=[(20, 80, 0.8, 0.8), (50, 50, 0.8, 0.8), (30, 170, 0.5, 0.25), (10, 40, 0.9, 0.6)],
    hint="Tapılanlar `ill * recall` qədərdir. Bu ədədi precision-a bölsəniz, çağırılanların "
    "sayı alınar. Çağırılanların neçəsi sağlamdır?",
    why="Funksiya modelin necə qurulduğuna baxmır. Deməli, nəticə istənilən model üçün, hətta "
    "qərarı insan verəndə də doğrudur.",
    slips=[
        Slip(
            lambda ill, healthy, recall, precision: ill * recall / precision / healthy,
            "`tp / precision` bütün çağırılanlardır. Onlardan tapılan xəstələri çıxın.",
        ),
        Slip(
            lambda ill, healthy, *rates: forced_rate(ill, ill + healthy, *rates),
            "Yanlış müsbət faizinin məxrəcində bütün kənd yox, yalnız sağlamlar olur.",
        ),
        Slip(
            lambda ill, healthy, *rates: forced_rate(ill, 1, *rates),
            "Bu, boş siqnalların sayıdır. Onu sağlamların sayına bölün.",
        ),
        Slip(
            lambda ill, healthy, recall, precision: ill * recall * (1 - precision) / healthy,
            "`1 - precision` boş siqnalların tapılanlara yox, bütün çağırılanlara nisbətidir.",
        ),
        Slip(
            lambda *village: 100 * forced_rate(*village),
            "100-ə vurmayın: 5% üçün 0.05 qaytarın.",
        ),
    ],
)
def forced_rate(ill: int, healthy: int, recall: float, precision: float) -> float:
    tp = ill * recall
    fp = tp / precision - tp
    return fp / healthy


def _searching(reaches: Function) -> Function:
    def search(y_true: Any, scores: Any, target: float) -> float:
        ill = scores[y_true == 1]
        return max((t for t in ill if reaches(ill, t, target)), default=0)

    return search


_SCORED = (np.array([1, 0, 1, 1, 0, 1]), np.array([0.9, 0.8, 0.6, 0.3, 0.2, 0.1]))


@exercise(
    cases=[
        (*_SCORED, 0.75),
        (*_SCORED, 0.6),
        (*_SCORED, 1.0),
        (np.array([0, 1, 1, 0, 1]), np.array([0.5, 0.04, 0.2, 0.01, 0.2]), 0.3),
    ],
    hint="`ill_scores >= threshold` tapılan xəstələrin maskasıdır, onun ədədi ortası isə "
    "recall-dur. Recall hələ `target`-dən az deyilsə, həddi qaldırmaq olar.",
    why="Ən yüksək həddi götürürük, çünki lazım olan recall-u ən az boş siqnalla o verir.",
    slips=[
        Slip(
            _searching(lambda ill, t, target: (ill > t).mean() >= target),
            "Xalı həddə bərabər olan xəstə də çağırılır: `>` yox, `>=` yazın.",
        ),
        Slip(
            _searching(lambda ill, t, target: (ill >= t).mean() > target),
            "«Ən azı» deyilib: recall düz `target` qədərdirsə, bu da bəsdir.",
        ),
        Slip(
            _searching(lambda ill, t, target: (ill >= t).sum() >= target),
            "Recall tapılanların sayı yox, hissəsidir: `.mean()` işlədin.",
        ),
    ],
)
def threshold_for(y_true: Any, scores: Any, target: float) -> float:
    ill_scores = scores[y_true == 1]
    best = 0
    for threshold in np.sort(ill_scores):
        recall = (ill_scores >= threshold).mean()
        if recall >= target:
            best = threshold
    return best


def _repeated_people() -> list[tuple[Any, ...]]:
    """Tables in which each person has several rows, and no two people the same number of them."""
    tables = []
    for seed, (people, k) in enumerate([(12, 2), (18, 3), (24, 3)]):
        rng = np.random.default_rng(seed)
        person = rng.permutation(np.repeat(np.arange(people), np.arange(people) + 1))
        is_ill = np.arange(people) // 3 % 2
        X = rng.normal(is_ill[:, None] / 2, 1, (people, 3))
        tables.append((X[person], is_ill[person], person, k))
    return tables


def _mixed_rows(X: Any, y: Any, person: Any, k: int) -> float:
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_score

    return cross_val_score(LogisticRegression(), X, y, cv=k, scoring="roc_auc").mean()


def _by_person(X: Any, y: Any, person: Any, k: int, scoring: str = "roc_auc") -> Any:
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import GroupKFold, cross_val_score

    model = LogisticRegression()
    return cross_val_score(model, X, y, cv=GroupKFold(k), groups=person, scoring=scoring)


@exercise(
    cases=_repeated_people,
    hint='`cross_val_score` funksiyasına `cv=GroupKFold(k)`, `groups=person` və `scoring="roc_auc"`'
    " verin. Sonda nəticələrin ədədi ortasını götürün.",
    why="`person` modelə əlamət kimi verilmir, yalnız bölgüyə kömək edir. Adamın yerində müştəri, "
    "ailə və ya məktəb də ola bilər.",
    slips=[
        Slip(
            _mixed_rows,
            "`cv` ədəd olanda `groups` nəzərə alınmır və sətirlər bölünür. `GroupKFold(k)` yazın.",
        ),
        Slip(_by_person, "Hər mərhələnin öz AUC-si qayıdıb. Onların ədədi ortasını götürün."),
        Slip(
            lambda X, y, person, k: _by_person(X, y, person, k, "accuracy").mean(),
            'Bu, accuracy-dir. AUC üçün `scoring="roc_auc"` yazın.',
        ),
    ],
    notebook_only=True,
)
def auc_on_new_people(X: Any, y: Any, person: Any, k: int) -> float:
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import GroupKFold, cross_val_score

    model = LogisticRegression()
    return cross_val_score(model, X, y, cv=GroupKFold(k), groups=person, scoring="roc_auc").mean()


def _all_other_years(years: Any, test_year: int) -> tuple[Any, Any]:
    is_test = years == test_year
    is_train = ~is_test
    return is_train, is_test


@exercise(
    cases=[
        (np.array([2021, 2022, 2023, 2024]), 2022),
        (np.array([2024, 2021, 2023, 2022, 2023]), 2023),
        (np.array([2022, 2024, 2021, 2024]), 2024),
    ],
    hint="Tutaq ki, bu gün 2022-ci ilin ilk günüdür. Jurnalda hansı illərin sətirləri var?",
    why="Sınaq ilindən sonrakı sətirlər heç bir dəstə düşmür: həmin gün onlar hələ yazılmamışdı.",
    planted=_all_other_years,
    slips=[
        Slip(
            lambda years, test_year: (years <= test_year, years == test_year),
            "İndi sınaq ilinin sətirləri həm təlimə, həm də testə düşür.",
        ),
        Slip(
            lambda years, test_year: (years < test_year, years >= test_year),
            "Təlim dəsti düzdür. Testdə isə yalnız `test_year` ilinin sətirləri qalmalıdır.",
        ),
        Slip(
            lambda years, test_year: (years == test_year - 1, years == test_year),
            "Təlimə yalnız bir il düşüb. Ondan əvvəlki illər də artıq əlinizdədir.",
        ),
    ],
)
def split_by_year(years: Any, test_year: int) -> tuple[Any, Any]:
    is_test = years == test_year
    is_train = years < test_year
    return is_train, is_test
