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
            "Tapılanları saymısınız. İndi onları altqrupdakı xəstələrin sayına bölün.",
        ),
    ],
)
def group_recall(y_true: Any, y_pred: Any, subgroups: Any, name: str) -> float:
    is_counted = (y_true == 1) & (subgroups == name)
    return y_pred[is_counted].mean()


def _called_tables() -> list[tuple[Any]]:
    import pandas as pd

    tables = [
        (["cavan", "cavan", "yaşlı", "yaşlı"], [1, 0, 1, 0], [1, 1, 1, 0]),
        (_PEOPLE[2], _PEOPLE[0], _PEOPLE[1]),
        (list("ABCABCAB"), [1, 0, 1, 1, 1, 0, 0, 1], [1, 1, 1, 0, 1, 0, 1, 1]),
    ]
    return [
        (pd.DataFrame({"qrup": groups, "xəstə": ill, "çağırılıb": np.array(called) == 1}),)
        for groups, ill, called in tables
    ]


@exercise(
    cases=_called_tables,
    hint='Əvvəlcə yalnız çağırılanları saxlayın: `table[table["çağırılıb"]]`. Sonra onları qrupa '
    "görə yığıb `xəstə` sütununun ədədi ortasını götürün.",
    why="Metrikanın məxrəcindəki sətirləri seçir, qalanını `groupby`-a tapşırırsınız. Recall və "
    "yanlış müsbət faizi də belə tapılır.",
    slips=[
        Slip(
            lambda table: table.groupby("qrup")["xəstə"].mean().to_dict(),
            "Bu, yayılmadır. Precision yalnız çağırılanların arasında hesablanır.",
        ),
        Slip(
            lambda table: table[table["xəstə"] == 1].groupby("qrup")["çağırılıb"].mean().to_dict(),
            "Bu, recall-dur. Xəstələrdən yox, çağırılanlardan başlayın.",
        ),
    ],
    notebook_only=True,
)
def precision_by_group(table: Any) -> dict[str, float]:
    called = table[table["çağırılıb"]]
    return called.groupby("qrup")["xəstə"].mean().to_dict()


@exercise(
    cases=[(20, 80, 0.8, 0.8), (50, 50, 0.8, 0.8), (30, 170, 0.5, 0.25), (10, 40, 0.9, 0.6)],
    hint="Tapılanlar `ill * recall` qədərdir. Onları precision-a bölsəniz, bütün çağırılanlar "
    "alınar. Çağırılanların neçəsi sağlamdır?",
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


@exercise(
    cases=_repeated_people,
    hint='`cross_val_score` funksiyasına `cv=GroupKFold(k)`, `groups=person` və `scoring="roc_auc"`'
    " verin. Sonda nəticələrin ədədi ortasını götürün.",
    why="`person` modelə əlamət kimi verilmir, yalnız bölgüyə kömək edir. «Adam» yerinə müştəri, "
    "ailə və ya məktəb də ola bilər.",
    slips=[
        Slip(
            _mixed_rows,
            "`cv` ədəd olanda `groups` nəzərə alınmır və sətirlər bölünür. `GroupKFold(k)` yazın.",
        ),
    ],
    notebook_only=True,
)
def auc_on_new_people(X: Any, y: Any, person: Any, k: int) -> float:
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import GroupKFold, cross_val_score

    model = LogisticRegression()
    return cross_val_score(model, X, y, cv=GroupKFold(k), groups=person, scoring="roc_auc").mean()


@exercise(
    cases=[
        (np.array([5, 6, 7, 9, 10, 11]), 10, 3),
        (np.array([8, 1, 12, 4, 7, 2]), 8, 4),
        (np.array([3, 1, 2, 4]), 3, 0),
    ],
    hint="Gəlişin nəticəsi `months + delay` nömrəli ayda bilinir. Bu ədədi `today` ilə "
    "tutuşdurun. Test dəsti isə gecikmədən asılı deyil.",
    why="İki dəstin arasında boşluq qalır. O ayları təlimə qatsaq, model hələ heç kimin "
    "bilmədiyi cavablardan öyrənərdi. Kreditdə bu boşluq bir il də ola bilər.",
    slips=[
        Slip(
            lambda months, today, delay: split_by_time(months, today, 0),
            "Son aylardakı gəlişlərin nəticəsi hələ bilinmir. `delay`-i nəzərə alın.",
        ),
        Slip(
            lambda months, today, delay: split_by_time(months, today, delay - 1),
            "Ayın əvvəlindəyik: bu ay bilinəcək nəticələr hələ əlimizdə yoxdur.",
        ),
        Slip(
            lambda months, today, delay: split_by_time(months, today + 1, delay + 1),
            "`today` ayındakı gəlişlər də test dəstinə düşür.",
        ),
        Slip(
            lambda months, today, delay: split_by_time(months, today - delay, 0),
            "Təlim dəsti düzdür. Aradakı gəlişlər isə testə də düşmür: onlar keçmişdə qalıb.",
        ),
    ],
)
def split_by_time(months: Any, today: int, delay: int) -> tuple[Any, Any]:
    rows = np.arange(len(months))
    train = rows[months + delay < today]
    test = rows[months >= today]
    return train, test
