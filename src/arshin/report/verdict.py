"""The first screen: plain sentences for a reader who will go no further. It names no option."""

import math
from dataclasses import dataclass, replace

import numpy as np

import arshin
from arshin.metrics.names import TITLES, span, written
from arshin.report.evaluation import Estimate, Evaluation
from arshin.report.reasons import sizes
from arshin.report.run import Study
from arshin.report.splits import WHOLE_ROW, Split
from arshin.text import label, listed, percent, quoted

FEW_ROWS = 30
MEANINGS = {
    "roc_auc": "müsbət halı mənfidən yuxarı qoymaq ehtimalı",
    "precision": "müsbət proqnozların düz çıxan hissəsi",
    "recall": "müsbət halların tapılan hissəsi",
    "f1": "precision ilə recall-un harmonik ortası",
    "balanced_accuracy": "iki sinifdə düz cavab faizinin ortası",
    "accuracy": "bütün cavabların düz çıxan hissəsi",
    "macro_f1": "hər sinfə bərabər çəki verən bal",
    "mae": "orta mütləq xəta",
    "rmse": "orta kvadratik xətanın kökü",
    "r2": "hədəfdəki dəyişkənliyin izah olunan hissəsi",
}


@dataclass(frozen=True)
class Verdict:
    """A claim, the figures behind it, what could make it wrong, and what else was found."""

    claim: str
    evidence: list[str]
    cautions: list[str]
    findings: list[str]


def conclude(study: Study, explanation: arshin.Explanation | None = None) -> Verdict:
    """What a manager must know."""
    findings = [_second_model(study), _in_practice(study.result), *_subgroups(study)]
    findings += [_single_column(study), _drivers(study.result, explanation)]
    evidence = [*_figures(study), _saving(study.result)]
    parts = (evidence, _cautions(study), findings)
    return Verdict(_claim(study.result), *([line for line in part if line] for part in parts))


def count(rows: int) -> str:
    """A whole number with its thousands apart."""
    return f"{rows:,}".replace(",", "\u00a0")


def with_interval(metric: str, figure: Estimate, sign: bool = False) -> str:
    """A figure, and its interval in brackets."""
    ends = span(metric, figure.low, figure.high, sign=sign)
    return f"{written(metric, figure.value, sign=sign)} (95% interval: {ends})"


def condition(split: Split) -> str:
    """The rows that a split tests, as the start of a sentence."""
    latest = f"{quoted(split.time)} üzrə ən son " if split.time else ""
    if split.group == WHOLE_ROW:
        return "Təlimdə surəti olmayan sətirlərdə"
    if split.group:
        return f"{quoted(split.group)} dəyəri əvvəl görülməmiş {latest}sətirlərdə"
    return f"{latest or 'Təsadüfi seçilmiş '}sətirlərdə"


def rule(result: Evaluation, threshold: float | None = None) -> str:
    """Which rows are flagged, at the result's own threshold unless another is given."""
    threshold = (result.threshold or 0.0) if threshold is None else threshold
    reverse = result.task.choices.reverse
    if math.isinf(threshold):
        return "hər sətir müsbət sayılır" if threshold < 0 else "heç bir sətir müsbət sayılmır"
    side = f"ən çoxu {label(0 - threshold)}" if reverse else f"ən azı {label(threshold)}"
    return f"balı {side} olan sətir müsbət sayılır"


def _claim(result: Evaluation) -> str:
    task, split = result.task, result.trial.split
    who = f"Modeliniz ({quoted(next(iter(task.given)))})" if task.given else "Model"
    if split.names and not task.given:
        who = f"{condition(split)} model"
    standing = {
        1: "yaxşıdır",
        0: "aydın fərqlənmir",
        -1: "də pisdir" if task.given else "yaxşı deyil",
    }
    rival = "heç nə öyrənməyən baza modelindən"
    if result.standing == 0 and result.chance > result.baseline(result.metric):
        rival = "təsadüfi cavab verən baza modelindən"
    goal = quoted(task.target.name)
    if task.kind == "binary":
        goal += f" = {quoted(task.target.classes[1])}"
    return f"{who} {rival} {standing[result.standing]} (hədəf: {goal})."


def _figures(study: Study) -> list[str]:
    result, metric, split = study.result, study.result.metric, study.result.trial.split

    def told(own: Evaluation) -> str:
        return with_interval(metric, own.figures[metric])

    def r2(own: Evaluation) -> str:
        return f" R²: {written('r2', own.figures['r2'].value)}." if metric == "mae" else ""

    idle = f"baza modelində {written(metric, result.baseline(metric))}"
    if result.chance > result.baseline(metric):
        idle += f", təsadüfi cavabla {written(metric, result.chance)}"
    title = TITLES[metric][0].upper() + TITLES[metric][1:]  # none begins with i
    lines = [f"{title}, yəni {MEANINGS[metric]}: {told(result)}; {idle}.{r2(result)}"]
    for random in study.results[1:]:
        where = f"{quoted(split.group)} dəyəri əvvəl görülmüş sətirlərdə"
        if split.time or split.group == WHOLE_ROW:
            where = "Keçmişlə gələcək qarışanda" if split.time else "Surətlər təlimə də düşəndə"
        if not result.is_clearly_below(random):
            where = "Təsadüfi bölgüdə"
        if random.standing > 0 >= result.standing:
            where += " isə model baza modelindən yaxşı çıxır"
        own = f"; baza modelində {written(metric, random.baseline(metric))}" * (metric == "mae")
        lines.append(f"{where}: {told(random)}{own}.{r2(random)}")
    return lines


def _saving(result: Evaluation) -> str:
    if not (costs := result.task.choices.costs):
        return ""
    saving, rival = result.saving, "hamını müsbət" if result.flags_all else "hamını mənfi"
    doubt = " Model daha baha başa gəlir." if saving.high < 0 else " Qənaət olduğu aydın deyil."
    return (
        f"{count(len(result.y))} sətirdə qənaət, {rival} saymaqla müqayisədə:"
        f" {with_interval('cost', saving)}.{'' if saving.low > 0 else doubt} Boş siqnalın qiyməti"
        f" {label(costs['fp'])}, gözdən qaçan halınkı {label(costs['fn'])} götürülüb."
    )


def _second_model(study: Study) -> str:
    if not study.second:
        return ""
    result, other = (_turned(own) for own in (study.result, study.second))
    (first, second), metric = map(quoted, study.task.given), result.metric
    gap = result.gap(other.answers(metric), metric)
    return (
        f"{first} modeli {_ahead(result, gap, f'{second} modelindən')}. İkincidə {TITLES[metric]}:"
        f" {written(metric, other.rough.value)}; fərq: {with_interval(metric, gap, True)}."
    ) + " Tərsinə işləyən bal müqayisə üçün çevrilib." * bool(_backward(study))


def _backward(study: Study) -> dict[str, Evaluation]:
    """The user's scores that clearly point to the other class."""
    scores = zip(study.task.choices.score, (study.result, study.second), strict=False)
    return {name: own for name, own in scores if own and own.standing < 0}


def _turned(own: Evaluation) -> Evaluation:
    if own.task.choices.score and own.standing < 0:
        return Evaluation(own.task, replace(own.trial, answers=-own.trial.answers))
    return own


def _ahead(result: Evaluation, gap: Estimate, rival: str) -> str:
    if gap.low <= 0 <= gap.high:
        return f"{rival} aydın fərqlənmir"
    return f"{rival} {'yaxşıdır' if result.sign * gap.value > 0 else 'pisdir'}"


def _in_practice(result: Evaluation) -> str:
    task, y, said = result.task, result.y, result.said
    if task.kind == "numeric":
        usual = written("mae", np.quantile(abs(said - y), 0.9))
        return f"Hər on sətirdən doqquzunda proqnozun xətası ən çoxu {usual} olur."
    if task.kind == "binary":
        found = arshin.confusion(y, said)
        how = f"Qayda: {rule(result)}. " if result.threshold is not None else ""
        return (
            f"{how}{count(found.tp + found.fn)} müsbət haldan modelin tapdığı: {count(found.tp)}"
            f" ({percent(found.recall)}). Boş siqnal: {count(found.fp)}."
        )
    names = task.target.classes
    classes = arshin.multiclass_confusion(y, said, classes=list(range(len(names))))
    hardest = int(np.nanargmin(classes.recall))
    return bool((y != said).any()) * (
        f"Ən çətin tapılan sinif {quoted(names[hardest])} oldu: {count(classes.support[hardest])}"
        f" haldan modelin tapdığı: {count(classes.tp[hardest])}."
    )


def _subgroups(study: Study) -> list[str]:
    lines = []
    for name, tables in study.subgroups.items():
        weak = [
            f"{quoted(kind)} ({TITLES[own.metric]}: {written(own.metric, own.value)}, qalanlarda"
            f" {written(own.metric, own.value - own.gap)})"
            for kind, own in {k: t[k] for t in reversed(tables) for k in t.worse}.items()
        ]
        more = f" və daha {len(weak) - 3}" if weak[3:] else ""
        found = f"model bu qruplarda aydın zəifdir: {', '.join(weak[:3])}{more}"
        lines.append(f"{quoted(name)} üzrə {found if weak else 'aydın zəif qrup tapılmadı'}.")
    return lines


def _single_column(study: Study) -> str:
    result, single, metric = study.result, study.single, study.result.metric
    if not single or result.standing < 1:
        return ""
    if study.task.given:  # on the rows that tested the column
        answers = result.trial.answers[single.trial.rows]
        result = Evaluation(study.task, replace(single.trial, answers=answers))
    gap = result.gap(single.answers(metric), metric)
    line = (
        f"Təkcə {quoted(single.trial.columns[0])} sütunu ilə {TITLES[metric]}"
        f" {written(metric, single.figures[metric].value)} olur; model"
        f" {_ahead(result, gap, 'bu sadə qaydadan')}."
    )
    if not (rest := study.without):
        return line
    left = f"{TITLES[metric]} {written(metric, rest.rough.value)} olar"
    return (
        f"{line} Bu sütun proqnoz anında məlum deyilsə,"
        f" {left if rest.standing > 0 else 'modelin aydın üstünlüyü qalmır'}."
    )


def _drivers(result: Evaluation, explanation: arshin.Explanation | None) -> str:
    if explanation is None or result.standing < 1 or len(explanation.feature_names) < 2:
        return ""
    weight = sizes(explanation).importance
    top = [explanation.feature_names[at] for at in np.argsort(-weight)[:3] if weight[at] > 0]
    return f"Model ən çox bunlara baxır: {listed(top)}. Bu, səbəb əlaqəsi demək deyil."


def _these(names: list[str]) -> str:
    if len(names) > 4:
        return f"{listed(names, 3)} sütun"
    first = f"{listed(names[:-1])} və " if names[1:] else ""
    return f"{first}{quoted(names[-1])} {'sütunları' if first else 'sütunu'}"


def _cautions(study: Study) -> list[str]:
    task, result, metric, lines = study.task, study.result, study.result.metric, []
    seen = task.model.columns if task.model else result.trial.columns or study.leaks
    if used := [name for name in study.leaks if name in seen]:
        lines.append(
            f"{_these(used)} hədəfi ələ verir. Bu məlumat yalnız nəticədən sonra bilinirsə və model"
            " onu görübsə, ədədlər şişirdilmişdir."
        )
    elif study.leaks and not task.given:
        lines.append(f"Model hədəfi ələ verən {_these(list(study.leaks))} olmadan qurulub.")
    if study.telling:
        lines.append(
            f"{_these(study.telling)} hədəflə bağlıdır, amma identifikator sayılıb çıxarıldı."
        )
    lines += [
        f"{quoted(name)} tərsinə işləyir: {quoted(task.target.classes[0])} sinfini göstərir. Belə"
        f" nəzərdə tutulubsa, onun ROC AUC-u {written(metric, 1 - own.rough.value)} olur."
        for name, own in _backward(study).items()
    ]
    if metric == "mae" and result.standing < 1 and result.against(result.y.mean(), "rmse") > 0:
        lines.append(
            "Hökm MAE-yə görədir, o isə medianı bəyənir. Sizə orta və ya cəm lazımdırsa (məsələn,"
            " gözlənilən zərər), model faydalıdır: RMSE-yə görə baza modelindən aydın yaxşıdır."
        )
    if result.figures["r2" if metric == "mae" else metric].value > 0.995:
        lines.append(
            "Nəticə, demək olar ki, qüsursuzdur. Belə şey nadirdir: sızma olmadığını yoxlayın."
        )
    if task.model:
        lines.append("Model bu sətirlərdə öyrədilibsə, ədədlər şişirdilmişdir.")
    counts = np.bincount(result.y) if task.target.classes else np.array([len(result.y)])
    if (least := counts[counts > 0].min()) < FEW_ROWS:
        where = "Ən kiçik sinifdə ölçülən" if task.target.classes else "Ölçülən"
        lines.append(f"{where} sətirlər azdır ({least}): ədədlərə yox, intervallara baxın.")
    return lines
