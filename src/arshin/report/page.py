"""The report's sections, as a notebook shows them. Everything from the user's table stays text."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape
from typing import Any

import arshin
from arshin.colours import BLUE, RED
from arshin.metrics.names import TITLES, span, written
from arshin.report import FIGURES_KEY, REASONS_KEY, charts
from arshin.report.evaluation import Evaluation, rounded
from arshin.report.reasons import reasons_sheet
from arshin.report.run import Study
from arshin.report.splits import WHOLE_ROW
from arshin.report.verdict import MEANINGS, conclude, condition, count, rule
from arshin.text import Table, card, listed, literal_html, quoted


@dataclass(frozen=True)
class Section:
    """Markup for the page, plain text for the terminal, and data for the files beside them."""

    html: str = ""
    text: str = ""
    data: dict[str, Any] = field(default_factory=dict)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        html = re.sub(r"(?<=\d) (?=\d{3}\b)", "\u00a0", self.html)  # a number stays on one line
        return {"text/html": literal_html(html), "text/plain": self.text}, self.data


def _titled(title: str, *parts: str) -> str:
    return f"<section><h2>{escape(title)}</h2>{''.join(parts)}</section>" if any(parts) else ""


def _each(tag: str, lines: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(line)}</{tag}>" for line in lines)


def _table(table: Table) -> str:
    return f'<div class="wide">{table._repr_html_()}</div>'


def _charts(shown: list[str]) -> str:
    return f'<div class="charts">{"".join(shown)}</div>'


def summary(study: Study, explanation: arshin.Explanation | None) -> Section:
    """The verdict."""
    said = conclude(study, explanation)
    html = card(f"<p><b>{escape(said.claim)}</b></p>{_each('p', said.evidence)}", BLUE)
    html += card(f"<p><b>Diqqət</b></p>{_each('p', said.cautions)}", RED) * bool(said.cautions)
    html += f"<ul>{_each('li', said.findings)}</ul>"
    lines = [said.claim, *said.evidence, *(f"! {line}" for line in said.cautions)]
    text = "\n".join([*lines, *(f"• {line}" for line in said.findings)])
    return Section(html, text, {FIGURES_KEY: figures(study) | {"verdict": said.claim}})


def figures(study: Study) -> dict[str, Any]:
    """What `--json` writes. The verdict's figure comes first."""
    task, trained = study.task, study.task.choices.trains
    models = [*study.results, *filter(None, [study.second])]
    names: list[Any] = list(task.given) or [None] * len(models)
    found = []
    for result, name in zip(models, names, strict=True):
        held_out = ", ".join(result.trial.split.names) if trained else ""
        about = {"model": name, "rows": len(result.y), "grouped_by": result.together[0] or None}
        own = [(m, figure, result.baseline(m)) for m, figure in result.figures.items()]
        if task.choices.costs:
            own.append(("saving", result.saving, 0.0))
        for metric, figure, baseline in own:
            numbers = {key: _finite(value) for key, value in figure._asdict().items()}
            head = {"metric": metric, "held_out": held_out or None}
            found.append(head | numbers | {"baseline": _finite(baseline)} | about)
    threshold, single = study.result.threshold, study.single
    return {
        "rows": len(task.y) + sum(task.unread.values()),
        "rows_used": len(task.y),
        "figures": found,
        "better_than_baseline": study.result.standing > 0,
        "threshold": _finite(threshold and (-threshold if task.choices.reverse else threshold)),
        "best_column": single and single.trial.columns[0],
        "left_out": sorted({*task.excluded, *study.leaks}) if trained else [],
    }


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None


def quality(study: Study) -> Section:
    """Each metric beside its baselines, and the charts of the errors."""
    result = study.result
    rivals = {quoted(list(study.task.given)[-1]): study.second} if study.second else {}
    if study.single:
        rivals[f"Təkcə {quoted(study.single.trial.columns[0], 24)}"] = study.single
    rows = [
        [TITLES[m], written(m, value), span(m, low, high), written(m, result.baseline(m))]
        + [written(m, rival.figures[m].value) for rival in rivals.values()]
        for m, (value, low, high) in result.figures.items()
    ]
    notes = [
        "; ".join(f"{TITLES[metric]}: {MEANINGS[metric]}" for metric in result.metrics) + ".",
        "Baza modeli hər sətrə eyni cavabı verir; hər metrika üçün ən yaxşı belə cavab götürülüb.",
        *_about_threshold(study),
    ]
    if study.single and study.task.kind == "binary":
        notes.append("Tək sütunlu qayda da təxminən model qədər sətri müsbət sayır.")
    if "rmse" in result.figures and math.isnan(result.figures["rmse"].low):
        notes.append("RMSE-nin intervalı yazılmayıb: bunun üçün müstəqil müşahidələr azdır.")
    table = _table(Table(["Metrika", "Model", "95% interval", "Baza modeli", *rivals], rows))
    parts = table, _each("p", notes), _charts(charts.mistakes(result))
    return Section(_titled("Model nə qədər yaxşıdır?", *parts))


def _about_threshold(study: Study) -> list[str]:
    result, choices = study.result, study.task.choices
    if result.scores is None:
        return []
    if choices.threshold is not None:
        why = "Həddi siz vermisiniz."
    elif result.is_tuned:
        why = (
            "Bu sətirlərdə ən ucuz hədd budur. Qənaət şişməsin deyə, sətirlərin hər dörddəbiri"
            " qalan üç hissədə seçilmiş hədlə hesablanıb; ona görə o, buradakı saylardan çıxan"
            " qənaətdən adətən azdır."
        )
    elif choices.model:
        why = "Bu hədlə model öz qərarlarındakı qədər sətri müsbət sayır."
    else:
        why = (
            "Səhvlərin qiyməti verilməyib, ona görə hədd elə seçilib ki, müsbət proqnozların sayı"
            " müsbət halların sayına mümkün qədər yaxın olsun. Saylar bərabər olanda precision,"
            " recall və F1 də bərabər çıxır. ROC AUC həddən asılı deyil."
        )
    second = f" İkinci modeldə {rule(study.second)}." if study.second else ""
    return [f"Qərar həddi: {rule(result)}. {why}{second}"]


def subgroups(study: Study) -> Section:
    """For whom the model fails."""
    parts = [
        _each("h3", [f"{quoted(name)} üzrə {TITLES[found.overall.metric]}"])
        + _table(_parts_only(found))
        for name, tables in study.subgroups.items()
        for found in tables
    ]
    note = (
        "Qrup çox olanda biri təsadüfən də pis çıxa bilər; son sütun bunu nəzərə alır."
        + " Recall aşağıdırsa, hallar gözdən qaçır; spesifiklik aşağıdırsa, boş siqnal çoxdur."
        * (study.task.kind == "binary")
    )
    return Section(_titled("Model kimlərdə yanılır?", _each("p", [note] * bool(parts)), *parts))


def _parts_only(found: arshin.Subgroups) -> Table:
    """Without the line for all rows, and with headings short enough for a phone."""
    counted = {"recall": "Müsbət hal", "specificity": "Mənfi hal"}.get(
        found.overall.metric, "Sətir"
    )
    return Table(
        ["Qrup", counted, "Nəticə", "95% interval", "Qalanlara görə"], found.table().rows[:-1]
    )


def influences(explanation: arshin.Explanation | None) -> Section:
    """What the model looks at."""
    if explanation is None or not explanation.values.any():
        return Section()
    return Section(_titled("Model nəyə baxır?", _charts(charts.influences(explanation))))


def reasons(study: Study) -> Section:
    """Nothing for the page, and each row's reasons for the workbook."""
    return Section(data={REASONS_KEY: reasons_sheet(study)})


def for_analyst(study: Study) -> Section:
    """How the figures were made, what was set aside, and the options that change it."""
    advice, html = _advice(study), ""
    if study.task.choices.trains:
        metric, tried = study.result.metric, [*study.results, *study.tried]
        rows = [
            [condition(own.trial.split), count(len(own.y)), written(metric, own.rough.value)]
            for own in tried
        ]
        html = _table(Table(["Harada ölçülüb", "Sətir", TITLES[metric]], rows))
    html += f"<ul>{_each('li', [*advice, *_method(study), *study.task.notes])}</ul>"
    html = re.sub("--[a-z]+", r"<code>\g<0></code>", html)
    return Section(_titled("Analitik üçün", html), "\n".join(f"→ {line}" for line in advice))


def _advice(study: Study) -> list[str]:
    task, result, choices = study.task, study.result, study.task.choices
    lines, settled = [], choices.group or choices.time
    if choices.score and result.standing < 0:
        lines.append(
            "Müsbət sinfi yüksək bal göstərirsə, --reverse yazmayın; aşağı bal göstərirsə, yazın."
            if choices.reverse
            else "Müsbət sinfi aşağı bal göstərirsə, --reverse yazın."
        )
    if result.scores is not None and not choices.costs and choices.threshold is None:
        lines.append(_about_best_f1(result))
    if study.telling and not settled:
        lines.append(f"{quoted(study.telling[0])} vaxt sırasını göstərirsə, onu --time ilə verin.")
    if study.results[1:] and not settled:
        lines.append(
            "Hökm ən sərt bölgüyə görə verilib. Model yeni şəxslərdə işləyəcəksə, --group SÜTUN,"
            " gələcək dövrdə işləyəcəksə, --time SÜTUN yazın."
        )
    if (name := result.together[0]) and name not in result.trial.split.names:
        alike = "Eyni sətirlər" if name == WHOLE_ROW else f"{quoted(name)} üzrə yaxın sətirlər"
        lines.append(
            f"{alike} birlikdə yanılır, ona görə intervallar genişləndirilib. Müstəqil müşahidəni"
            " göstərən sütunu --group ilə verə bilərsiniz."
        )
    remedy = " Proqnoz anında məlumdursa, --keep yazın." if choices.trains else ""
    lines += [
        f"{quoted(name)} hədəfi ələ verir: {why}.{remedy}" for name, why in study.leaks.items()
    ]
    if study.without and study.single:
        name = quoted(study.single.trial.columns[0])
        lines.append(f"{name} yalnız nəticədən sonra bilinirsə, onu --drop ilə çıxarın.")
    if task.model and not hasattr(task.model.estimator, "feature_names_in_"):
        lines.append(
            f"Sütunlar modelə bu sıra ilə verildi, yoxlayın: {listed(task.model.columns)}."
        )
    return lines


def _about_best_f1(result: Evaluation) -> str:
    curve = arshin.threshold_curve(result.y, result.trial.answers)
    best = rounded(curve.best_threshold(), result.trial.answers)
    return (
        "Həddi --cost-fp və --cost-fn ilə seçdirin və ya --threshold ilə verin. F1 bu sətirlərdə ən"
        f" çoxu {written('f1', curve.at(best).f1)} olur ({rule(result, best)}); yeni sətirlərdə"
        " bir az aşağı gözləyin."
    )


def _method(study: Study) -> list[str]:
    task, trial, used = study.task, study.result.trial, len(study.task.y)
    lost = "; ".join(f"{quoted(name)}: {count(n)}" for name, n in task.unread.items())
    rest = f"Daması boş olduğu üçün ölçülməyənlər: {lost}." if lost else "Heç biri silinməyib."
    lines = [f"İstifadə olunan sətirlər: {count(used)}. {rest}"]
    if not trial.fits:
        return [*lines, "Ədədlərə yalnız modelin təlimdə görmədiyi sətirlərdə etibar edin."]
    how = "Çarpaz validasiyanın hər mərhələsində" if trial.fits[1:] else "Bu bölgüdə"
    lines.append(
        f"Seçilən model: {trial.learner}. {how} o, təxminən {count(len(trial.fits[0][1]))} sətirdə"
        " öyrədilib və görmədiyi sətirlərdə ölçülüb."
    )
    for why in dict.fromkeys(task.excluded.values()):
        names = [name for name in task.excluded if task.excluded[name] == why]
        lines.append(f"Əlamət sayılmadı, çünki {why}: {listed(names)}. Lazımdırsa, --keep yazın.")
    if task.choices.drop:
        lines.append(f"--drop ilə çıxarılıb: {listed(task.choices.drop)}.")
    return lines
