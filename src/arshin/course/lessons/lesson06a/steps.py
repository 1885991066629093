"""Project 06a's steps. The body of each is the model answer that the reader is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from arshin.course.lessons.lesson06a.case import (
    FLAWED_REPORT,
    LOSS,
    PROFIT,
    YEARLY,
    costs_of,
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
    """Where thresholds are chosen."""
    return pilot[pilot["il"] <= 2022]


@project.given
def later(pilot: DataFrame) -> DataFrame:
    """Where they are measured."""
    return pilot[pilot["il"] >= 2023]


def _bad_share(rows: DataFrame) -> float:
    return float(rows["batıb"].mean())


def _costs(rows: DataFrame, thresholds: Any) -> Any:
    """Each loan's cost under the old scorecard, and under the vendor."""
    old, new = thresholds
    refusals = rows["köhnə_xal"] <= old, rows["satıcı_xalı"] >= new
    return np.array([costs_of(rows["batıb"], refused) for refused in refusals])


def _gain(rows: DataFrame, thresholds: Any) -> float:
    old, new = _costs(rows, thresholds).mean(axis=1)
    return float(old - new)


def _width(interval: Any) -> float:
    low, high = interval
    return float(high - low)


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
            "Üçüncü ədəd precision-dır. Recall-un məxrəcində bütün batmış kreditlər durur.",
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
    why="Broşür yalan demir, amma həmin accuracy-ni heç nə etmədən də almaq olur: 0.5 həddində "
    "model batan kreditlərin az qala hamısını gözdən qaçırır.",
)
def baseline(pilot: DataFrame) -> Any:
    """The vendor's accuracy, that of approving everyone, and the vendor's recall."""
    from sklearn.metrics import accuracy_score, recall_score

    y = pilot["batıb"]
    refused = pilot["satıcı_xalı"] >= 0.5
    baseline = (accuracy_score(y, refused), (y == 0).mean(), recall_score(y, refused))
    return baseline


@project.step(
    form="Cavab iki ədəddir: köhnə kartın və satıcının Gini əmsalı.",
    right=lambda answer, gini: near(answer, gini, 0.01),
    slips=[
        (
            lambda answer: answer[0] < 0,
            "Mənfi Gini sıranın tərsinə oxunduğunu göstərir: köhnə kartda yüksək xal az risk "
            "deməkdir.",
        ),
        (
            lambda answer, gini: near(2 * answer[1] - 1, gini[1], 0.02),
            "Bu, AUC-dir. Gini = 2·AUC − 1.",
        ),
        (
            lambda answer: 0 <= answer[1] < 0.2,
            "Deyəsən, AUC-ni hazır qərarlardan hesablamısınız. Sıranı ölçmək üçün xalın özü "
            "lazımdır.",
        ),
    ],
    hints=[
        "Gini AUC-dən alınır. AUC isə yüksək xalı yüksək risk sayır. Hər iki xal belədirmi?",
        "`roc_auc_score(y, xal)` AUC-ni verir. Köhnə kartın xalını mənfi işarə ilə götürün.",
    ],
    why="Satıcının modeli müştəriləri köhnə kartdan yaxşı sıralayır. Deməli, günah xalda yox, "
    "0.5 həddində imiş.",
)
def gini(pilot: DataFrame) -> Any:
    """Of the old scorecard and of the vendor."""
    from sklearn.metrics import roc_auc_score

    # Köhnə kartda yüksək xal az risk deməkdir, ona görə işarəsini dəyişirik.
    risks = [-pilot["köhnə_xal"], pilot["satıcı_xalı"]]
    gini = [2 * roc_auc_score(pilot["batıb"], risk) - 1 for risk in risks]
    return gini


@project.step(
    form="Cavab 0 ilə 1 arasında iki ədəddir: köhnə kartın və satıcının tutduğu hissə.",
    right=lambda answer, caught: near(answer, caught, 0.015),
    slips=[
        (
            lambda answer, caught, pilot: near(answer[1], 10 * _bad_share(pilot) * caught[1], 0.01),
            "Siz desilin neçə faizinin batdığını tapmısınız. Sual isə bütün batanların neçə "
            "faizinin bu desilə düşdüyüdür.",
        ),
        (
            lambda answer: min(answer) < 0.1,
            "Sıranın etibarlı ucunu götürmüsünüz. Köhnə kartda ən risklilər xalı ən aşağı, "
            "satıcıda isə ən yuxarı olanlardır.",
        ),
    ],
    hints=[
        "Cədvəli xala görə düzün və ən riskli onda birini götürün. Orada neçə batmış kredit var? "
        "Bəs bütün cədvəldə?",
        '`pilot.sort_values("köhnə_xal").head(800)` xalı ən aşağı olan 800 sətirdir; `tail` o '
        "biri ucu verir. `batıb` sütununun cəmi batanların sayıdır.",
    ],
    why="Təsadüfi seçsəydik, batanların cəmi onda birini tutardıq. Hər iki xal bundan "
    "yaxşıdır, satıcınınkı isə daha çoxunu tutur.",
)
def caught(pilot: DataFrame) -> Any:
    """The share of all bad loans in each score's riskiest decile."""
    tenth = len(pilot) // 10
    by_old = pilot.sort_values("köhnə_xal").head(tenth)
    by_vendor = pilot.sort_values("satıcı_xalı").tail(tenth)
    caught = [rows["batıb"].sum() / pilot["batıb"].sum() for rows in (by_old, by_vendor)]
    return caught


@project.step(
    form="Cavab iki ədəddir: köhnə kartın və satıcının `earlier` cədvəlində ən ucuz həddi.",
    right=lambda answer, thresholds, earlier: near(
        _costs(earlier, answer).mean(axis=1), _costs(earlier, thresholds).mean(axis=1), 4
    ),
    slips=[
        (
            lambda answer: answer[0] < 0,
            "Köhnə kartın xalını mənfi işarə ilə götürmüşdünüz. Həddin işarəsini geri qaytarın.",
        ),
        (
            lambda answer: near(answer[1], PROFIT / (PROFIT + LOSS), 0.004),
            "400 / 3400 düsturu yalnız kalibrasiya olunmuş ehtimal üçün doğrudur. Satıcının "
            "xalının ədədi ortasını batanların hissəsi ilə tutuşdurun, həddi isə sınaqla tapın.",
        ),
        (
            lambda answer: 0.2 < answer[1] <= 1,
            "Bu hədd çox az adama rədd cavabı verir. Batan kredit itirilmiş müştəridən qat-qat "
            "bahadır: iki xərcin yerini dəyişməmisiniz ki?",
        ),
    ],
    hints=[
        "04-cü dərsdə yazdığınız `cheapest_threshold` funksiyasını xatırlayın: o, hər həddin "
        "ziyanını hesablayıb ən kiçiyini seçirdi. Amma orada böyük xal böyük risk demək idi.",
        "`fpr, recalls, cuts = roc_curve(y, risk)` bütün hədləri birdən verir. Hər həddə FN = "
        "(1 − recall) · batanların sayı, FP = fpr · qaytaranların sayı. Ən kiçik xərcin yerini "
        "`argmin()` tapır.",
    ],
    why="Satıcının ən ucuz həddi 0.5-dən də, düsturun verdiyi 0.12-dən də xeyli aşağıdır: onun "
    "xalı yaxşı sıralayır, amma riski olduğundan az göstərir.",
)
def thresholds(earlier: DataFrame) -> Any:
    """The cheapest for each score."""
    from sklearn.metrics import roc_curve

    y = earlier["batıb"]
    cheapest = []
    for risk in (-earlier["köhnə_xal"], earlier["satıcı_xalı"]):
        fpr, recalls, cuts = roc_curve(y, risk)
        fn = (1 - recalls) * (y == 1).sum()  # hər həddə kredit verilən batanlar
        fp = fpr * (y == 0).sum()  # hər həddə rədd cavabı alan yaxşı müştərilər
        cheapest.append(cuts[(LOSS * fn + PROFIT * fp).argmin()])
    thresholds = (-cheapest[0], cheapest[1])  # kartın işarəsini geri qaytarırıq
    return thresholds


@project.step(
    form="Cavab bir ədəddir: `later` cədvəlində bir müraciətə düşən qazanc, manatla.",
    right=lambda answer, gain: near(answer, gain, 2),
    builds_on=["thresholds"],
    slips=[
        (
            lambda answer, gain: near(-answer, gain, 2),
            "İşarə tərsdir: qazanc köhnə kartın xərci ilə satıcının xərcinin fərqidir.",
        ),
        (
            lambda answer, gain, later: near(answer / len(later), gain, 2),
            "Bu, bütün sətirlərin cəmidir. Onu müraciətlərin sayına bölün.",
        ),
        (
            lambda answer, earlier, pilot, thresholds: any(
                near(answer, _gain(rows, thresholds), 0.5) for rows in (earlier, pilot)
            ),
            "Hədləri seçdiyiniz sətirlər də hesaba düşüb. Yalnız `later` cədvəlini götürün.",
        ),
        (
            lambda answer, gain: near(answer + PRICE, gain, 0.5),
            "Satıcının haqqını hələ çıxmayın: onunla müqayisəni ən sonda edəcəyik.",
        ),
    ],
    hints=[
        "Hər sətrin iki xərci var: köhnə kartın qərarı ilə və satıcının qərarı ilə. Onların "
        "hər biri 0, 400 və ya 3000 manatdır.",
        "`refused` rədd edilənlərin, `bad` batanların maskasıdırsa, sətirlərin xərci "
        "`LOSS * (bad & ~refused) + PROFIT * (~bad & refused)` olur.",
    ],
    why="Artıq söhbət faizdən yox, manatdan gedir. Amma bu ədəd bir neçə yüz batmış kreditə "
    "söykənir; başqa müştərilərdə başqa cür alınardı.",
)
def gain(later: DataFrame, thresholds: Any) -> Any:
    """Manats an application, over the old scorecard."""
    bad = later["batıb"] == 1
    costs = []
    for refused in (later["köhnə_xal"] <= thresholds[0], later["satıcı_xalı"] >= thresholds[1]):
        costs.append(LOSS * (bad & ~refused) + PROFIT * (~bad & refused))  # hər sətrin xərci
    gain = (costs[0] - costs[1]).mean()
    return gain


@project.step(
    form="Cavab iki ədəddir: bir müraciətə düşən qazancın 95%-lik intervalının aşağı və yuxarı "
    "ucu.",
    right=lambda answer, interval: near(answer, interval, 3.5),
    builds_on=["thresholds"],
    vetoes=[
        (
            # A 90% interval is 0.84 as wide, yet its ends are near enough.
            lambda answer, interval: 0 <= _width(answer) < 0.87 * _width(interval),
            "İnterval dardır. Hər tərəfə iki standart xəta gedin; bootstrap işlədirsinizsə, ən azı "
            "min təkrarın 0.025 və 0.975 kvantillərini götürün.",
        ),
    ],
    slips=[
        (
            lambda answer, interval: _width(answer) > 10 * _width(interval),
            "Bu interval orta qazancın yox, ayrı-ayrı sətirlərin və ya cəmin intervalına "
            "oxşayır. Hər təkrardan bir ədədi orta götürün.",
        ),
        (
            lambda answer, interval: _width(answer) > 1.2 * _width(interval),
            "İnterval çox genişdir. Müqayisə cüt olmalıdır: hər təkrarda iki modeli eyni "
            "sətirlərdə ölçün.",
        ),
    ],
    hints=[
        "Hər sətrin öz qazancı var: iki xərcin fərqi. Bank başqa müştərilərə rast gəlsəydi, bu "
        "fərqlərin ədədi ortası nə qədər dəyişərdi?",
        "`rng.choice(gains, len(gains))` sətirləri geri qaytarmaqla seçir. Bunu 1000 dəfə edin, "
        "hər dəfə ədədi ortanı saxlayın, sonda `np.quantile(means, [0.025, 0.975])` götürün.",
    ],
    why="İndi intervalı sıfırla yox, satıcının haqqı ilə tutuşdurun. Aşağı ucu 20 manatdan "
    "yuxarıdırsa, alış özünü aşkar doğruldur; deyilsə, bu hələ sübut olunmayıb.",
)
def interval(later: DataFrame, thresholds: Any) -> Any:
    """The paired bootstrap's 95% interval of the gain."""
    import numpy as np

    bad = later["batıb"] == 1
    costs = []
    for refused in (later["köhnə_xal"] <= thresholds[0], later["satıcı_xalı"] >= thresholds[1]):
        costs.append(LOSS * (bad & ~refused) + PROFIT * (~bad & refused))
    gains = (costs[0] - costs[1]).to_numpy()  # hər sətrin qazancı

    rng = np.random.default_rng(0)
    means = [rng.choice(gains, len(gains)).mean() for _ in range(2000)]
    interval = np.quantile(means, [0.025, 0.975])
    return interval


@project.step(
    **FLAWED_REPORT,
    hints=[
        "Hər cümləyə üç sual verin: nə ilə müqayisə olunub, hansı sətirlərdə ölçülüb, ədəd "
        "doğrudanmı bunu deyir?",
        "Dörd cümlə səhvdir. Baza modelini, recall-un məxrəcini, həddin harada seçildiyini və "
        "intervalın nə ilə tutuşdurulduğunu yoxlayın.",
    ],
)
def mistakes() -> Any:
    """In Rauf's report."""
    # 2: hamıya «qaytaracaq» deyən model 95% alır; 91% ondan da aşağıdır.
    # 4: 60 / 200 precision-dır. Recall 60 / 100 = 60%-dir.
    # 5: hədd seçildiyi sətirlərdə ölçülüb, ona görə qazanc şişirdilmiş ola bilər.
    # 7: intervalın aşağı ucu 20 manatlıq haqdan azdır: xeyir sübut olunmadı.
    mistakes = [2, 4, 5, 7]
    return mistakes


def _yearly_result(gain: float) -> str:
    result = YEARLY * (gain - PRICE)
    return f"{manats(abs(result))} {'xeyir' if result >= 0 else 'ziyan'}"


def _memo(baseline: Any, caught: Any, thresholds: Any, gain: Any, interval: Any) -> str:
    accuracy, idle, recall = map(percent, baseline)
    old_caught, new_caught = caught
    (old_cut, new_cut), (low, high) = thresholds, interval
    advice = (
        "Modeli almağı tövsiyə edirəm: ehtiyatlı hesabla da qazanc satıcının haqqını ödəyir."
        if low > PRICE
        else "Bu qiymətə müqavilə bağlamağı hələ tövsiyə etmirəm: qazancın satıcının haqqını "
        "ödədiyi sübut olunmadı. Ya qiyməti endirək, ya da sınağı daha çox müştəri ilə davam "
        "etdirək."
    )
    return (
        f"Sevda xanım,\n\n{advice}\n\n"
        f"Köhnə kartla müqayisədə model bir müraciətdə {manats(gain)} qazandırır (95%-lik "
        f"interval: {number(low, 1)} … {number(high, 1)}), haqqı isə {manats(PRICE)}dır. "
        f"Haqq çıxılandan sonra bir ildə pis halda {_yearly_result(low)}, yaxşı halda "
        f"{_yearly_result(high)} gözləyirəm.\n\n"
        f"Broşürdəki düz cavab faizi ({accuracy}) heç nə demir: hamıya kredit versək, {idle} "
        f"alırıq. Satıcının həddi ilə batanların tutulan hissəsi cəmi {recall} olur. Amma model "
        "müştəriləri kartdan yaxşı sıralayır: ən riskli onda birə rədd cavabı versək, bu hissə "
        f"modellə {percent(new_caught, 0)}, kartla {percent(old_caught, 0)} olar.\n\n"
        f"Hədləri (satıcı üçün {number(new_cut)}, kart üçün {number(old_cut, 0)}) 2021–2022-ci "
        "illərdə seçmişəm, qazancı 2023–2024-cü illərdə ölçmüşəm. Hesab 3000 və 400 manatlıq "
        "xərclərə və gələn ilin müştərilərinin indikilərə oxşayacağına əsaslanır."
    )


def model_memo() -> None:
    """Show a memo that is true of the reader's table."""
    say(project.call(_memo))
