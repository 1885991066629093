"""Lesson 13's exercises."""

from typing import Any

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function

_SOLD = np.array([60, 80, 100, 120, 240])
_SALES = [
    (_SOLD, np.array([70, 70, 110, 110, 250])),
    (_SOLD, np.array([60, 80, 100, 120, 200])),
    (np.array([50, 90, 130, 400]), np.array([80, 85, 150, 310])),
]


@exercise(
    cases=_SALES,
    hint="Qalıqları kvadrata yüksəldin (`** 2`), ədədi ortanı tapın, ən sonda `np.sqrt` işlədin.",
    why="Düstur standart kənarlaşmanın düsturuna oxşayır, sadəcə uzaqlıq ədədi ortadan yox, "
    "proqnozdan ölçülür.",
    slips=[
        Slip(
            lambda y, said: ((y - said) ** 2).mean(), "Əvvəlki vahidə qayıtmaq üçün sonda kök alın."
        ),
        Slip(
            lambda y, said: abs(y - said).mean(),
            "Kökü tez almısınız: o, kvadratı yox etdi və MAE alındı. Kök ən sonda gəlir.",
        ),
        Slip(
            lambda y, said: np.sqrt(((y - said) ** 2).sum()),
            "Kökün altında kvadratların cəmi yox, ədədi ortası olmalıdır.",
        ),
        Slip(
            lambda y, said: np.sqrt(((y - said) ** 2).sum()) / len(y),
            "Əvvəl mənzillərin sayına bölün, sonra kök alın.",
        ),
    ],
)
def rmse(y_true: Any, y_pred: Any) -> float:
    return np.sqrt(((y_true - y_pred) ** 2).mean())


def _mae(y_true: Any, y_pred: Any) -> float:
    return np.abs(y_true - y_pred).mean()


def _r2_against(constant: Function) -> Function:
    return lambda y, said: 1 - ((y - said) ** 2).sum() / ((y - constant(y, said)) ** 2).sum()


@exercise(
    cases=[*_SALES, (_SOLD, np.full(5, 220))],
    hint="Baza modelinin proqnozu hər mənzil üçün `y_true.mean()` olur. Hər iki modelin "
    "qalıqlarını kvadrata yüksəldib toplayın.",
    why="R² baza modeli ilə yarışdır: 1 qüsursuzdur, 0 heç-heçədir, mənfi ədəd uduzmaqdır.",
    slips=[
        Slip(
            _r2_against(lambda y, said: said.mean()),
            "Baza modeli proqnozların yox, həqiqi qiymətlərin ədədi ortasını deyir.",
        ),
        Slip(
            _r2_against(lambda y, said: np.median(y)),
            "Median MAE-nin baza modelidir. Kvadratlar üçün ən yaxşı cavab ədədi ortadır.",
        ),
        Slip(
            _r2_against(lambda y, said: 0),
            "Məxrəcdə qiymətlərin yox, onların ortadan fərqinin kvadratları toplanır.",
        ),
        Slip(
            lambda y, said: 1 - _mae(y, said) / _mae(y, y.mean()),
            "R² modullarla yox, kvadratlarla hesablanır.",
        ),
    ],
)
def r2(y_true: Any, y_pred: Any) -> float:
    model_squares = ((y_true - y_pred) ** 2).sum()
    baseline_squares = ((y_true - y_true.mean()) ** 2).sum()
    return 1 - model_squares / baseline_squares


def _divided_at_the_end(y_true: Any, y_pred: Any) -> float:
    misses = np.abs(y_true - y_pred)
    return misses.mean() / y_true.mean()


@exercise(
    cases=_SALES,
    hint="Hər xəta nəyə bölünməlidir: qiymətlərin ədədi ortasına, yoxsa həmin mənzilin qiymətinə?",
    why="Əvvəl bölürük, sonra ədədi ortanı tapırıq. Raufun ədədi isə "
    "sadəcə faizlə yazılmış MAE-dir: ucuz mənzili bahalıdan ayırmır.",
    planted=_divided_at_the_end,
    slips=[
        Slip(
            lambda y, said: (abs(y - said) / said).mean(),
            "Proqnoza bölmüsünüz. Nisbi xəta həqiqi qiymətə nisbətən ölçülür.",
        ),
        Slip(lambda y, said: 100 * mape(y, said), "100-ə vurmayın: 10% üçün 0.1 qaytarın."),
    ],
)
def mape(y_true: Any, y_pred: Any) -> float:
    misses = np.abs(y_true - y_pred)
    return (misses / y_true).mean()


def _choosing(site: Function, bank: Function, agency: Function) -> Function:
    return lambda client, *sales: {"sayt": site, "bank": bank, "agentlik": agency}[client](*sales)


@exercise(
    cases=[(client, *sales) for sales in _SALES[1:] for client in ("sayt", "bank", "agentlik")],
    hint="Hər sifarişçi üçün düşünün. Onun ziyanı nə ilə mütənasibdir: xətanın özü ilə, "
    "kvadratı ilə, yoxsa qiymətə nisbəti ilə?",
    why="Metrika ziyanın düsturudur. Baha deməyin və ucuz deməyin ziyanı fərqlidirsə, 04-cü "
    "dərsdəki kimi onu birbaşa manatla hesablayın.",
    slips=[
        Slip(
            _choosing(mape, _mae, rmse),
            "Bankla agentliyi dəyişik salmısınız. İki dəfə böyük xətanı dörd dəfə ağır sayan "
            "metrika RMSE-dir.",
        ),
        Slip(
            _choosing(_mae, rmse, _mae),
            "Sayt üçün 5 min də, 50 min də eyni xətadır: hər ikisi qiymətin 10%-idir.",
        ),
        Slip(
            _choosing(mape, rmse, mape),
            "Agentlik evin qiymətinə baxmadan hər min manat xətaya eyni pulu ödəyir.",
        ),
        Slip(
            _choosing(mape, _mae, _mae),
            "Xəta iki dəfə böyüyəndə MAE də iki dəfə artır, bankın ziyanı isə dörd dəfə.",
        ),
        Slip(
            _choosing(mape, rmse, lambda y, said: 20 * _mae(y, said)),
            "Agentliyin ziyanını düz tapmısınız, amma metrikanın özünü qaytarın: 20-yə vurmayın.",
        ),
        Slip(
            lambda client, y_true, y_pred: client_error(client, y_pred, y_true),
            "Metrikalar düzdür, amma arqumentlərin yeri dəyişib: MAPE birinci arqumentə bölür.",
        ),
    ],
    notebook_only=True,
)
def client_error(client: str, y_true: Any, y_pred: Any) -> float:
    from sklearn import metrics

    if client == "sayt":
        return metrics.mean_absolute_percentage_error(y_true, y_pred)
    if client == "bank":
        return metrics.root_mean_squared_error(y_true, y_pred)
    return metrics.mean_absolute_error(y_true, y_pred)  # agentlik


@exercise(
    cases=[
        (200, np.array([85, 85, 100, 120, 120]), np.full(5, 100)),
        (150, *_SALES[0]),
        (90, *_SALES[2]),
    ],
    hint="Həqiqi qiymətləri proqnozlara bölün. 80%-in qalması üçün hər ucdan 10% atılır.",
    why="Satış çoxaldıqca MAE-nin intervalı daralır, bu aralıq isə daralmır. Onu yalnız daha yaxşı "
    "model daralda bilər.",
    slips=[
        Slip(
            lambda guess, y, said: price_range(guess, said, y),
            "Nisbət tərsdir. Proqnozu ona vuranda həqiqi qiymət alınmalıdır.",
        ),
        Slip(
            lambda guess, y, said: guess * np.quantile(y / said, [0.2, 0.8]),
            "Hər ucdan 20% atsanız, 60% qalar. Atılan 20% iki uca bölünməlidir.",
        ),
        Slip(
            lambda guess, y, said: guess * np.quantile(y / said, [0.025, 0.975]),
            "Bu, 95%-lik aralıqdır. Bizə 80% lazımdır.",
        ),
        Slip(
            lambda guess, y, said: guess * np.quantile(y - said, [0.1, 0.9]),
            "Bunlar qalıqlardır. Sonda proqnoza vururuq, ona görə fərq yox, nisbət lazımdır.",
        ),
    ],
)
def price_range(guess: Any, y_true: Any, y_pred: Any) -> tuple[Any, Any]:
    ratios = y_true / y_pred
    low, high = np.quantile(ratios, [0.1, 0.9])
    return guess * low, guess * high
