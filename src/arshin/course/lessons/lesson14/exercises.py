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
    "Onların proqnozlarının orta qiyməti tapılanların hissəsidir.",
    why="Düstur dəyişmədi, yalnız sətirlər seçildi. İstənilən metrikanı altqrupda belə ölçürlər.",
    slips=[
        Slip(
            lambda y, said, groups, name: said[y == 1].mean(),
            "Bu, ümumi recall-dur. Yalnız adı `name` olan altqrupun xəstələrini saxlayın.",
        ),
        Slip(
            lambda y, said, groups, name: said[groups == name].mean(),
            "Altqrupun sağlamlarını da saymısınız. Recall-un məxrəcində yalnız xəstələr durur.",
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
            "Yanlış müsbət faizinin məxrəcində bütün kənd yox, yalnız sağlamlar durur.",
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
    hint="Recall balı həddə çatan xəstələrin hissəsidir: `ill_scores` ilə müqayisənin orta "
    "qiyməti. O, hələ `target` qədərdirsə, həddi qaldırmaq olar.",
    why="Ən yüksək həddi götürürük, çünki lazım olan recall-u ən az boş siqnalla o verir.",
    slips=[
        Slip(
            _searching(lambda ill, t, target: (ill > t).mean() >= target),
            "Balı həddə bərabər olan xəstə də çağırılır: `>` yox, `>=` yazın.",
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


def _split_by_row(person: Any, k: int) -> tuple[Any, Any]:
    rows = np.arange(len(person))
    is_test = rows % k == 0
    return rows[~is_test], rows[is_test]


@exercise(
    cases=[
        (np.array([0, 0, 1, 1, 2, 2]), 2),
        (np.array([0, 1, 2, 3, 0, 1, 2, 3]), 3),
        (np.array([4, 1, 1, 0, 2, 3, 4, 4]), 4),
    ],
    hint="Sətrin hansı dəstə düşəcəyini indi nə həll edir: sətrin nömrəsi, yoxsa sahibinin?",
    why="Qərar yalnız adamın nömrəsindən asılıdır, ona görə onun bütün sətirləri bir yerə düşür. "
    "«Adam» yerinə ailə, bina və ya məktəb də ola bilər.",
    planted=_split_by_row,
    slips=[
        Slip(
            lambda person, k: split_by_person(person, k)[::-1],
            "Adamlar düz ayrılıb, amma sıra tərsdir: əvvəl təlim, sonra test.",
        ),
        Slip(
            lambda person, k: [person[rows] for rows in split_by_person(person, k)],
            "Adamların nömrələrini qaytarmısınız. Bizə onların sətirlərinin nömrələri lazımdır.",
        ),
        Slip(
            lambda person, k: (np.flatnonzero(person != k), np.flatnonzero(person == k)),
            "Testə yalnız `k` nömrəli adam düşüb. Nömrəsi `k`-ya bölünənlərin hamısı lazımdır.",
        ),
    ],
)
def split_by_person(person: Any, k: int) -> tuple[Any, Any]:
    rows = np.arange(len(person))
    is_test = person % k == 0
    return rows[~is_test], rows[is_test]


@exercise(
    cases=[
        (np.array([5, 6, 7, 9, 10, 11]), 10, 3),
        (np.array([8, 1, 12, 4, 7, 2]), 8, 4),
        (np.array([3, 1, 2, 4]), 3, 0),
    ],
    hint="Kreditin nəticəsi `months + delay` nömrəli ayda bilinir. Bu ədədi `today` ilə "
    "tutuşdurun. Test dəsti isə gecikmədən asılı deyil.",
    why="İki dəstin arasında boşluq qalır. Onu təlimə qatsaq, model o gün hələ heç kimin "
    "bilmədiyi cavablardan öyrənərdi.",
    slips=[
        Slip(
            lambda months, today, delay: split_by_time(months, today, 0),
            "Son ayların kreditləri verilib, amma nəticəsi hələ bilinmir. `delay` unudulub.",
        ),
        Slip(
            lambda months, today, delay: split_by_time(months, today, delay - 1),
            "Ayın əvvəlindəyik: bu ay bilinəcək nəticələr hələ əlimizdə yoxdur.",
        ),
        Slip(
            lambda months, today, delay: split_by_time(months, today + 1, delay + 1),
            "`today` ayında verilən kreditlər də test dəstinə düşür.",
        ),
        Slip(
            lambda months, today, delay: split_by_time(months, today - delay, 0),
            "Təlim dəsti düzdür. Aradakı kreditlər isə testə də düşmür: onlar artıq verilib.",
        ),
    ],
)
def split_by_time(months: Any, today: int, delay: int) -> tuple[Any, Any]:
    rows = np.arange(len(months))
    train = rows[months + delay < today]
    test = rows[months >= today]
    return train, test


def _except(wrong_job: str, answer: str) -> Function:
    return lambda job: answer if job == wrong_job else choose_split(job)


@exercise(
    cases=[("səs",), ("market",), ("arxiv",)],
    hint="Hər işdə soruşun: model işə düşəndə onun üçün nə yeni olacaq? Adam, vaxt, yoxsa sadəcə "
    "eyni yığından başqa sətir?",
    why="Bölgünü cədvəlin görünüşü yox, modelin görəcəyi iş seçir. Həm adamlar, həm də vaxt yeni "
    "olacaqsa, hər ikisinə görə bölün.",
    slips=[
        Slip(
            _except("market", "adam"),
            "Marketdə adamlar təkrarlanır, amma işdə də elə onlar olacaq. Yeni olan gələn aydır.",
        ),
        Slip(
            _except("market", "sətir"),
            "Qarışıq bölgüdə model müştərinin sonrakı alışlarını görüb əvvəlkini tapacaq.",
        ),
        Slip(
            _except("səs", "sətir"),
            "Onda model testdə tanış səsləri eşidəcək. İşdə isə qarşısına yad adam çıxacaq.",
        ),
        Slip(
            _except("arxiv", "zaman"),
            "Arxivə yeni məktub gəlmir: qalanlar eyni yığındandır, nümunə də püşklə seçilib.",
        ),
    ],
)
def choose_split(job: str) -> str:
    if job == "səs":
        return "adam"
    if job == "market":
        return "zaman"
    return "sətir"  # arxiv
