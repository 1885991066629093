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
    manats,
    saving_of,
)
from arshin.course.lessons.lesson11a.forest import (
    are_shares,
    new_recipe,
    risks_of,
    sampled_shares,
    share_slips,
)
from arshin.course.output import say
from arshin.course.step import Project, Sign, near
from arshin.text import number, percent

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
    """Three quarters of the customers, with one loan each."""
    return loans.dropna().sample(frac=0.75, random_state=0)


@project.given
def test(loans: DataFrame, train: DataFrame) -> DataFrame:
    """The other customers."""
    return loans.dropna().drop(train.index)


@project.given
def applicant(test: DataFrame, columns: list[str]) -> DataFrame:
    """The row to explain."""
    return test.sort_values("satıcı_xalı").tail(1)[columns]


@project.given
def background(train: DataFrame, columns: list[str]) -> DataFrame:
    """Whom it is compared with."""
    return train[columns].head(300)


def _ranks_well(answer: Any, test: DataFrame) -> bool:
    from sklearn.metrics import roc_auc_score

    return bool(roc_auc_score(test["batıb"], risks_of(answer, test)) > 0.66)


def _rows_seen(model: Any) -> float:
    return float(model[-1].estimators_[0].tree_.weighted_n_node_samples[0])


_FOREST = "Cavab `train` üzərində öyrədilmiş zəncirdir: əvvəl resept, sonra təsadüfi meşə."
_FOREST_VETOES: list[Sign] = [
    (
        lambda answer, columns: not set(answer.feature_names_in_) <= set(columns),
        "Model `columns` siyahısında olmayan sütun görüb. Cins, nəticə və hazır xallar ona "
        "verilməməlidir; mətni isə zəncirin öz içində kodlaşdırın.",
    ),
    (
        lambda answer, train: not 0.5 < _rows_seen(answer) / len(train) < 1.2,
        "Model `train` cədvəlində öyrədilməyib. Test sətirlərini görübsə, onu sınamağa yer qalmır.",
    ),
    (
        lambda answer, test: risks_of(answer, test).mean() > 2 * test["batıb"].mean(),
        "Modelin ehtimalları batanların əsl hissəsindən xeyli yüksəkdir. Siniflərə çəki verməyin: "
        "0.12 həddi düzgün ehtimal istəyir.",
    ),
]


@project.step(
    form=_FOREST,
    right=_ranks_well,
    vetoes=[
        *_FOREST_VETOES,
        (
            lambda answer, columns: set(answer.feature_names_in_) < set(columns),
            "Hələlik heç nəyi atmayın: modelə `columns` siyahısının hamısını verin.",
        ),
    ],
    hints=[
        "03b dərsindəki zənciri xatırlayın. Burada birinci halqa `new_recipe()`, ikincisi meşədir.",
        "`make_pipeline(new_recipe(), RandomForestClassifier(...))` qurun və `fit` metoduna "
        '`train[columns]` ilə `train["batıb"]` verin.',
    ],
    why="Model hazırdır. Test dəstində onun AUC-sini satıcının xalınınkı ilə tutuşdurun. Bir "
    "neçə sətir kodla belə nəticə almaq sizi sevindirir, yoxsa şübhələndirir?",
)
def model(train: DataFrame, columns: list[str]) -> Any:
    """A forest on every column that is allowed."""
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.pipeline import make_pipeline

    forest = RandomForestClassifier(n_estimators=50, min_samples_leaf=20, random_state=0)
    model = make_pipeline(new_recipe(), forest).fit(train[columns], train["batıb"])
    return model


@project.given
def sampled(model: Any, applicant: DataFrame, background: DataFrame) -> Any:
    """The applicant's φ, found without `shap`. Their sum is exact."""
    return sampled_shares(model, applicant, background)


@project.step(
    form="Cavab `columns` siyahısındakı hər ada bir pay verən `pd.Series` və ya lüğətdir.",
    right=lambda answer, sampled: are_shares(answer, sampled, 0.015),
    builds_on=["model"],
    slips=share_slips(
        "Fonu vermisinizmi və `shap` onun 300 sətrinin hamısını götürübmü? Standart olaraq o, "
        "yalnız 100 sətir saxlayır."
    ),
    hints=[
        "Meşə lampaları görür, ona görə müştərini də, fonu da əvvəlcə `model[0].transform` ilə "
        "çevirin. Sonda özünüzü yoxlayın: payların cəmi nəyə bərabər olmalıdır?",
        "Fonu `shap.maskers.Independent(fon, max_samples=300)` ilə verin. "
        "`shap.Explainer(model[-1], masker)` nəticəsinin üç oxu var: sətir, sütun, sinif.",
        "Payları `phi = pd.Series(paylar, index=lampalı_cədvəl.columns)` kimi saxlayın. "
        '`phi[phi.index.str.startswith("bölgə")].sum()` bölgənin payıdır.',
    ],
    why="Payların cəmi müştərinin riski ilə fonun orta riskinin fərqinə bərabərdir və hər pay "
    "bankın öz sütununun adını daşıyır. Bunu Sevda xanıma göstərmək olar.",
)
def shares(model: Any, applicant: DataFrame, background: DataFrame, columns: list[str]) -> Any:
    """The applicant's φ."""
    import pandas as pd
    import shap

    row, others = model[0].transform(applicant), model[0].transform(background)
    masker = shap.maskers.Independent(others, max_samples=len(others))
    explanation = shap.Explainer(model[-1], masker)(row)[0, :, 1]  # birinci sətir, «batıb» sinfi
    phi = pd.Series(explanation.values, index=row.columns)
    shares = {}
    for name in columns:
        shares[name] = phi[phi.index.str.startswith(name)].sum()
    return shares


_COLUMN = "Cavab bir sütunun adıdır, dırnaq içində."


@project.step(
    form=_COLUMN,
    right=lambda answer, traps: isinstance(answer, str) and answer == traps.leak,
    slips=[
        (
            lambda answer, traps: answer in (traps.fading, "borc_yükü", "gecikmə"),
            "Bu sütun güclüdür, amma güclü olmaq sızma demək deyil: bugünkü müraciətlərdə də o, "
            "eyni cür paylanıb.",
        ),
        (
            lambda answer, columns: answer in columns,
            "Bu sütun köhnə kreditlərdə də, bugünkü müraciətlərdə də özünü eyni cür aparır.",
        ),
    ],
    hints=[
        "Kredit batandan sonra dəyişən sütunda elə dəyərlər olur ki, bugünkü müraciətlərdə "
        "onlara rast gəlinmir. Model köhnə sətirlərdə nəyə söykənir, yenilərdə isə onu tapmır?",
        "`test` və `today` cədvəllərinin hərəsindən 400 sətri `shap.TreeExplainer(model[-1])` ilə "
        "izah edin və iki `shap.plots.beeswarm` çəkin. Hansı sütunun sağ quyruğu yox olur? "
        "Sonra həmin sütunun ən böyük dəyərlərini iki faylda tutuşdurun.",
    ],
    why="İT şöbəsi təsdiqləyir: bu sayğac kredit batandan sonra, borc yığılarkən də artır, fayla "
    "isə onun son dəyəri düşüb. Model gələcəyi görmürmüş, cavabı köçürürmüş.",
)
def leak(model: Any, test: DataFrame, today: DataFrame, columns: list[str]) -> Any:
    """The column whose large φ are missing from today's applications."""
    import pandas as pd
    import shap

    explainer = shap.TreeExplainer(model[-1])
    spreads = []
    for table in (test, today):
        rows = model[0].transform(table[columns].sample(400, random_state=0))
        explanation = explainer(rows)[:, :, 1]
        # Gözlə baxmaq üçün: shap.plots.beeswarm(explanation)
        spreads.append(pd.DataFrame(explanation.values, columns=rows.columns).std())
    leak = (spreads[0] - spreads[1]).idxmax()  # payları bu gün ən çox daralan sütun
    return leak


@project.step(
    form=_COLUMN,
    right=lambda answer, traps: isinstance(answer, str) and answer == traps.proxy,
    slips=[
        (
            lambda answer: answer == "cins",
            "Cinsin özünü model görmür. Onun gördüyü sütunlardan hansı cinsi ələ verir?",
        ),
        (
            lambda answer, columns: answer in columns,
            "Bu sütuna baxıb müştərinin cinsini tapmaq olmur. Adına aldanmayın, ölçün.",
        ),
    ],
    hints=[
        "Sütunun adına aldanmayın, ölçün. `cins` modelə verilməyib, amma cədvəldə durur: "
        "payları ona görə iki qrupa ayıra bilərsiniz.",
        "`today` sətirlərinin paylarını `pd.DataFrame` kimi saxlayın. "
        '`phi.groupby(today["cins"]).mean()` hər sütunun orta payını qadınlarda və kişilərdə '
        "ayrıca verir.",
    ],
    why="Bu xərc sütunu cinsi xeyli dərəcədə ələ verir və model ondan istifadə edir. Sütunu "
    "modeldən gizlətmək onun daşıdığı məlumatı gizlətmək deyilmiş.",
)
def proxy(model: Any, today: DataFrame, columns: list[str]) -> Any:
    """The column whose φ follows the sex."""
    import pandas as pd
    import shap

    people = today.head(400)
    rows = model[0].transform(people[columns])
    values = shap.TreeExplainer(model[-1])(rows).values[:, :, 1]
    phi = pd.DataFrame(values, index=rows.index, columns=rows.columns)
    by_sex = phi.groupby(people["cins"]).mean()
    gaps = (by_sex.loc["qadın"] - by_sex.loc["kişi"]).abs()
    proxy = gaps.idxmax()  # fərqi ən böyük olan sütunun adı
    return proxy


@project.step(
    form=_FOREST,
    right=_ranks_well,
    vetoes=[
        *_FOREST_VETOES,
        (
            lambda answer, traps: bool({traps.leak, traps.proxy} & set(answer.feature_names_in_)),
            "Sızan sütun və ya əvəzedici hələ modeldədir.",
        ),
        (
            lambda answer, columns: len(answer.feature_names_in_) < len(columns) - 2,
            "Günahsız sütunları da atmısınız. Yalnız tapdığınız iki sütunu çıxarın.",
        ),
    ],
    hints=[
        "Sütunların yeni siyahısını düzəldin və birinci addımı onunla təkrarlayın. Köhnə `model` "
        "yerində qalsın, müqayisə üçün lazım olacaq.",
        "`[name for name in columns if name not in (leak, proxy)]` qalan sütunlardır. Resepti də, "
        "meşəni də təzədən yaradın.",
    ],
    why="Yeni model nə cavabı köçürə bilir, nə də cinsi həmin sütundan oxuya bilir.",
)
def clean_model(train: DataFrame, columns: list[str], leak: str, proxy: str) -> Any:
    """The forest without those two."""
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.pipeline import make_pipeline

    kept = [name for name in columns if name not in (leak, proxy)]
    forest = RandomForestClassifier(n_estimators=50, min_samples_leaf=20, random_state=0)
    clean_model = make_pipeline(new_recipe(), forest).fit(train[kept], train["batıb"])
    return clean_model


@project.step(
    form="Cavab dörd ədəddir: ilk və təmiz modelin qənaəti (manatla), sonra ilk və təmiz "
    "modeldə cinslər arasındakı fərq (0 ilə 1 arasında).",
    right=lambda answer, change: near(answer, change, [1, 1, 0.006, 0.006]),
    builds_on=["model", "clean_model"],
    slips=[
        (
            lambda answer, change, test: near(
                LOSS * test["batıb"].mean() - answer[0], change[0], 1
            ),
            "Bu, modelin xərcidir. Qənaət hamıya kredit verməyin xərci ilə onun fərqidir.",
        ),
        (
            lambda answer, model, test: near(
                answer[0], saving_of(test["batıb"], risks_of(model, test), 0.5), 0.5
            ),
            "`predict` 0.5 həddi ilə qərar verir. Ehtimalları `THRESHOLD` ilə tutuşdurun.",
        ),
        (
            lambda answer, change: near(np.abs(answer), np.abs(change), [1, 1, 0.006, 0.006]),
            "İşarələri yoxlayın. Cinslər arasındakı fərqi mütləq qiymətlə yazın.",
        ),
        (
            lambda answer, change: near(answer[2] / 100, change[2], 0.006),
            "Cinslər arasındakı fərqi faizlə yox, 0 ilə 1 arasında yazın.",
        ),
    ],
    hints=[
        "Rədd edilən hər batan kredit 3000 manat qənaətdir, rədd edilən hər yaxşı müştəri isə "
        "400 manat itkidir. Hər modelə öyrəndiyi sütunları verin: adlar `feature_names_in_` "
        "massivindədir.",
        "`refused` bugünkü rədd cavablarının maskasıdırsa, `refused[women].mean()` qadınların "
        "rədd edilən hissəsidir. Eyni hesabı kişilər üçün də aparın.",
    ],
    why="Qənaət azaldı, amma itən pul onsuz da əsasən kağız üzərində idi: sızan sütunda "
    "müraciət günü həmin böyük dəyərlər olmur. Cinslər arasındakı fərq də azaldı.",
)
def change(model: Any, clean_model: Any, test: DataFrame, today: DataFrame) -> Any:
    """Both models' savings, and both models' gaps between the sexes."""
    bad, women = test["batıb"] == 1, today["cins"] == "qadın"
    savings, gaps = [], []
    for each in (model, clean_model):
        names = list(each.feature_names_in_)
        refused = each.predict_proba(test[names])[:, 1] >= THRESHOLD
        savings.append((LOSS * (bad & refused) - PROFIT * (~bad & refused)).mean())
        refused = each.predict_proba(today[names])[:, 1] >= THRESHOLD
        gaps.append(abs(refused[women].mean() - refused[~women].mean()))
    change = savings + gaps
    return change


@project.step(
    **FLAWED_REPORT,
    hints=[
        "Hər cümlədə soruşun: pay nəyə nisbətəndir, hansı şkaladadır və model haqqında danışır, "
        "yoxsa həyat haqqında?",
        "Dörd cümlə səhvdir. Şkalanı, fonun ölçüsünü, səbəb iddiasını və gizlədilmiş sütunu "
        "yoxlayın.",
    ],
)
def mistakes() -> Any:
    """In Rauf's report."""
    # 1: cinsi başqa sütun əvəz edə bilər; rədd cavablarını cinsə görə ölçmək lazımdır.
    # 3: +0.4 log-odds şkalasındadır, 40 faiz bəndi deyil.
    # 4: max_samples verilməyibsə, shap fondan yalnız 100 sətir götürür.
    # 6: pay modelin nəyə söykəndiyini deyir, zənglərin batmaya səbəb olduğunu yox.
    mistakes = [1, 3, 4, 6]
    return mistakes


def _memo(traps: Any, loans: DataFrame, today: DataFrame, change: Any) -> str:
    largest = today[traps.leak].max()
    beyond = loans.loc[loans[traps.leak] > largest, "batıb"]
    promised, honest, old_gap, new_gap = change
    return (
        "Sevda xanım,\n\nİlk modeli işə salmağı tövsiyə etmirəm. İki sütunu çıxarıb onu yenidən "
        "öyrətmişəm; növbəti sınaqlara təmiz model getməlidir.\n\n"
        f"«{traps.leak}» sütunu kredit batandan sonra da artır. Bugünkü müraciətlərdə onun ən "
        f"böyük dəyəri {largest} olub. Köhnə faylda isə bunu keçən {len(beyond)} kredit var və "
        f"onlarda batanların hissəsi {percent(beyond.mean(), 0)} təşkil edir.\n\n"
        f"«{traps.proxy}» sütunu cinsi əvəz edir. Onunla qadınların və kişilərin rədd edilən "
        f"hissələri {number(100 * old_gap, 1)} faiz bəndi fərqlənirdi, təmiz modeldə fərq "
        f"{number(100 * new_gap, 1)} bənddir. Bu sütuna görə 500 min manat cərimə ödəyə "
        "bilərdik.\n\n"
        f"Hamıya kredit verməklə müqayisədə ilk model bir müraciətdə {manats(promised)} qənaət vəd "
        f"edirdi, təmiz model {manats(honest)} vəd edir. İlk rəqəmə inansaydıq, illik büdcəyə "
        f"{manats(YEARLY * (promised - honest))} artıq yazacaqdıq.\n\n"
        "Paylar modelin nəyə söykəndiyini göstərir, kreditin niyə batdığını yox. Qənaət 2000 "
        "müştəridə ölçülüb və təxminidir; gələn il də belə qalacağını hələ yoxlamamışam."
    )


def model_memo() -> None:
    """Show a memo that is true of the reader's table."""
    say(project.call(_memo))
