"""Project 06a's steps. The body of each is the model answer that the reader is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from arshin.course.lessons.lesson06a.case import (
    CARD,
    FLAWED_REPORT,
    LOSS,
    PROFIT,
    YEARLY,
    costs_of,
    is_rather,
    manats,
)
from arshin.course.output import say
from arshin.course.step import Project, near
from arshin.text import number, percent

if TYPE_CHECKING:
    from pandas import DataFrame

PRICE = 20  # manats for each application that the vendor scores

project = Project("06a")
deal = project.deal


@project.given
def pilot(loans: DataFrame) -> DataFrame:
    """The loans that the vendor scored: one for each customer."""
    return loans.dropna()


@project.given
def earlier(pilot: DataFrame) -> DataFrame:
    """Where the threshold is chosen."""
    return pilot[pilot["il"] <= 2022]


@project.given
def later(pilot: DataFrame) -> DataFrame:
    """Where it is measured."""
    return pilot[pilot["il"] >= 2023]


def _bad_share(rows: DataFrame) -> float:
    return float(rows["batıb"].mean())


def _cost(rows: DataFrame, threshold: float) -> float:
    """What the vendor's decisions cost on an application."""
    return float(costs_of(rows["batıb"], rows["satıcı_xalı"] >= threshold).mean())


def _gains(rows: DataFrame, threshold: float) -> Any:
    """How much less each loan costs under the vendor than under the old scorecard."""
    by_card = costs_of(rows["batıb"], rows["köhnə_xal"] <= CARD)
    return by_card - costs_of(rows["batıb"], rows["satıcı_xalı"] >= threshold)


@project.step(
    form="Cavab 0 ilə 1 arasında üç ədəddir: satıcının accuracy-si, baza modelinin accuracy-si "
    "və satıcının recall-u.",
    right=lambda answer, baseline: near(answer, baseline, 0.0006),
    slips=[
        (
            lambda answer, baseline: near(np.divide(answer, 100), baseline, 0.006),
            "Ədədləri faizlə yox, 0 ilə 1 arasında yazın.",
        ),
        (
            lambda answer, pilot: near(answer[1], _bad_share(pilot), 0.002),
            "Sizin baza modeliniz hamıya «batacaq» deyir. Bizə hamıya «qaytaracaq» deyən lazımdır.",
        ),
        (
            lambda answer, pilot: near(
                answer[2], _bad_share(pilot[pilot["satıcı_xalı"] >= 0.5]), 0.003
            ),
            "Üçüncü ədədiniz precision-dır. Recall-un məxrəci bütün batan kreditlərin sayıdır.",
        ),
        (
            lambda answer, baseline: near(answer, baseline, 0.01),
            "Yaxındır. Ədədlərin sırasını yoxlayın və onları yuvarlaqlaşdırmayın.",
        ),
    ],
    hints=[
        "Əvvəlcə xalı qərara çevirin. Hamıya «qaytaracaq» deyən model hansı sətirlərdə haqlıdır?",
        '`pilot["satıcı_xalı"] >= 0.5` satıcının qərarlarıdır. Onları `pilot["batıb"]` ilə '
        "birlikdə `sklearn.metrics` modulunun `accuracy_score` və `recall_score` funksiyalarına "
        "verin.",
    ],
    why="Broşür yalan demir, amma belə accuracy-ni heç bir model olmadan da almaq olar: "
    "0.5 həddində model batan kreditlərin az qala hamısını gözdən qaçırır.",
)
def baseline(pilot: DataFrame) -> Any:
    """The vendor's accuracy, that of approving everyone, and the vendor's recall."""
    from sklearn.metrics import accuracy_score, recall_score

    y = pilot["batıb"]
    refused = pilot["satıcı_xalı"] >= 0.5
    baseline = (accuracy_score(y, refused), (y == 0).mean(), recall_score(y, refused))
    return baseline


@project.step(
    form="Cavab üç ədəddir: köhnə kartın Gini əmsalı, satıcının Gini əmsalı və "
    "batan kreditlərin ən riskli desilə düşən hissəsi.",
    right=lambda answer, ranking: near(answer, ranking, [0.01, 0.01, 0.015]),
    slips=[
        (
            lambda answer: answer[0] < 0,
            "Gini mənfi çıxıbsa, sıranı tərsinə oxumusunuz: köhnə kartda yüksək xal az risk "
            "deməkdir.",
        ),
        (
            lambda answer, ranking: near(2 * answer[1] - 1, ranking[1], 0.02),
            "Siz AUC-ni yazmısınız. Gini = 2·AUC − 1.",
        ),
        (
            lambda answer: 0 <= answer[1] < 0.2,
            "Deyəsən, AUC-ni hazır qərarlardan hesablamısınız. Sıralamanı ölçmək üçün xalın özü "
            "lazımdır.",
        ),
        (
            lambda answer, ranking, pilot: near(
                answer[2], 10 * _bad_share(pilot) * ranking[2], 0.01
            ),
            "Siz desildəki kreditlərin hansı hissəsinin batdığını tapmısınız. Bizə isə bütün "
            "batanların hansı hissəsinin bu desilə düşdüyü lazımdır.",
        ),
        (
            lambda answer: answer[2] < 0.1,
            "Siz ən etibarlı müştəriləri götürmüsünüz. Satıcının xalı yüksəldikcə risk artır.",
        ),
    ],
    hints=[
        "Gini AUC-dən alınır, AUC isə yüksək xalı yüksək risk sayır. Hər iki xal belədirmi? "
        "Üçüncü ədəd üçün batanları əvvəl desildə, sonra bütün cədvəldə sayın.",
        "`roc_auc_score(y, xal)` AUC-ni verir; köhnə kartın xalını mənfi işarə ilə götürün. "
        '`pilot.nlargest(800, "satıcı_xalı")` ən riskli desildir, `batıb` sütununun cəmi isə '
        "batanların sayıdır.",
    ],
    why="Satıcının modeli müştəriləri köhnə kartdan yaxşı sıralayır. Püşklə seçsəydik, desilə "
    "batanların cəmi onda biri düşərdi. Deməli, günah xalda yox, 0.5 həddində imiş.",
)
def ranking(pilot: DataFrame) -> Any:
    """Both Ginis, and the share of all bad loans in the vendor's riskiest decile."""
    from sklearn.metrics import roc_auc_score

    y = pilot["batıb"]
    old = 2 * roc_auc_score(y, -pilot["köhnə_xal"]) - 1  # kartda yüksək xal az risk deməkdir
    new = 2 * roc_auc_score(y, pilot["satıcı_xalı"]) - 1
    decile = pilot.nlargest(len(pilot) // 10, "satıcı_xalı")
    ranking = (old, new, decile["batıb"].sum() / y.sum())
    return ranking


def _is_cheapest(answer: Any, cheapest: Any, earlier: DataFrame) -> Any:
    """Near its minimum the cost is flat, so only the stated cost tells which rows were used."""
    threshold, stated = answer
    cost = _cost(earlier, threshold)
    return near((cost, stated), (cheapest[1], cost), [6, 1])


@project.step(
    form="Cavab iki ədəddir: ən ucuz hədd və həmin həddə bir müraciətə düşən ziyan, manatla.",
    right=_is_cheapest,
    vetoes=[
        (
            lambda answer, earlier, later, pilot: any(
                is_rather(answer[1], _cost(rows, answer[0]), _cost(earlier, answer[0]))
                for rows in (later, pilot)
            ),
            "Həddi seçəndə `later` sətirlərinə də baxmısınız. Qazancı onlarda ölçəcəyik, ona görə "
            "indi yalnız `earlier` cədvəlini götürün.",
        ),
        (
            lambda answer: near(answer[0], PROFIT / (PROFIT + LOSS), 0.004),
            "400 / 3400 düsturu yalnız kalibrasiya olunmuş ehtimala yarayır. Satıcının xallarının "
            "ədədi ortasını batanların hissəsi ilə tutuşdurun, həddi isə sınaqla tapın.",
        ),
    ],
    slips=[
        (
            lambda answer: 0.2 < answer[0] <= 1,
            "Bu hədlə çox az adam rədd cavabı alır, halbuki batan kredit itirilmiş müştəridən "
            "qat-qat bahadır. `LOSS` ilə `PROFIT`-in yerini səhv salmamısınız ki?",
        ),
        (
            lambda answer, earlier: near(answer[1] / len(earlier), _cost(earlier, answer[0]), 1),
            "İkinci ədədiniz ziyanların cəmidir. Onu müraciətlərin sayına bölün.",
        ),
        (
            lambda answer, earlier: near(answer[1], _cost(earlier, answer[0]), 1),
            "Ziyanı düz hesablamısınız, amma bundan ucuz hədd də var. Satıcının xalları kiçikdir: "
            "hədləri daha xırda addımla sınayın.",
        ),
        (
            lambda answer: 0 < answer[0] < 1 < answer[1],
            "Bu həddin `earlier` cədvəlindəki ziyanı başqadır. Hansı sətirləri götürdüyünüzü və "
            "hər iki səhvi saydığınızı yoxlayın.",
        ),
    ],
    hints=[
        "04-cü dərsdə yazdığınız `cheapest_threshold` funksiyasını xatırlayın: o, hər həddin "
        "ziyanını hesablayıb ən ucuz həddi seçirdi.",
        "`fpr, recalls, cuts = roc_curve(y, risk)` bütün hədləri birdən verir. Hər həddə FN = "
        "(1 − recall) · batanların sayı, FP = fpr · qaytaranların sayı. Ən kiçik ziyanın yerini "
        "`argmin()` tapır.",
    ],
    why="Ən ucuz hədd 0.5-dən də, 04-cü dərsdəki düsturun verdiyi 0.12-dən də xeyli aşağıdır: "
    "satıcının modeli müştəriləri yaxşı sıralayır, amma riski olduğundan az göstərir.",
)
def cheapest(earlier: DataFrame) -> Any:
    """The vendor's cheapest threshold, and its cost on an application."""
    from sklearn.metrics import roc_curve

    y = earlier["batıb"]
    fpr, recalls, cuts = roc_curve(y, earlier["satıcı_xalı"])
    fn = (1 - recalls) * (y == 1).sum()  # hər həddə gözdən qaçan batan kreditlər
    fp = fpr * (y == 0).sum()  # hər həddə rədd cavabı alan yaxşı müştərilər
    costs = (LOSS * fn + PROFIT * fp) / len(y)
    cheapest = (cuts[costs.argmin()], costs.min())
    return cheapest


@project.given
def gains(later: DataFrame, cheapest: Any) -> Any:
    """Each later loan's gain, at the reader's threshold."""
    return _gains(later, cheapest[0])


def _margin(gains: Any) -> float:
    return float(1.96 * gains.std() / len(gains) ** 0.5)


def _stretch(answer: Any, gains: Any) -> float:
    """How many times as wide as it should be the answer's interval is."""
    _, low, high = answer
    return float(high - low) / (2 * _margin(gains))


@project.step(
    form="Cavab üç ədəddir: bir müraciətə düşən qazanc, sonra onun 95%-lik intervalının aşağı və "
    "yuxarı ucu.",
    right=lambda answer, gains: near(
        answer, gains.mean() + _margin(gains) * np.array([0, -1, 1]), [2, 3.5, 3.5]
    ),
    builds_on=["cheapest"],
    vetoes=[
        (
            lambda answer, earlier, pilot, cheapest, gains: any(
                is_rather(answer[0], _gains(rows, cheapest[0]).mean(), gains.mean())
                for rows in (earlier, pilot)
            ),
            "Həddi seçdiyiniz sətirlər də hesaba düşüb. Yalnız `later` cədvəlini götürün.",
        ),
        (
            # A 90% interval is 0.84 as wide, yet its ends are near enough.
            lambda answer, gains: 0 <= _stretch(answer, gains) < 0.88,
            "İnterval dardır. Hər tərəfə iki standart xəta gedin; bootstrap işlədirsinizsə, ən azı "
            "min təkrarın 0.025 və 0.975 kvantillərini götürün.",
        ),
    ],
    slips=[
        (
            lambda answer, gains: near(-answer[0], gains.mean(), 2),
            "İşarə tərsdir: köhnə kartın ziyanından satıcının ziyanını çıxın.",
        ),
        (
            lambda answer, gains: near(answer[0] / len(gains), gains.mean(), 2),
            "Siz qazancların cəmini yazmısınız. Onu müraciətlərin sayına bölün.",
        ),
        (
            lambda answer, gains: near(answer[0] + PRICE, gains.mean(), 0.5),
            "Satıcının haqqını hələ çıxmayın: qazancı onunla sonda tutuşduracağıq.",
        ),
        (
            lambda answer, gains: _stretch(answer, gains) > 10,
            "Bu interval orta qazancın yox, ayrı-ayrı sətirlərin səpələnməsini göstərir. Hər "
            "təkrarda qazancların ədədi ortasını götürün.",
        ),
        (
            lambda answer, gains: _stretch(answer, gains) > 1.2,
            "İnterval çox genişdir. Cüt bootstrap lazımdır: hər təkrarda kartı da, satıcını da "
            "eyni sətirlərdə ölçün.",
        ),
    ],
    hints=[
        "Hər sətrin iki ziyanı var: biri kartın, o biri satıcının qərarı ilə. Onların fərqi həmin "
        "sətrin qazancıdır. Bizə bu fərqlərin ədədi ortası və onun intervalı lazımdır.",
        "`bad` batanların, `refused` rədd cavabı alanların maskasıdırsa, sətirlərin ziyanı "
        "`LOSS * (bad & ~refused) + PROFIT * (~bad & refused)` olur.",
        "`rng.choice(gains, len(gains))` qazancları geri qaytarmaqla seçir. Bunu 1000 dəfə edin, "
        "hər dəfə ədədi ortanı saxlayın, sonda `np.quantile(means, [0.025, 0.975])` götürün.",
    ],
    why="İndi intervalı sıfırla yox, satıcının haqqı ilə tutuşdurun. Aşağı uc 20 manatdan "
    "yuxarıdırsa, alış aşkar sərfəlidir; əks halda bu hələ sübut olunmayıb.",
)
def benefit(later: DataFrame, cheapest: Any) -> Any:
    """Manats an application over the old scorecard, and the paired bootstrap's 95% interval."""
    import numpy as np

    bad = later["batıb"] == 1
    costs = []
    for refused in (later["köhnə_xal"] <= CARD, later["satıcı_xalı"] >= cheapest[0]):
        costs.append(LOSS * (bad & ~refused) + PROFIT * (~bad & refused))
    gains = (costs[0] - costs[1]).to_numpy()  # hər sətrin qazancı

    rng = np.random.default_rng(0)
    means = [rng.choice(gains, len(gains)).mean() for _ in range(2000)]
    low, high = np.quantile(means, [0.025, 0.975])
    benefit = (gains.mean(), low, high)
    return benefit


@project.step(
    **FLAWED_REPORT,
    hints=[
        "Hər ədəd barədə üç sual verin: nə ilə müqayisə olunub, hansı sətirlərdə ölçülüb və "
        "ondan bu nəticə çıxırmı?",
        "Dörd cümlə səhvdir. Baza modelini, recall-un məxrəcini, həddin harada seçildiyini və "
        "intervalın nə ilə tutuşdurulduğunu yoxlayın.",
    ],
)
def mistakes() -> Any:
    """In Rauf's report."""
    # 2: hamıya «qaytaracaq» deyən model 95% alır; 91% bundan da azdır.
    # 4: 60 / 200 precision-dır. Recall 60 / 100 = 60%-dir.
    # 5: qazanc həddin seçildiyi sətirlərdə ölçülüb, ona görə şişirdilmiş ola bilər.
    # 7: intervalın aşağı ucu 20 manatlıq haqdan azdır: alışın sərfəli olduğu sübut olunmadı.
    mistakes = [2, 4, 5, 7]
    return mistakes


def _yearly_result(gain: float) -> str:
    result = YEARLY * (gain - PRICE)
    return f"{manats(abs(result))} {'xeyir' if result >= 0 else 'zərər'}"


def _memo(baseline: Any, ranking: Any, cheapest: Any, benefit: Any) -> str:
    accuracy, idle, recall = map(percent, baseline)
    gain, low, high = benefit
    advice = (
        "Modeli almağı tövsiyə edirəm: ehtiyatlı hesabla da qazanc satıcının haqqını ödəyir."
        if low > PRICE
        else "Bu qiymətə müqavilə bağlamağı hələ tövsiyə etmirəm: qazancın satıcının haqqını "
        "ödədiyi sübut olunmadı. Ya endirim istəyək, ya da sınağı daha çox müştəri ilə davam "
        "etdirək."
    )
    return (
        f"Sevda xanım,\n\n{advice}\n\n"
        f"Köhnə kartla müqayisədə model hər müraciətdən {manats(gain)} qazandırır (95%-lik "
        f"interval: {number(low, 1)} … {number(high, 1)}), satıcı isə {manats(PRICE)} istəyir. "
        f"Haqqı ödəyəndən sonra ildə pis halda {_yearly_result(low)}, yaxşı halda "
        f"{_yearly_result(high)} gözləyirəm.\n\n"
        f"Broşürdə təriflənən düzgün qərar faizi ({accuracy}) heç nə demir: hamıya kredit versək "
        f"də, {idle} alarıq. Satıcının təklif etdiyi hədd batan kreditləri cəmi {recall} "
        "azaldır. Amma model müştəriləri kartdan yaxşı sıralayır: ən riskli 10%-ə rədd cavabı "
        f"versək, batan kreditlər {percent(ranking[2], 0)} azalar.\n\n"
        f"Öz həddimi ({number(cheapest[0])}) 2021–2022-ci illərin kreditlərində seçmişəm, qazancı "
        "sonrakı iki ildə ölçmüşəm. Fərz etmişəm ki, iki səhvin ziyanı (3000 və 400 manat) "
        "dəyişməyəcək, gələn ilin müştəriləri də indikilərə oxşayacaq."
    )


def model_memo() -> None:
    """Show a memo that is true of the reader's table."""
    say(project.call(_memo))
