"""Project 16's steps. The body of each is the model answer that the reader is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from arshin.course.lessons.lesson06a.case import (
    FLAWED_REPORT,
    LOSS,
    PROFIT,
    THRESHOLD,
    YEARLY,
    costs_of,
    manats,
    saving_of,
)
from arshin.course.lessons.lesson11a.forest import (
    WORDS,
    are_shares,
    new_recipe,
    risks_of,
    sampled_shares,
    share_slips,
)
from arshin.course.output import say
from arshin.course.step import Project, Sign, near

if TYPE_CHECKING:
    from pandas import DataFrame, Series

CARD_THRESHOLD = 510  # the old scorecard refuses at these points and below

project = Project("16", withheld=["leak", "proxy"])
deal = project.deal


def new_model() -> Any:
    """As the notebook defines it."""
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.pipeline import make_pipeline

    forest = RandomForestClassifier(n_estimators=30, min_samples_leaf=5, random_state=0)
    return make_pipeline(new_recipe(), forest)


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
    return today.loc[risks_of(final, today) < THRESHOLD, X.columns].head(100)


@project.given
def applicant(final: Any, today: DataFrame, X: DataFrame) -> DataFrame:
    """The refused customer."""
    return today[X.columns].iloc[[risks_of(final, today).argmax()]]


@project.given
def sampled(final: Any, applicant: DataFrame, approved: DataFrame) -> Any:
    """The customer's φ, found without `shap`."""
    return sampled_shares(final, applicant, approved)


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
    form="Cavab `loans` cədvəlinin hər sətrinə, elə həmin sıra ilə, bir ehtimal verən massivdir.",
    right=lambda answer, unseen, y: near(_auc(y, answer), _auc(y, unseen), 0.04),
    vetoes=_NOT_RISKS,
    slips=[
        (
            lambda answer, unseen, y: _auc(y, answer) > _auc(y, unseen),
            "Nəticə hələ də şişirdilib: model qiymətləndirdiyi adamı təlimdə görüb. Bir adam "
            "cədvəldə neçə sətir tutur?",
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
    why="Bir adamın kreditləri çox vaxt birlikdə batır. Raufun meşəsi adamı xərclərindən tanıyıb "
    "onun o biri kreditinin nəticəsini xatırlayırdı. Yeni müştəridə xatırlanası heç nə yoxdur.",
)
def unseen(loans: DataFrame, X: DataFrame, y: Series) -> Any:
    """Each loan's risk, from a model that has not met the customer."""
    from sklearn.model_selection import GroupKFold, cross_val_predict

    unseen = cross_val_predict(
        new_model(), X, y, groups=loans["müştəri"], cv=GroupKFold(3), method="predict_proba"
    )[:, 1]
    return unseen


@project.step(
    form="Cavab 2024-cü ilin hər kreditinə, cədvəldəki sıra ilə, bir ehtimal verən massivdir.",
    right=lambda answer, next_year, last_outcomes: near(
        _auc(last_outcomes, answer), _auc(last_outcomes, next_year), 0.04
    ),
    vetoes=[
        *_NOT_RISKS,
        (
            lambda answer, unseen, loans: near(answer, np.array(unseen)[loans["il"] == 2024], 0),
            "Bu ehtimalları verən modellər 2024-cü ilin başqa müştərilərini görüb. Yanvarın 1-də "
            "onların nəticəsi hələ məlum deyildi.",
        ),
    ],
    slips=[
        (
            lambda answer, next_year, last_outcomes: (
                _auc(last_outcomes, answer) > _auc(last_outcomes, next_year)
            ),
            "Nəticə çox yaxşıdır: deyəsən, 2024-cü ilin sətirləri təlimə də düşüb.",
        ),
    ],
    hints=[
        "Özünüzü 2024-cü il yanvarın 1-də təsəvvür edin. Hansı sətirlər artıq əlinizdədir?",
        '`past = loans["il"] < 2024` maskası ilə `new_model()` modelini `X[past]` üzərində '
        "öyrədin, ehtimalları `X[~past]` üçün alın.",
    ],
    why="Model keçmişdən öyrənir, gələcəkdə işləyir. 2024-cü ildə nəsə dəyişib: sayğacların "
    "AUC-sini hər il üçün ayrıca hesablasanız, hansının gücdən düşdüyünü görərsiniz.",
)
def next_year(loans: DataFrame, X: DataFrame, y: Series) -> Any:
    """The last year's risks, from the years before it."""
    past = loans["il"] < 2024
    next_year = new_model().fit(X[past], y[past]).predict_proba(X[~past])[:, 1]
    return next_year


@project.step(
    form="Cavab üç ədəddir: `shuffled`, `unseen` və `next_year` üzrə bir kreditə düşən qənaət.",
    right=lambda answer, savings: near(answer, savings, 1),
    builds_on=["unseen", "next_year"],
    slips=[
        (
            lambda answer, savings, y: near(LOSS * y.mean() - answer[0], savings[0], 1),
            "Bu, modelin xərcidir. Qənaət hamıya kredit verməyin xərci ilə onun fərqidir.",
        ),
        (
            lambda answer, savings, y: near(answer[0] / len(y), savings[0], 1),
            "Bunlar cəmlərdir, sınaqların isə sətir sayı fərqlidir. Hər cəmi öz sətirlərinin "
            "sayına bölün.",
        ),
        (
            lambda answer, savings: near(np.divide(answer, YEARLY), savings, 1),
            "Bunlar illik məbləğlərdir, arayışda lazım olacaq. Buraya bir kreditə düşəni yazın.",
        ),
    ],
    hints=[
        "Rədd edilən hər batan kredit 3000 manat qənaətdir, rədd edilən hər yaxşı müştəri 400 "
        "manat itkidir. Hesabı funksiya kimi yazın: növbəti addımda da lazım olacaq.",
        "`refused = risk >= THRESHOLD` olsun. Qənaət `LOSS * (bad & refused) - PROFIT * (~bad & "
        "refused)` massivinin ədədi ortasıdır. Üçüncü sınaqda `bad` yalnız 2024-cü ilindir.",
    ],
    why="Model eynidir, dəyişən yalnız sualdır. Bank gələn il yeni müştərilərlə işləyəcək, "
    "deməli, şuraya üçüncü ədədi aparmaq lazımdır.",
)
def savings(loans: DataFrame, y: Series, shuffled: Any, unseen: Any, next_year: Any) -> Any:
    """Manats a loan, by each of the three tests."""
    import numpy as np

    savings = []
    for outcomes, risk in [(y, shuffled), (y, unseen), (y[loans["il"] == 2024], next_year)]:
        bad, refused = outcomes == 1, np.array(risk) >= THRESHOLD
        savings.append((LOSS * (bad & refused) - PROFIT * (~bad & refused)).mean())
    return savings


def _saving_in(group: Any, loans: DataFrame, unseen: Any) -> float:
    inside = (loans[group[0]] == group[1]).to_numpy()
    return saving_of(loans["batıb"][inside], np.array(unseen)[inside])


def _is_weak(answer: Any, traps: Any, loans: DataFrame, unseen: Any) -> Any:
    column, value, saving = answer
    return (column, value) == traps.weak and [
        True,
        True,
        near(saving, _saving_in(traps.weak, loans, unseen), 1),
    ]


@project.step(
    form='Cavab üç hissədir: sütun, qrup və həmin qrupda qənaət, məsələn, `("iş", "özəl", 12.5)`.',
    right=_is_weak,
    builds_on=["unseen"],
    slips=[
        (
            lambda answer, traps: tuple(answer)[:2] in (traps.risky, ("iş", "sərbəst")),
            "Bu qrupda kredit daha çox batır, amma model orada yaxşını pisdən ayıra bilir. Riskli "
            "qrup başqa şeydir, modelin zəif olduğu qrup başqa.",
        ),
        (
            lambda answer: answer[0] == "il",
            "İlləri artıq yoxlamısınız. İndi `WORDS` sütunlarının qruplarına baxın.",
        ),
    ],
    hints=[
        "Batanların çox olması modelin günahı deyil. Hansı göstərici qrupun içində sıralamanın "
        "keyfiyyətini ölçür?",
        "`loans.assign(risk=unseen)` cədvəlini `WORDS` siyahısının hər sütununa görə `groupby` ilə "
        "bölün və hər qrupda `roc_auc_score` hesablayın.",
    ],
    why="Bu qrupda model püşkdən yaxşı deyil: yaxşı müştərilərə əbəs yerə rədd cavabı verir, "
    "qənaətdən isə əsər qalmır. Ümumi AUC bunu gizlədirdi.",
)
def weak(loans: DataFrame, unseen: Any) -> Any:
    """The group that is ranked worst, and the saving in it."""
    import numpy as np
    from sklearn.metrics import roc_auc_score

    scored = loans.assign(risk=np.array(unseen))
    groups = []
    for column in WORDS:
        for value, rows in scored.groupby(column):
            bad, refused = rows["batıb"] == 1, rows["risk"] >= THRESHOLD
            saving = (LOSS * (bad & refused) - PROFIT * (~bad & refused)).mean()
            groups.append((roc_auc_score(bad, rows["risk"]), column, value, saving))
    weak = min(groups)[1:]  # AUC-si ən kiçik olan qrup
    return weak


@project.step(
    form="Cavab `X` cədvəlinin hər sütununa bir pay verən `pd.Series` və ya lüğətdir.",
    right=lambda answer, sampled: are_shares(answer, sampled, 0.025),
    slips=share_slips("Müştərini məhz kredit alanlarla (`approved`) müqayisə etmisinizmi?"),
    hints=[
        "Bu, 11a layihəsinin ikinci addımıdır, yalnız fon başqadır: müştəri kredit alanlardan nə "
        "ilə fərqləndiyini bilmək istəyir.",
        "`applicant` və `approved` cədvəllərini `final[0].transform` ilə çevirin, `final[-1]` "
        "meşəsini izah edin, 1 nömrəli sinfi götürün, lampaları toplayın.",
    ],
    why="Məktuba ən böyük üç müsbət payın sütunları düşür. Payları yox, faktları yazın: "
    "müştərinin öz göstəricisini və kredit alanlarda onun adətən nə qədər olduğunu. «Bunu "
    "dəyişsəniz, kredit alacaqsınız» vədini verməyin.",
)
def reasons(final: Any, applicant: DataFrame, approved: DataFrame) -> Any:
    """The customer's φ against those who were approved."""
    import pandas as pd
    import shap

    row, others = final[0].transform(applicant), final[0].transform(approved)
    explanation = shap.Explainer(final[-1], others)(row)[0, :, 1]
    phi = pd.Series(explanation.values, index=row.columns)
    reasons = {}
    for name in applicant.columns:
        reasons[name] = phi[phi.index.str.startswith(name)].sum()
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
    # 4: büdcə gələcək üçündür, ona görə tarixə görə sınağın 30 manatı götürülməlidir.
    # 5: qrup risklidir, amma AUC-si ümumi AUC qədərdir: model orada zəif deyil.
    # 7: pay müqayisədir, vəd deyil; yeni müraciətin riskini modeldən soruşmaq lazımdır.
    mistakes = [2, 4, 5, 7]
    return mistakes


def _lead_over_card(loans: DataFrame, next_year: Any) -> tuple[float, float]:
    """How much more a loan the model saved in the last year, and two standard errors of that."""
    last = loans[loans["il"] == 2024]
    by_card = costs_of(last["batıb"], last["köhnə_xal"] <= CARD_THRESHOLD)
    leads = last.assign(lead=by_card - costs_of(last["batıb"], np.array(next_year) >= THRESHOLD))
    lead = leads["lead"].mean()
    # A customer's loans go bad together, so the error is reckoned over customers.
    deviations = (leads["lead"] - lead).groupby(last["müştəri"]).sum()
    return lead, 2 * np.linalg.norm(deviations) / len(last)


def _facts(reasons: Any, applicant: DataFrame, approved: DataFrame) -> str:
    """The three largest reasons, each as the customer's own value beside the usual one."""
    shares, facts = dict(reasons), []
    for name in sorted(shares, key=shares.__getitem__, reverse=True)[:3]:
        fact = f"{name.replace('_', ' ')}: {applicant[name].item()}"
        if name not in WORDS:
            fact += f" (kredit alanlarda adətən {approved[name].median():.0f})"
        facts.append(fact)
    return "; ".join(facts)


def _memo(traps: Any, loans: DataFrame, next_year: Any, savings: Any, weak: Any) -> str:
    raufs, by_customer, by_date = savings
    column, value, in_group = weak
    lead, margin = _lead_over_card(loans, next_year)
    advice = (
        "Modeli bir qrup istisna olmaqla işə salmağı tövsiyə edirəm: o, köhnə kartdan aşkar "
        "yaxşıdır."
        if lead > margin
        else "Köhnə kartı hələ saxlamağı, modeli isə onunla yanaşı sınamağı tövsiyə edirəm: "
        "modelin kartdan yaxşı olduğu sübut olunmadı."
    )
    return (
        f"Hörmətli şura üzvləri,\n\n{advice}\n\n"
        f"Keçmiş illərdə öyrədilmiş model 2024-cü ildə, hamıya kredit verməklə müqayisədə, bir "
        f"kreditdə {manats(by_date)} qənaət edərdi; bu, ildə {manats(YEARLY * by_date)} edir. "
        f"Köhnə kartla fərqi bir kreditdə {manats(lead)}dır, təsadüfi xəta isə hər iki tərəfə "
        f"{manats(margin)}a çata bilər. Slayddakı {manats(raufs)} tanış müştərilərin hesabına "
        f"alınmışdı: yeni müştərilərdə, illər qarışıq olanda, {manats(by_customer)} qalır. "
        f"Üstəlik, «{traps.fading}» sütunu 2024-cü ildə riski göstərməz olub.\n\n"
        f"«{column}: {value}» qrupunda model yaxşı müştərini pisdən ayırmır; orada bir kreditə "
        f"düşən qənaət {manats(in_group)}dır. Səbəb tapılana qədər bu müraciətlərə əməkdaş "
        "baxmalıdır.\n\n"
        "Rədd cavabı alana vəd vermirik, onu kredit alanlardan ən çox ayıran üç göstəricini "
        f"deyirik. Bugünkü müştəridə onlar belədir: {project.call(_facts)}.\n\n"
        "Nəticələr bir dəfə dəyişibsə, yenə dəyişə bilər. Hər rüb qənaəti və qrupların AUC-sini "
        "ölçəcəyəm; qənaət sıfıra enərsə, modeli dayandırıb yenidən öyrədəcəyik."
    )


def model_memo() -> None:
    """Show a memo that is true of the reader's table."""
    say(project.call(_memo))
