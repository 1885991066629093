"""Lesson 03a's exercises."""

from io import StringIO
from typing import Any

import numpy as np

from arshin.course.exercise import Slip, exercise


@exercise(
    cases=[
        (np.array([45, 20]), np.array([40, 25])),
        (np.array([50, 30, 30]), np.array([40, 32, 30])),
        (np.array([10, 10, 10, 10]), np.array([12, 15, 9, 20])),
    ],
    hint="Üç addımdır: fərqi tapın, `np.abs` ilə işarələri atın, `.mean()` çağırın.",
    why="Bu ədədə orta mütləq xəta (mean absolute error) deyilir. Massivdə üç ədəd də olsa, üç "
    "milyon da olsa, kod eyni qalır.",
    slips=[
        Slip(
            lambda guessed, actual: (guessed - actual).mean(),
            "Artıq və əskik təxminlər bir-birini yox edir. Əvvəl fərqlərin modulunu götürün.",
        ),
        Slip(
            lambda guessed, actual: abs((guessed - actual).mean()),
            "Modulu gec götürmüsünüz: əvvəl `np.abs`, sonra `.mean()` gəlməlidir.",
        ),
        Slip(
            lambda guessed, actual: abs(guessed - actual).sum(),
            "Bu, bütün günlərin cəmidir. Bir günə düşən səhvi `.mean()` verir.",
        ),
        Slip(
            lambda guessed, actual: abs(guessed - actual),
            "Hər günün səhvini düz tapmısınız. İndi onların ədədi ortasını götürün.",
        ),
    ],
)
def mean_miss(guessed: np.ndarray, actual: np.ndarray) -> float:
    return np.abs(guessed - actual).mean()


@exercise(
    cases=[
        (np.array([[2, 1, 0], [0, 3, 1]]), np.array([1, 3, 2])),
        (np.array([[20, 12, 8], [10, 10, 5], [15, 9, 6]]), np.array([1, 3, 2])),
        (np.array([[4, 1], [0, 0], [2, 5]]), np.array([0.5, 4])),
    ],
    hint="Əvvəl cədvəli qiymətlərə vurun, sonra toplayın. Hər sətirdən bir ədəd qalmalıdır.",
    why="«Hər sütunu öz ədədinə vur, sətri topla.» Növbəti dərsdə ilk modeliniz də proqnozunu "
    "elə belə hesablayacaq.",
    slips=[
        Slip(
            lambda table, prices: (table * prices).sum(axis=0),
            "Bu, hər növün gətirdiyi puldur. Hər gündən bir ədəd qalması üçün `axis=1` lazımdır.",
        ),
        Slip(
            lambda table, prices: (table * prices).sum(),
            "Bütün günlərin pulunu bir yerə toplamısınız. İstiqaməti `axis` ilə göstərin.",
        ),
        Slip(
            lambda table, prices: table * prices,
            "Hər damanın pulunu tapmısınız. İndi hər sətri toplayın.",
        ),
        Slip(
            lambda table, prices: table.sum(axis=1) * prices,
            "Vaxtından əvvəl toplamısınız: növlər qarışandan sonra onları qiymətə vurmaq olmur.",
        ),
    ],
)
def daily_takings(table: np.ndarray, prices: np.ndarray) -> np.ndarray:
    return (table * prices).sum(axis=1)


@exercise(
    cases=[
        (np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1])),
        (np.array([0, 1, 1, 0, 0, 0, 1]), np.array([1, 1, 0, 0, 0, 0, 1])),
        (np.array([1, 1, 1, 0, 0]), np.array([0, 0, 1, 0, 0])),
    ],
    hint="TN həm həqiqətin, həm də proqnozun 0 olduğu hallardır. Məxrəc isə mənfi halların "
    "sayıdır. Maskadakı `True`-ları `.sum()` sayır.",
    why="Daha qısa da yazmaq olar: `(y_pred[y_true == 0] == 0).mean()`. Əvvəl mənfi halları "
    "seçir, sonra onların hansı hissəsinin düz tanındığını tapırıq.",
    slips=[
        Slip(
            lambda y, said: (y == 0 & said == 0).sum(),
            "Hər müqayisəni öz mötərizəsinə alın və onları `and` ilə yox, `&` ilə birləşdirin.",
        ),
        Slip(
            lambda y, said: ((y == 0) & said == 0).sum() / (y == 0).sum(),
            "İkinci müqayisənin mötərizəsi yoxdur, ona görə `&` ondan əvvəl hesablanır.",
        ),
        Slip(
            lambda y, said: ((y == 0) & (said == 0)).mean(),
            "Bütün halların sayına bölmüsünüz. Məxrəcdə yalnız həqiqətdə 0 olanlar durmalıdır.",
        ),
        Slip(
            lambda y, said: specificity(said, y),
            "Mənfi proqnozların sayına bölmüsünüz. Məxrəcdə həqiqətdə mənfi olanlar durur.",
        ),
        Slip(
            lambda y, said: specificity(1 - y, 1 - said),
            "Bu, recall-dur. Spesifiklik 1-lərə yox, 0-lara baxır.",
        ),
    ],
)
def specificity(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    tn = ((y_true == 0) & (y_pred == 0)).sum()
    return tn / (y_true == 0).sum()


def _order_cases() -> list[tuple[Any, int]]:
    import pandas as pd

    orders = pd.DataFrame(
        {
            "kuryer": ["Elçin", "Tofiq", "Elçin", "Tofiq"],
            "km": [7, 2, 9, 8],
            "dəqiqə": [35, 20, 45, 50],
        }
    )
    return [(orders, 5), (orders, 8), (orders, 1)]


@exercise(
    cases=_order_cases,
    hint='Maska `table["km"] >= least` olur. Onunla sətirləri seçin, `groupby` əməlini isə '
    "seçilmiş cədvələ tətbiq edin.",
    why="Seç, qruplaşdır, ortanı tap: cədvələ verilən sualların çoxu bu üç addımla həll olunur.",
    notebook_only=True,
    slips=[
        Slip(
            lambda table, least: far_minutes(table, 0),
            "Bütün sifarişləri qruplaşdırmısınız. `groupby` seçilmiş sətirlərə tətbiq olunmalıdır.",
        ),
        Slip(
            lambda table, least: far_minutes(table, least + 1),
            "Düz `least` kilometrlik sifariş də sayılır: `>` yox, `>=` yazın.",
        ),
        Slip(
            lambda table, least: table[table["km"] >= least]["dəqiqə"].mean(),
            "Bu, bütün kuryerlər üçün bir ədəddir. Əvvəl kuryerlərə görə qruplaşdırın.",
        ),
    ],
)
def far_minutes(table: Any, least: int) -> Any:
    far = table[table["km"] >= least]
    return far.groupby("kuryer")["dəqiqə"].mean()


class _File(StringIO):
    """A small CSV file, which a verdict shows by its lines."""

    def __repr__(self) -> str:
        return f"<fayl: {' / '.join(self.getvalue().splitlines())}>"


def _blanks(file: StringIO, column: str) -> Any:
    import pandas as pd

    return pd.read_csv(file)[column].isna()


@exercise(
    cases=lambda: [
        (_File("km,dəqiqə\n1,15\n7,\n2,20\n9,45"), "dəqiqə"),
        (_File("km,dəqiqə\n1,15\n7,\n2,20\n9,45"), "km"),
        (_File("ad,yaş\nAysel,\nTural,\nRauf,30"), "yaş"),
    ],
    hint="Faylı `pd.read_csv(file)` oxuyur. `table[column].isna()` maskadır; maskanın hansı "
    "hissəsinin `True` olduğunu nə göstərirdi?",
    why="Yeni faylı açanda ilk sualınız bu olsun: hansı sütunda nə qədər boş dama var?",
    notebook_only=True,
    slips=[
        Slip(
            lambda *case: _blanks(*case).sum(),
            "Bu, boş damaların sayıdır. Sütunun hansı hissəsinin boş olduğunu `.mean()` göstərir.",
        ),
        Slip(lambda *case: 1 - blank_share(*case), "Bu, damaların dolu olan hissəsidir."),
        Slip(
            lambda file, column: blank_share(file, "column"),
            "`column` dəyişəndir, sütunun adı onun içindədir. Onu dırnaqsız yazın.",
        ),
    ],
)
def blank_share(file: StringIO, column: str) -> float:
    import pandas as pd

    table = pd.read_csv(file)
    return table[column].isna().mean()
