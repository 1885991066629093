"""Project 16's steps. The body of each is the model answer that the reader is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from arshin.course.lessons.lesson06a.case import (
    CARD,
    FLAWED_REPORT,
    THRESHOLD,
    YEARLY,
    costs_of,
    manats,
    saving,
)
from arshin.course.lessons.lesson11a.forest import (
    WORDS,
    column_of,
    new_encoder,
    risks_of,
    sampled_shares,
)
from arshin.course.output import say
from arshin.course.step import Project, Sign, near

if TYPE_CHECKING:
    from pandas import DataFrame, Series

project = Project("16", withheld=["leak", "proxy"])
deal = project.deal


def new_model() -> Any:
    """As the notebook defines it."""
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.pipeline import make_pipeline

    forest = RandomForestClassifier(n_estimators=30, min_samples_leaf=5, random_state=0)
    return make_pipeline(new_encoder(), forest)


@project.given
def X(loans: DataFrame, today: DataFrame) -> DataFrame:
    """What the model is given."""
    return loans[today.columns.drop("cins")]


@project.given
def y(loans: DataFrame) -> Series:
    """Whether the loan went bad."""
    return loans["batıb"]


@project.given
def last_outcomes(loans: DataFrame) -> Any:
    """Those of the last year."""
    return loans.loc[loans["il"] == 2024, "batıb"]


@project.given
def shuffled(X: DataFrame, y: Series) -> Any:
    """Rauf's risks, from folds that ignore whose loan a row is."""
    from sklearn.model_selection import KFold, cross_val_predict

    folds = KFold(3, shuffle=True, random_state=0)
    return cross_val_predict(new_model(), X, y, cv=folds, method="predict_proba")[:, 1]


@project.given
def final(X: DataFrame, y: Series) -> Any:
    """The model that has seen every loan."""
    return new_model().fit(X, y)


@project.given
def approved(final: Any, today: DataFrame, X: DataFrame) -> DataFrame:
    """Whom a refused customer is compared with."""
    return today.loc[risks_of(final, today) < THRESHOLD, X.columns]


@project.given
def applicant(today: DataFrame, X: DataFrame) -> DataFrame:
    """The refused customer."""
    return today[X.columns].head(1)


@project.given
def sampled(final: Any, applicant: DataFrame, approved: DataFrame) -> Any:
    """The customer's φ, found without `shap`."""
    return sampled_shares(final, applicant, approved.head(400))


def _auc(outcomes: Any, risks: Any) -> float:
    from sklearn.metrics import roc_auc_score

    return float(roc_auc_score(outcomes, risks))


_NOT_RISKS: list[Sign] = [
    (
        lambda answer: np.ndim(answer) == 1 and set(answer) == {0, 1},
        "Bunlar hazır qərarlardır. Bizə ehtimallar lazımdır: `predict_proba` işlədin.",
    ),
    (
        lambda answer: np.ndim(answer) == 2 or (np.ndim(answer) == 1 and np.mean(answer) > 0.5),
        "`predict_proba` iki sütun verir. Yalnız batma ehtimalını götürün: `[:, 1]`.",
    ),
]


@project.step(
    form="Cavab ehtimallar massividir: `loans` cədvəlinin hər sətrinə bir ehtimal, eyni sıra ilə.",
    right=lambda answer, unseen, y: -0.08 < _auc(y, answer) - _auc(y, unseen) < 0.035,
    vetoes=_NOT_RISKS,
    slips=[
        (
            lambda answer, unseen, y: _auc(y, answer) > _auc(y, unseen),
            "Nəticə hələ də şişirdilmişdir: model riskini hesabladığı adamı təlimdə görüb. Bir "
            "adam cədvəldə neçə sətir tutur?",
        ),
        (
            lambda answer, y: _auc(y, answer) < 0.62,
            "Ehtimallar sətirlərə uyğun gəlmir. Mərhələlərin nəticələrini ard-arda düzməyin: hər "
            "ehtimalı öz sətrinin yerinə yazın.",
        ),
    ],
    hints=[
        '`loans["müştəri"].value_counts()` nəticəsinə baxın. Raufun bölgüsündə bir adamın '
        "kreditləri hara düşür?",
        "Raufun xanasında `KFold` yerinə `GroupKFold` götürün və `cross_val_predict` funksiyasına "
        '`groups=loans["müştəri"]` verin.',
    ],
    why="Bir adamın kreditləri çox vaxt birlikdə batır. Raufun meşəsi adamı sayğaclarından "
    "tanıyıb onun o biri kreditinin nəticəsini xatırlayırdı. Yeni müştəridə isə xatırlamağa heç nə "
    "yoxdur.",
)
def unseen(loans: DataFrame, X: DataFrame, y: Series) -> Any:
    """Each loan's risk, from a model that has not met the customer."""
    from sklearn.model_selection import GroupKFold, cross_val_predict

    unseen = cross_val_predict(
        new_model(), X, y, groups=loans["müştəri"], cv=GroupKFold(3), method="predict_proba"
    )[:, 1]
    return unseen


def _alarm(risks: Any, loans: DataFrame, traps: Any) -> float:
    """The mean risk where a counter has jumped that only the last year's outcomes make a sign."""
    counter = loans.loc[loans["il"] == 2024, traps.rising]
    return float(np.asarray(risks)[counter > 3 * counter.median()].mean())


@project.step(
    form="Cavab ehtimallar massividir: `last` cədvəlinin hər sətrinə bir ehtimal, eyni sıra ilə.",
    right=lambda answer, next_year, last_outcomes: near(
        _auc(last_outcomes, answer), _auc(last_outcomes, next_year), 0.07
    ),
    vetoes=[
        *_NOT_RISKS,
        (
            lambda answer, next_year, loans, traps: (
                _alarm(answer, loans, traps) > _alarm(next_year, loans, traps) + 0.08
            ),
            "Bu ehtimalları verən model 2024-cü ilin kreditlərindən də öyrənib. Müştərilər başqa "
            "olsa da, yanvarın 1-də o kreditlərin nəticəsi hələ məlum deyildi.",
        ),
    ],
    hints=[
        "Özünüzü 2024-cü il yanvarın 1-də təsəvvür edin. Hansı sətirlər artıq əlinizdədir?",
        '`past = loans["il"] < 2024` maskası ilə `new_model()` modelini `X[past]` cədvəlində '
        "öyrədin, ehtimalları isə `X[~past]` üçün alın.",
    ],
    why="Bu sınaqda model üçün həm müştərilər, həm də il yenidir. Gələn il də belə olacaq, ona "
    "görə büdcə bu sınağa əsaslanmalıdır. Bəs qənaət niyə yenə azaldı? Sayğacların AUC-sini hər "
    "il üçün ayrıca hesablayıb baxın.",
)
def next_year(loans: DataFrame, X: DataFrame, y: Series) -> Any:
    """The last year's risks, from the years before it."""
    past = loans["il"] < 2024
    next_year = new_model().fit(X[past], y[past]).predict_proba(X[~past])[:, 1]
    return next_year


def _saving_in(group: Any, loans: DataFrame, risks: Any) -> float:
    inside = (loans[group[0]] == group[1]).to_numpy()
    return saving(loans["batıb"][inside], np.array(risks)[inside] >= THRESHOLD)


def _is_weak(answer: Any, traps: Any, loans: DataFrame, unseen: Any) -> Any:
    column, value, saving = answer
    return (column, value) == traps.weak and [
        True,
        True,
        near(saving, _saving_in(traps.weak, loans, unseen), 1),
    ]


@project.step(
    form='Cavab üç hissədir: sütun, qrup və oradakı qənaət. Məsələn, `("iş", "özəl", 12.5)`.',
    right=_is_weak,
    builds_on=["unseen"],
    slips=[
        (
            lambda answer, traps: tuple(answer)[:2] in (traps.risky, ("iş", "sərbəst")),
            "Bu qrupda kredit daha çox batır, amma model orada batan krediti tanıya bilir. Riskli "
            "qrup başqadır, modelin zəif olduğu qrup başqa.",
        ),
        (
            lambda answer: answer[0] == "il",
            "İlləri artıq yoxlamısınız. İndi `WORDS` sütunlarının qruplarına baxın.",
        ),
        (
            lambda answer, loans, shuffled: near(answer[2], _saving_in(answer, loans, shuffled), 1),
            "Qənaəti Raufun şişirdilmiş riskləri ilə hesablamısınız. `unseen` risklərini götürün.",
        ),
        (
            lambda answer, traps: answer[0] in WORDS and tuple(answer)[:2] != traps.weak,
            "Bu qrupda model müştəriləri pis sıralamır. Accuracy və rədd cavablarının sayı "
            "batanların hissəsindən asılıdır; qrupları AUC ilə tutuşdurun.",
        ),
        (
            lambda answer, traps: tuple(answer)[:2] == traps.weak and len(answer) == 3,
            "Qrupu düz tapmısınız. `saving` funksiyasına yalnız bu qrupun sətirlərini verin, "
            "qərarları isə `unseen` risklərini `THRESHOLD` ilə tutuşdurub alın.",
        ),
    ],
    hints=[
        "Batanların çox olması modelin günahı deyil. Hansı göstərici qrupun içində sıralamanın "
        "keyfiyyətini ölçür?",
        "`loans.assign(risk=unseen)` cədvəlini `WORDS` siyahısının hər sütununa görə `groupby` ilə "
        "bölün və hər qrupda `roc_auc_score` hesablayın.",
    ],
    why="Bu qrupda model püşkdən yaxşı deyil: yaxşı müştərilərə əbəs yerə rədd cavabı verir, "
    "qənaətdən isə əsər-əlamət qalmır. Ümumi AUC bunu gizlədirdi.",
)
def weak(loans: DataFrame, unseen: Any) -> Any:
    """The group that is ranked worst, and the saving in it."""
    import numpy as np
    from sklearn.metrics import roc_auc_score

    scored = loans.assign(risk=np.array(unseen))
    groups = []
    for column in WORDS:
        for value, rows in scored.groupby(column):
            auc = roc_auc_score(rows["batıb"], rows["risk"])
            groups.append((auc, column, value, saving(rows["batıb"], rows["risk"] >= THRESHOLD)))
    weak = min(groups)[1:]  # AUC-si ən kiçik olan qrup
    return weak


@project.given
def highest_base(final: Any, approved: DataFrame) -> float:
    """Three standard errors above the mean risk of 100 approved applicants."""
    risks = risks_of(final, approved)
    return float(risks.mean() + 3 * risks.std() / 10)


def _are_reasons(answer: Any, highest_base: float, sampled: Any) -> list[Any]:
    """Any sample of the approved will do, so a close fourth reason may stand for the third."""
    base, shares = answer[0], dict(answer[1])
    expected = sampled[list(shares)]
    are_largest = len(shares) == 3 and expected.min() > sampled.drop(expected.index).max() - 0.02
    return [
        0 < base < highest_base,
        are_largest and near(list(shares.values()), expected, 0.03).all(),
    ]


@project.step(
    form="Cavab iki hissədir: izahın baza dəyəri və üç baş səbəbin payları (`pd.Series` və ya "
    "lüğət).",
    right=_are_reasons,
    slips=[
        (
            lambda answer: 0.5 < answer[0] < 1,
            "Siz «qaytaracaq» sinfini izah etmisiniz. Batma sinfinin nömrəsi 1-dir.",
        ),
        (
            lambda answer: any(column_of(name) != name for name in dict(answer[1])),
            "Müştəri lampanın nə olduğunu bilmir. Hər sütunun bütün lampalarının paylarını "
            "toplayın, səbəbləri sonra seçin.",
        ),
        (
            lambda answer, highest_base: answer[0] > highest_base,
            "Fonunuzda rədd cavabı alanlar da var. Müştəri isə özünü kredit alanlarla müqayisə "
            "edir.",
        ),
        (
            lambda answer, sampled: (
                len(dict(answer[1])) == 3 and sampled[list(dict(answer[1]))].any()
            ),
            "Bunlar bu müştərinin ən böyük üç payı deyil. Modelin ümumən nəyə söykəndiyinə yox, "
            "müştərinin öz sətrinə baxın; payları ehtimal şkalasında yazın.",
        ),
    ],
    hints=[
        "15-ci dərsdə Nərgiz xanımı kimlərlə müqayisə etmişdiniz? `iş` sütununun payını necə "
        "tapmışdınız?",
        "Fon `today` cədvəlində riski `THRESHOLD` həddindən aşağı olanlardır. İzahı 11a "
        "layihəsindəki kimi alın; baza dəyəri `.base_values` sahəsindədir.",
        "Payları `phi = pd.Series(explanation.values, index=row.columns)` kimi saxlayın. "
        '`phi[phi.index.str.startswith("bölgə")].sum()` bölgənin payıdır.',
    ],
    why="Müştəriyə payları yox, faktları deyin: onun öz göstəricisini və kredit alanlarda bu "
    "göstəricinin adətən nə qədər olduğunu. «Bunu dəyişsəniz, kredit alacaqsınız» deyə söz "
    "verməyin.",
)
def reasons(X: DataFrame, y: Series, today: DataFrame) -> Any:
    """The mean risk of those who were approved, and the customer's largest φ against them."""
    import pandas as pd
    import shap

    final = new_model().fit(X, y)
    approved = final.predict_proba(today[X.columns])[:, 1] < THRESHOLD
    rows = final[0].transform(today[X.columns])
    masker = shap.maskers.Independent(rows[approved], max_samples=approved.sum())
    explanation = shap.Explainer(final[-1], masker)(rows.head(1))[0, :, 1]

    phi = pd.Series(explanation.values, index=rows.columns)
    shares = {}
    for name in X.columns:
        shares[name] = phi[phi.index.str.startswith(name)].sum()
    reasons = (explanation.base_values, pd.Series(shares).nlargest(3))
    return reasons


@project.step(
    **FLAWED_REPORT,
    hints=[
        "Hər sınaq hansı suala cavab verir? Qrup haqqında deyilən söz modelə aiddir, yoxsa "
        "müştərilərə? Müştəriyə nə vəd olunur?",
        "Dörd cümlə səhvdir. Bölgünü, büdcəyə yazılan ədədi, «zəif» sözünü və müştəriyə verilən "
        "vədi yoxlayın.",
    ],
)
def mistakes() -> Any:
    """In Rauf's report."""
    # 2: eyni adamın kreditləri həm təlimə, həm testə düşüb; müştərilərə görə bölmək lazımdır.
    # 4: büdcə gələcək üçündür, ona görə son ilin sınağındakı 30 manata əsaslanmalıdır.
    # 5: qrup risklidir, amma AUC-si ümumi AUC qədərdir: model orada zəif deyil.
    # 7: pay müqayisədir, vəd deyil; yeni müraciətin riskini modeldən soruşmaq lazımdır.
    mistakes = [2, 4, 5, 7]
    return mistakes


def _lead_over_card(loans: DataFrame, next_year: Any) -> tuple[float, float]:
    """How much more a loan the model saved in the last year, and two standard errors of that."""
    last = loans[loans["il"] == 2024]
    by_card = costs_of(last["batıb"], last["köhnə_xal"] <= CARD)
    leads = last.assign(lead=by_card - costs_of(last["batıb"], np.array(next_year) >= THRESHOLD))
    lead = leads["lead"].mean()
    # A customer's loans go bad together, so the error is reckoned over customers.
    deviations = (leads["lead"] - lead).groupby(last["müştəri"]).sum()
    return lead, 2 * np.linalg.norm(deviations) / len(last)


_UNITS = {"borc_yükü": "%", "ilkin_ödəniş": "%", "gecikmə": " dəfə", "staj": " il"}


def _facts(reasons: Any, applicant: DataFrame, approved: DataFrame) -> str:
    """The three largest reasons, each as the customer's own value beside the usual one."""
    shares, facts = dict(reasons[1]), []
    for name in sorted(shares, key=shares.__getitem__, reverse=True):
        unit = _UNITS.get(name, "")
        fact = f"{name.replace('_', ' ')} — {applicant[name].item()}{unit}"
        if name not in WORDS:
            fact += f" (kredit alanlarda adətən {approved[name].median():.0f}{unit})"
        facts.append(fact)
    return "; ".join(facts)


def _savings(y: Series, last_outcomes: Any, shuffled: Any, unseen: Any, next_year: Any) -> Any:
    """Manats a loan, by each of the three tests."""
    tests = (y, shuffled), (y, unseen), (last_outcomes, next_year)
    return [saving(outcomes, np.array(risks) >= THRESHOLD) for outcomes, risks in tests]


def _memo(traps: Any, loans: DataFrame, next_year: Any, weak: Any) -> str:
    raufs, by_customer, by_date = project.call(_savings)
    column, value, in_group = weak
    lead, margin = _lead_over_card(loans, next_year)
    advice = (
        "Bir qrup istisna olmaqla, modeli işə salmağı tövsiyə edirəm: o, köhnə kartdan aşkar "
        "yaxşıdır."
        if lead > margin
        else "Köhnə kartı hələ saxlamağı, modeli isə onunla yanaşı sınamağı tövsiyə edirəm: "
        "modelin kartdan yaxşı olduğu sübut olunmadı."
    )
    return (
        f"Hörmətli şura üzvləri,\n\n{advice}\n\n"
        "Əvvəlki illərin kreditləri ilə öyrədilmiş model 2024-cü ildə, hamıya kredit verməklə "
        f"müqayisədə, hər kreditdə {manats(by_date)} qənaət edərdi. Amma bizim pulsuz kartımız "
        "da var, ona görə büdcədə yalnız modellə kartın fərqi nəzərə alınmalıdır: bir kreditdə "
        f"{manats(lead)}, ildə {manats(YEARLY * lead)}. İllik məbləğ təsadüf üzündən "
        f"{manats(YEARLY * margin)} az və ya çox çıxa bilər. Slayddakı {manats(raufs)} modelin "
        f"tanıdığı müştərilərdə ölçülmüşdü; yeni müştərilərdə bundan {manats(by_customer)} qalır. "
        f"Üstəlik, 2024-cü ildən «{traps.fading}» sütunu artıq riski göstərmir.\n\n"
        f"«{column}: {value}» qrupunda model yaxşı müştərini pisdən ayıra bilmir; orada bir "
        f"kreditə düşən qənaət {manats(in_group)}dır. Səbəb tapılana qədər bu müraciətlərə "
        "əməkdaşlarımız özləri baxmalıdırlar.\n\n"
        "Rədd cavabı alan müştəriyə heç nə vəd etmirik, onu kredit alanlardan ən çox ayıran üç "
        f"göstəricini deyirik. Məsələn, bugünkü müştəridə onlar belədir: {project.call(_facts)}."
        "\n\nMüştərilərin davranışı bir dəfə dəyişibsə, yenə dəyişə bilər. Hər rüb qənaəti həm "
        "bütövlükdə, həm də qruplar üzrə ölçəcəyəm; o, kartın qənaətindən aşkar az olsa, modeli "
        "dayandırıb yenidən öyrədəcəyik."
    )


def model_memo() -> None:
    """Show a memo that is true of the reader's table."""
    say(project.call(_memo))
