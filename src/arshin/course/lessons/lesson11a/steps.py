"""Project 11a's steps. The body of each is the model answer that the reader is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from arshin.course.lessons.lesson06a.case import (
    FLAWED_REPORT,
    LOSS,
    PROFIT,
    THRESHOLD,
    YEARLY,
    is_rather,
    manats,
    saving,
)
from arshin.course.lessons.lesson11a.forest import (
    column_of,
    new_encoder,
    risks_of,
    sampled_shares,
)
from arshin.course.output import say
from arshin.course.step import Project, Sign, near
from arshin.text import percent

if TYPE_CHECKING:
    from pandas import DataFrame

project = Project("11a")
deal = project.deal


@project.given
def columns(today: DataFrame) -> list[str]:
    """What a model may be given."""
    return [name for name in today.columns if name != "cins"]


@project.given
def train(loans: DataFrame) -> DataFrame:
    """The first loans of the first two years."""
    return loans.dropna().query("il <= 2022")


@project.given
def test(loans: DataFrame) -> DataFrame:
    """Those of the third."""
    return loans.dropna().query("il == 2023")


@project.given
def applicant(test: DataFrame, columns: list[str]) -> DataFrame:
    """The row to explain."""
    return test.nlargest(1, "satıcı_xalı")[columns]


@project.given
def background(train: DataFrame, columns: list[str]) -> DataFrame:
    """Whom it is compared with."""
    return train[columns].head(300)


def _saving_on(rows: DataFrame, model: Any, threshold: float = THRESHOLD) -> float:
    return saving(rows["batıb"], risks_of(model, rows) >= threshold)


def _is_good_and_measured(answer: Any, test: DataFrame) -> list[Any]:
    from sklearn.metrics import roc_auc_score

    model, stated = answer
    ranks_well = roc_auc_score(test["batıb"], risks_of(model, test)) > 0.7
    return [ranks_well, near(stated, _saving_on(test, model), 1)]


def _rows_seen(model: Any) -> float:
    return float(model[-1].estimators_[0].tree_.weighted_n_node_samples[0])


def _dropped(answer: Any, columns: list[str]) -> set[str]:
    return set(columns) - set(answer[0].feature_names_in_)


_FOREST = (
    "Cavab iki hissədir: `train` cədvəlində öyrədilmiş zəncir və onun bir müraciətə düşən "
    "qənaəti, manatla."
)
_FOREST_VETOES: list[Sign] = [
    (
        lambda answer, columns: not set(answer[0].feature_names_in_) <= set(columns),
        "Model `columns` siyahısında olmayan sütun görüb. Ona cinsi, nəticəni və hazır xalları "
        "verməyin; sözləri isə zəncirin öz içində kodlaşdırın.",
    ),
    (
        lambda answer, train: not 0.6 < _rows_seen(answer[0]) / len(train) < 1.1,
        "Model `train` cədvəlində öyrədilməyib. Test sətirlərini görmüş modeli onlarda sınamaq "
        "olmaz.",
    ),
    (
        lambda answer, test: risks_of(answer[0], test).mean() > 2 * test["batıb"].mean(),
        "Modelin ehtimalları batanların əsl hissəsindən xeyli yüksəkdir. Siniflərə çəki verməyin: "
        "0.12 həddi yalnız kalibrasiya olunmuş ehtimala yarayır.",
    ),
    (
        lambda answer, train, test: is_rather(
            answer[1], _saving_on(train, answer[0]), _saving_on(test, answer[0])
        ),
        "Qənaəti modelin təlimdə gördüyü sətirlərdə ölçmüsünüz. `test` cədvəlini götürün.",
    ),
    (
        lambda answer, test: is_rather(
            answer[1], _saving_on(test, answer[0], 0.5), _saving_on(test, answer[0])
        ),
        "`predict` 0.5 həddi ilə qərar verir. Ehtimalları `THRESHOLD` ilə tutuşdurun.",
    ),
    (
        lambda answer, test: is_rather(
            answer[1],
            LOSS * test["batıb"].mean() - _saving_on(test, answer[0]),
            _saving_on(test, answer[0]),
        ),
        "Siz modelin ziyanını yazmısınız. Qənaəti tapmaq üçün onu hamıya kredit veriləndə yaranan "
        "ziyandan çıxın.",
    ),
]
_MISMEASURED: Sign = (
    lambda answer, test: not near(answer[1], _saving_on(test, answer[0]), 1),
    "Bu modelin `test` cədvəlindəki qənaəti başqadır. Hansı ilin sətirlərini götürdüyünüzü və "
    "yaxşı müştərilərdən itən gəliri çıxdığınızı yoxlayın.",
)


@project.step(
    form=_FOREST,
    right=_is_good_and_measured,
    vetoes=[
        *_FOREST_VETOES,
        (
            lambda answer, columns: bool(_dropped(answer, columns)),
            "Hələlik heç nəyi atmayın: modelə `columns` siyahısındakı bütün sütunları verin.",
        ),
    ],
    slips=[_MISMEASURED],
    hints=[
        "03b dərsindəki zənciri xatırlayın: burada birinci halqa `new_encoder()`, ikincisi "
        "meşədir. Model batacaq kreditə rədd cavabı verəndə bank 3000 manat qənaət edir, yaxşı "
        "müştəriyə rədd cavabı verəndə isə 400 manat itirir.",
        "`make_pipeline(new_encoder(), RandomForestClassifier(...))` qurun və `fit` metoduna "
        '`train[columns]` ilə `train["batıb"]` verin. Qənaət `LOSS * (bad & refused) - PROFIT * '
        "(~bad & refused)` massivinin ədədi ortasıdır.",
    ],
    why="Bu ədədi illik müraciətlərin sayına, 20 000-ə vurun. Bir neçə sətir kodla bu qədər "
    "pul qazanmaq sizi sevindirir, yoxsa şübhələndirir?",
)
def first(train: DataFrame, test: DataFrame, columns: list[str]) -> Any:
    """A forest on every column that is allowed, and what it saves."""
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.pipeline import make_pipeline

    forest = RandomForestClassifier(n_estimators=50, min_samples_leaf=20, random_state=0)
    model = make_pipeline(new_encoder(), forest).fit(train[columns], train["batıb"])

    bad = test["batıb"] == 1
    refused = model.predict_proba(test[columns])[:, 1] >= THRESHOLD
    first = (model, (LOSS * (bad & refused) - PROFIT * (~bad & refused)).mean())
    return first


@project.given
def sampled(first: Any, applicant: DataFrame, background: DataFrame) -> Any:
    """The applicant's φ, found without `shap`. Their sum is exact, so it tells the background."""
    return sampled_shares(first[0], applicant, background)


def _by_column(answer: Any, first: Any) -> Any:
    """The φ of an Explanation, a mapping or a bare array, with each column's lamps summed."""
    import pandas as pd

    lamps = first[0][:-1].get_feature_names_out()
    if hasattr(answer, "base_values"):
        names = lamps if answer.feature_names is None else answer.feature_names
        answer = zip(names, np.ravel(answer.values), strict=True)
    elif isinstance(answer, np.ndarray | list):
        answer = zip(lamps, np.ravel(answer), strict=True)
    return pd.Series(dict(answer), dtype=float).groupby(column_of).sum()


def _is_each_near(shares: Any, sampled: Any, within: float) -> bool:
    return bool(near(shares[sampled.index], sampled, within).all())


@project.step(
    form="Cavab müştərinin izahıdır: `shap`-ın qaytardığı nəticə, paylar massivi və ya "
    "`pd.Series`.",
    right=lambda answer, first, sampled: (
        _is_each_near(_by_column(answer, first), sampled, 0.025)
        and near(_by_column(answer, first).sum(), sampled.sum(), 2e-5)
    ),
    builds_on=["first"],
    slips=[
        (
            lambda answer: answer.shape[-1] == 2,
            "Bu izahda hər iki sinif var. Yalnız batma sinfini götürün; onun nömrəsi 1-dir.",
        ),
        (
            lambda answer, first, sampled: (_by_column(answer, first) * sampled).sum() < 0,
            "İşarələr tərsdir: siz «qaytaracaq» sinfini izah etmisiniz. Batma sinfinin nömrəsi "
            "1-dir.",
        ),
        (
            lambda answer, first, sampled: (
                _by_column(answer, first).abs().sum() > 3 * sampled.abs().sum()
            ),
            "Paylar çox böyükdür. Onlar log-odds və ya faiz yox, ehtimal şkalasında olmalıdır.",
        ),
        (
            lambda answer, first, sampled: _is_each_near(_by_column(answer, first), sampled, 0.08),
            "Yaxındır, amma payların cəmi müştərinin riski ilə 300 nəfərin orta riskinin fərqinə "
            "bərabər deyil. Fonu vermisinizmi? `max_samples` yazmasanız, `shap` ondan yalnız 100 "
            "sətir saxlayır. Payları yuvarlaqlaşdırmayın.",
        ),
    ],
    hints=[
        "09-cu dərsdə `shap` fonun neçə sətrini saxlayırdı? 11-ci dərsdə meşənin izahının neçə "
        "oxu var idi?",
        "Fonu `masker = shap.maskers.Independent(others, max_samples=300)` ilə verin; `others` "
        "fonun lampalı cədvəlidir. `shap.Explainer(model[-1], masker)(row)` nəticəsinin üç oxu "
        "var: sətir, sütun, sinif.",
    ],
    why="Sevda xanımın sualına ən böyük paylar cavab verir; onları `shap.plots.waterfall` ilə "
    "göstərə bilərsiniz. Yanmayan lampanın da payı ola bilər, ona görə `iş` sütununun payı onun "
    "hər üç lampasının paylarının cəmidir.",
)
def shares(first: Any, applicant: DataFrame, background: DataFrame) -> Any:
    """The applicant's φ."""
    import shap

    model = first[0]
    row, others = model[0].transform(applicant), model[0].transform(background)
    masker = shap.maskers.Independent(others, max_samples=len(others))
    shares = shap.Explainer(model[-1], masker)(row)[0, :, 1]  # birinci sətir, batma sinfi
    return shares


@project.step(
    form="Cavab bir sütunun adıdır; onu dırnaq içində yazın.",
    right=lambda answer, traps: isinstance(answer, str) and answer == traps.leak,
    slips=[
        (
            lambda answer, traps: answer == traps.fading,
            "Model ən çox bu sütuna söykənir, amma bu hələ sızma demək deyil: bugünkü "
            "müraciətlərdə də onun belə böyük dəyərləri var.",
        ),
        (
            lambda answer, columns: answer in columns,
            "Bu sütun köhnə kreditlərdə də, bugünkü müraciətlərdə də təxminən eyni cür paylanıb.",
        ),
    ],
    hints=[
        "Arı topası şübhəliləri göstərəcək, amma günahkarı onlardan ayırmayacaq. Kredit batandan "
        "sonra yaranan dəyərlərə bugünkü müraciətlərdə rast gəlmək olarmı?",
        "Lampalı sətirləri `shap.TreeExplainer(model[-1])` ilə izah edin və nəticənin `[:, :, 1]` "
        "hissəsini `shap.plots.beeswarm` funksiyasına verin. Sonra uzun quyruğu olan sütunların "
        "ən böyük dəyərlərini `test` və `today` cədvəllərində tutuşdurun.",
    ],
    why="Proqramçı məzuniyyətdən cavab yazır: bu sayğac müştəriyə edilən zəngləri sayır, borcunu "
    "qaytarmayana isə çox zəng edirlər. Model gələcəyi görmürmüş, cavabı köçürürmüş.",
)
def leak(first: Any, test: DataFrame, today: DataFrame, columns: list[str]) -> Any:
    """The suspect whose large values are missing from today's applications."""
    import pandas as pd
    import shap

    model = first[0]
    old, new = model[0].transform(test[columns]), model[0].transform(today[columns])
    explanation = shap.TreeExplainer(model[-1])(old.head(500))[:, :, 1]
    # Gözlə baxmaq üçün: shap.plots.beeswarm(explanation)
    records = pd.DataFrame(explanation.values, columns=old.columns).abs().max()
    suspects = records.nlargest(3).index
    ratios = old[suspects].max() / new[suspects].max()
    leak = ratios.idxmax()  # böyük dəyərləri bu gün yoxa çıxan sütunun adı
    return leak


@project.step(
    form=_FOREST,
    right=_is_good_and_measured,
    vetoes=[
        *_FOREST_VETOES,
        (
            lambda answer, columns, traps: traps.leak not in _dropped(answer, columns),
            "Sızan sütun hələ modeldədir.",
        ),
        (
            lambda answer, columns, traps: _dropped(answer, columns) == {traps.leak},
            "Cinsin əvəzedicisi hələ modeldədir.",
        ),
        (
            lambda answer, columns, traps: bool(
                _dropped(answer, columns) - {traps.leak, traps.proxy}
            ),
            "Günahsız sütun atmısınız: ona baxıb müştərinin cinsini tapmaq olmur. Bugünkü "
            "müraciətlərdə qadınlarla kişilərin dəyərlərini sütun-sütun tutuşdurun.",
        ),
    ],
    slips=[_MISMEASURED],
    hints=[
        "`cins` modelə verilməyib, amma `today` cədvəlində var. Hansı sütun qadınlarda və "
        "kişilərdə başqa cür paylanıb?",
        '`today.groupby("cins").median(numeric_only=True)` iki qrupu yan-yana göstərir. '
        "`[name for name in columns if name not in (leak, proxy)]` qalan sütunlardır; birinci "
        "addımın kodunu onlarla təkrarlayın.",
    ],
    why="Əvəzedici mağazalardakı alışları sayırmış: cinsi modeldən gizlətsək də, bu sayğac "
    "onu ələ verirmiş. Qənaət azaldı, amma itən pul əsasən kağız üzərində idi: sızan sütunun "
    "böyük dəyərləri müraciət günü hələ olmur.",
)
def clean(
    train: DataFrame, test: DataFrame, today: DataFrame, columns: list[str], leak: str
) -> Any:
    """The forest without the leak and the proxy, and what it saves."""
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.pipeline import make_pipeline

    by_sex = today.groupby("cins").median(numeric_only=True)
    gaps = (by_sex.loc["qadın"] - by_sex.loc["kişi"]).abs() / today.std(numeric_only=True)
    proxy = gaps.idxmax()  # iki cinsi ən çox ayıran sütunun adı

    kept = [name for name in columns if name not in (leak, proxy)]
    forest = RandomForestClassifier(n_estimators=50, min_samples_leaf=20, random_state=0)
    clean_model = make_pipeline(new_encoder(), forest).fit(train[kept], train["batıb"])

    bad = test["batıb"] == 1
    refused = clean_model.predict_proba(test[kept])[:, 1] >= THRESHOLD
    clean = (clean_model, (LOSS * (bad & refused) - PROFIT * (~bad & refused)).mean())
    return clean


@project.step(
    **FLAWED_REPORT,
    hints=[
        "Hər pay barədə soruşun: o, nəyə nisbətən hesablanıb, hansı şkaladadır və modeldən "
        "danışır, yoxsa həyatdan?",
        "Dörd cümlə səhvdir. Gizlədilmiş sütunu, şkalanı, lampaları və səbəb barədə iddianı "
        "yoxlayın.",
    ],
)
def mistakes() -> Any:
    """In Rauf's report."""
    # 1: cinsi başqa sütun əvəz edə bilər; bunu ölçmək lazımdır.
    # 3: +0.4 log-odds şkalasındadır, 40 faiz bəndi deyil.
    # 4: yanmayan lampaların da payı var; bölgənin payı hamısının cəmidir.
    # 6: pay modelin nəyə söykəndiyini göstərir, kreditin niyə batdığını yox.
    mistakes = [1, 3, 4, 6]
    return mistakes


def _memo(traps: Any, train: DataFrame, today: DataFrame, first: Any, clean: Any) -> str:
    largest = today[traps.leak].max()
    beyond = train.loc[train[traps.leak] > largest, "batıb"]
    usual = today.groupby("cins")[traps.proxy].median()
    promised, honest = first[1], clean[1]
    return (
        "Sevda xanım,\n\nİlk modeli işə salmağı tövsiyə etmirəm. İki sütunu çıxarıb yeni model "
        "öyrətmişəm; şuraya bu təmiz modeli aparaq.\n\n"
        f"«{traps.leak}» sütunu kredit batandan sonra da artır. Bugünkü müraciətlərdə onun ən "
        f"böyük dəyəri {largest} olub. Təlim cədvəlində isə {len(beyond)} kreditdə dəyər bundan "
        f"böyükdür və onlarda batma faizi {percent(beyond.mean(), 0)} təşkil edir.\n\n"
        f"«{traps.proxy}» sütunu cinsi ələ verir: qadınlarda adətən {usual['qadın']:.0f}, "
        f"kişilərdə isə {usual['kişi']:.0f} olur. Bu sütuna görə 500 min manat cərimə ödəyə "
        "bilərdik.\n\n"
        f"Hamıya kredit verməklə müqayisədə ilk model hər müraciətdə {manats(promised)} qənaət vəd "
        f"edirdi, təmiz model isə {manats(honest)} vəd edir. İlk rəqəmə inansaydıq, illik büdcəyə "
        f"{manats(YEARLY * (promised - honest))} artıq yazacaqdıq.\n\n"
        "Paylar modelin nəyə söykəndiyini göstərir, kreditin niyə batdığını yox. Qənaəti cəmi "
        "bir ilin müştərilərində ölçmüşəm; sonrakı ildə də belə qalıb-qalmadığını hələ bilmirəm."
    )


def model_memo() -> None:
    """Show a memo that is true of the reader's table."""
    say(project.call(_memo))
