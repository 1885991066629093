"""The sentences at the top of a report, each computed from its figures."""

from dataclasses import dataclass
from html import escape

import numpy as np

from arshin import Explanation
from arshin.colours import BLUE, RED
from arshin.study.audit import Audit
from arshin.study.findings import about_data, drivers, in_practice
from arshin.study.leaks import Leaks
from arshin.study.result import MEANINGS, NAMES, Evaluation
from arshin.text import listed, literal_html, quoted

FEW_ROWS = 30
HINGE = 2.5


@dataclass(frozen=True, repr=False)
class Conclusions:
    """A verdict, what could make it wrong, and the findings behind it. All of it is plain text."""

    verdict: str
    cautions: list[str]
    findings: list[str]

    def __repr__(self) -> str:
        cautions = [f"! {line}" for line in self.cautions]
        return "\n".join([self.verdict, *cautions, *(f"• {line}" for line in self.findings)])

    def _repr_html_(self) -> str:
        def box(colour: str, html: str) -> str:
            look = f"border-left:4px solid {colour};background-color:{colour}1a;padding:0.6em 1em"
            return f'<p style="{look};margin:0.6em 0">{html}</p>'

        verdict = box(BLUE, f"<b>{escape(self.verdict)}</b>")
        cautions = "".join(box(RED, f"<b>Diqqət.</b> {escape(line)}") for line in self.cautions)
        findings = "".join(f'<li style="margin:0.3em 0">{escape(f)}</li>' for f in self.findings)
        return literal_html(f"{verdict}{cautions}<ul>{findings}</ul>")


def conclude(
    audit: Audit,
    leaks: Leaks,
    result: Evaluation,
    without_suspects: Evaluation | None = None,
    explanation: Explanation | None = None,
) -> Conclusions:
    """What a reader who stops after the first screen must know."""
    without = without_suspects if _hinges(result, without_suspects) else None
    cautions = [*_leak_cautions(leaks, result, without), *_figure_cautions(result)]
    findings = [*in_practice(result), *drivers(result, explanation)]
    if without_suspects and not without and result.gain.low > 0:
        findings.append(
            f"Təkbaşına ən güclü olan {listed(leaks.suspects, 5)} proqnoz anında məlum olmasa,"
            f" {NAMES[result.judged_by]} {result.headline} yox, {without_suspects.headline} olar."
        )
    verdict = _verdict(result) + _proviso(leaks, without)
    return Conclusions(verdict, cautions, findings + about_data(audit, result))


def _hinges(result: Evaluation, without: Evaluation | None) -> bool:
    """Whether a real lead over doing nothing is mostly owed to the suspected features."""
    if without is None or not result.gain.low > 0:
        return False
    return without.shortfall >= max(HINGE * result.shortfall, result.shortfall + 0.15)


def _proviso(leaks: Leaks, without: Evaluation | None) -> str:
    """The verdict may be quoted alone, so it carries what it depends on."""
    left_out = [name for name in leaks.blatant if name not in leaks.safe]
    proviso = ""
    if without:
        proviso = f" Amma {listed(leaks.suspects, 3)} olmasa, bu ədəd {without.headline} olur."
    if left_out and leaks.trained:
        proviso += f" Model {listed(left_out, 3)} olmadan qurulub."
    return proviso


def _verdict(result: Evaluation) -> str:
    task, metric = result.task, result.judged_by
    model = "Model" if task.mode == "train" else f"Modeliniz ({quoted(task.given_name)})"
    goal = f"{quoted(task.target)} sütununu"
    if task.kind == "binary":
        goal = f"{quoted(task.target)} sütununda {quoted(task.classes[1])} hallarını"
    if result.gain.low > 0:
        better = "bir az yaxşı" if result.shortfall > 0.8 else "yaxşı"
        claim = f"{model} {goal} heç nə öyrənməyən baza modelindən {better} proqnozlaşdırır."
    elif result.gain.high < 0:
        claim = f"{model} {goal} heç nə öyrənməyən baza modelindən də pis proqnozlaşdırır."
    else:
        claim = f"{model} {goal} proqnozlaşdırmaqda baza modelindən aydın fərqlənmir."
    return (
        f"{claim} Ölçülən {NAMES[metric]} ({MEANINGS[metric]}): {result.headline} (95% interval:"
        f" {result.span(metric)}), baza modelində {result.written(metric, result.idle[metric])}."
    )


def _leak_cautions(leaks: Leaks, result: Evaluation, without: Evaluation | None) -> list[str]:
    trained, lines = leaks.trained, []
    if leaks.blatant:
        named = [f"{quoted(name)} ({why})" for name, why in list(leaks.blatant.items())[:5]]
        more = f" və daha {len(leaks.blatant) - 5}" if len(leaks.blatant) > 5 else ""
        if not trained:
            action = "Modeliniz bu məlumatı görübsə, aşağıdakı ədədlər şişirdilmişdir."
        elif leaks.blatant.keys() <= set(leaks.safe):
            action = "Başqa əlamət olmadığından model bununla qurulub; ədədlərə ehtiyatla yanaşın."
        else:
            action = (
                "Hədəfi belə ələ verən sütun çox vaxt nəticə bilinəndən sonra doldurulur, ona görə"
                " modelə verilmədi. Proqnoz anında məlumdursa, --keep ilə geri qaytarın."
            )
        lines.append(f"Məlumat sızması: {'; '.join(named)}{more}. {action}")
    names = listed(leaks.suspects, 5)
    if without:
        metric = result.judged_by
        before, after = result.headline, without.headline
        lines.append(
            f"Sızma şübhəsi: {names}. Model əsasən bu məlumata söykənir: onsuz {NAMES[metric]}"
            f" {before} yox, {after} olur (95% interval: {without.span(metric)}). O, proqnoz"
            " anında məlumdursa, problem yoxdur. Yalnız nəticədən sonra bilinirsə, real işdə ikinci"
            " ədədi gözləyin: aşağıdakı nəticələr də şişirdilmiş olacaq. Onda hesabatı --drop"
            " ilə yenidən qurun."
        )
    elif not trained and leaks.suspects:
        lines.append(
            f"Sızma şübhəsi: {names} hədəflə təkbaşına güclü bağlıdır. Bu məlumat yalnız nəticədən"
            " sonra bilinirsə və modeliniz onu görübsə, ədədlər şişirdilmişdir."
        )
    return lines


def _figure_cautions(result: Evaluation) -> list[str]:
    task, lines = result.task, []
    if result.shortfall < 0.01:
        lines.append(
            "Nəticə, demək olar ki, qüsursuzdur. Real məlumatda belə şey nadir olur: hədəfin başqa"
            " sütunlardan hesablanmadığını və modelin bu sətirləri əvvəl görmədiyini yoxlayın."
        )
    if task.mode == "score" and result.gain.high < 0:
        lines.append(
            f"Bal tərsinə işləyir: yüksək bal {quoted(task.classes[0])} sinfinə düşür. Müsbət"
            " sinfin (--positive) düz seçildiyini yoxlayın."
        )
    counts = np.bincount(result.y, minlength=len(task.classes)) if task.classes else [len(result.y)]
    if min(count for count in counts if count) < FEW_ROWS:
        few = [name for name, n in zip(task.classes, counts, strict=False) if 0 < n < FEW_ROWS]
        where = f" Sətir sayı {FEW_ROWS}-dan az olan siniflər: {listed(few, 5)}." if few else ""
        lines.append(
            f"Ölçülən sətirlər azdır (cəmi {len(result.y)}).{where} Ədədlərin özünə yox,"
            " intervallarına baxın."
        )
    return lines
