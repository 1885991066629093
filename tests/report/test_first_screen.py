"""Every number on the first screen follows from the others, or from the table itself."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from arshin.report.page import Report

NUMBER = r"([-+]?\d+(?: \d{3})*(?:\.\d+)?%?)"
INTERVAL = r"#(?: faiz bəndi)? \(95% interval: # … #"


class Printed(float):
    """A number as the page writes it, equal to whatever rounds to it."""

    def __new__(cls, text, unit=1):
        unit = 0.01 if text.endswith("%") else unit
        digits = text.rstrip("%").replace(" ", "")
        own = super().__new__(cls, float(digits) * unit)
        own.slack = 0.501 * unit / 10 ** len(digits.partition(".")[2])
        return own

    def __eq__(self, other):
        return abs(self - other) <= self.slack + getattr(other, "slack", 0)


class Screen:
    """The manager's lines. Each number that is read is struck out, so that none is missed."""

    def __init__(self, found):
        lines = Report(found).text().splitlines()
        self.left = "\n".join(line for line in lines if not line.startswith("→"))

    def read(self, pattern, unit=1):
        """The numbers at each # of the pattern; none if it is not there."""
        if not (found := re.search(pattern.replace("#", NUMBER), self.left)):
            return []
        self.left = self.left.replace(found[0], re.sub(r"\d", "", found[0]), 1)
        return [Printed(text, unit) for text in found.groups()]

    def lead(self, start, expected, unit):
        """A difference with its interval, and the words that the interval allows."""
        value, low, high = self.read(start + INTERVAL, unit)
        assert value == expected and low <= value <= high
        words = ["aşkar yaxşıdır", "aşkar pisdir", "sübut olunmadı"]
        allowed = [low >= 0, high <= 0, low <= 0 <= high]
        return "|".join(np.array(words)[allowed])

    def says(self, start, words):
        return re.search(f"{start}[^\n]*?(aşkar \\w+|sübut olunmadı)", self.left)[1] in words

    def unread(self):
        return re.findall(r"\d", re.sub("«.*?»|F1", "", self.left))


def simulated(random):
    """A table, and options. The models range from useless to strong."""
    rows, strength = random.choice([60, 200, 600]), random.choice([0, 0.4, 1.5])
    x, luck, blur = random.normal(size=(3, rows))
    table = pd.DataFrame({"x": (x + blur).round(1), "rayon": random.choice(["A", "B"], rows)})
    x_seen = np.where((table.rayon == "A") & (random.random() < 0.5), luck[::-1], x)
    kind = random.choice(["score", "score", "labels", "classes", "numbers"])
    truth, options = strength * x + luck, {"by": ["rayon"]}
    if kind == "numbers":
        y, new, old = (np.exp(8 + v / 2) for v in (truth, strength * x_seen, x + blur))
        y[0] *= random.choice([1, 300])
    elif kind == "score":
        y, new, old = (truth > 0.7) * 1, 1 / (1 + np.exp(-x_seen)), (600 + 40 * (x + blur)).round()
        options["threshold"] = [[], [0.6]][random.integers(2)]
    else:
        cuts = [0.5] if kind == "labels" else [-0.5, 0.5]
        y, new, old = (np.digitize(v, cuts) for v in (truth, x_seen, x + blur))
    if kind in ("score", "labels") and random.random() < 0.6:
        options |= {"cost_fp": int(random.integers(1, 20)), "cost_fn": int(random.integers(1, 90))}
    table = table.assign(y=y, yeni=new, köhnə=pd.Series(old).mask(blur > random.choice([1, 9])))
    if random.random() < 0.75:
        options["score" if kind == "score" else "prediction"] = ["yeni", "köhnə"]
    else:
        options["drop"] = ["köhnə"]
    return table, options


def measured(result):
    """The rows that an evaluation covers, with its answers on their own scale."""
    rows = result.task.table.iloc[result.trial.rows]
    return rows.assign(said=result.trial.answers)[["y", "rayon", "said"]]


METRICS = {
    "roc_auc": metrics.roc_auc_score,
    "balanced_accuracy": metrics.balanced_accuracy_score,
    "accuracy": metrics.accuracy_score,
    "macro_f1": lambda y, said: metrics.f1_score(y, said, average="macro"),
    "mae": metrics.mean_absolute_error,
}


def flagged(screen, start, rows, direction=1):
    """The rows that the printed rule flags."""
    for side in ("ən azı", "ən çoxu"):
        if limit := screen.read(f"{start}balı {side} #"):
            assert direction == (1 if side == "ən azı" else -1)
            return rows.said >= direction * float(limit[0])
    if found := re.search(f"{start}(hər|heç bir) sətir", screen.left):
        return pd.Series(found[1] == "hər", rows.index)
    return rows.said == 1


def check_verdict(screen, found, rows, score, unit):
    y, metric, sign = rows.y, found.result.metric, found.result.sign
    if metric == "mae":
        own, rival = screen.read("xəta: #; baza modelində #")
        assert rival == score(y, np.full(len(y), y.median()))
        assert screen.read("R²: #") == [metrics.r2_score(y, rows.said)]
    else:
        own, low, high, rival = screen.read(f": {INTERVAL}\\); baza modelində #")
        true, said = (np.bincount(v.astype(int), minlength=3) for v in (y, rows.said.clip(0)))
        guessing = np.mean(2 * true * said / len(y) / (true + said).clip(1))
        constant = score(y, np.full(len(y), y.mode()[0]))
        assert rival == (max(guessing, constant) if metric == "macro_f1" else 0.5)
        _, *ends = re.search(f"xeyrinə fərq: {INTERVAL}".replace("#", NUMBER), screen.left).groups()
        for end, shifted in zip((low, high), ends, strict=True):
            assert end - rival == pytest.approx(float(shifted) * unit, abs=0.0016)
    assert own == score(y, rows.said)
    assert screen.read("Gini: #") in ([], [2 * score(y, rows.said) - 1])
    expected = Printed(f"{sign * (own - rival):.6f}")
    expected.slack = own.slack + rival.slack
    assert screen.says("^", screen.lead("Modelin xeyrinə fərq: ", expected, unit))


def check_counts(screen, options, rows, flags):
    (tn, fp), (fn, tp) = metrics.confusion_matrix(rows.y, flags * 1)
    counts = screen.read(r"# müsbət haldan.*?: # \(#\), gözdən qaçan: #. Boş siqnal: # \(#")
    assert counts == [tp + fn, tp, tp / (tp + fn), fn, fp, tn + fp]
    if "cost_fp" not in options:
        return
    a, b = options["cost_fp"], options["cost_fn"]
    own, constant = a * fp + b * fn, min(a * (tn + fp), b * (tp + fn))
    assert screen.read("qiyməti #, gözdən qaçan halınkı # götürülüb. Bu #") == [a, b, len(rows)]
    assert screen.read("modellə #, .*? saymaqla #. Qənaət: #") == [own, constant, constant - own]
    value, low, high = screen.read(f"gözlənilən qənaət: {INTERVAL}")
    assert low <= value <= high and (value == constant - own or "iki qənaət fərq" in screen.left)
    assert ("qənaət olacağı sübut olunmadı" in screen.left) in (low < 0 < high, low <= 0 <= high)


def check_second(screen, found, options, rows, flags, score, unit):
    old, sign = measured(found.second), found.result.sign
    new = rows.loc[old.index]
    assert screen.read("sütunu # sətirdə boşdur.*?ortaq #") == (
        [len(rows) - len(old), len(old)] if len(old) < len(rows) else []
    )
    a, b = score(new.y, new.said), score(old.y, old.said)
    assert screen.read(": # və #") == [a, b]
    assert screen.read("Gini: # və #") in ([], [2 * a - 1, 2 * b - 1])
    words = screen.lead("Birincinin xeyrinə fərq: ", sign * (a - b), unit)
    assert screen.says("«yeni» modeli ", words)
    old_flags = flagged(screen, "İkincidə ", old, found.second.direction)
    if "cost_fp" in options:
        prices = np.array([[0, options["cost_fp"]], [options["cost_fn"], 0]])
        a, b = (prices[old.y, own * 1].sum() for own in (flags.loc[old.index], old_flags))
        printed = screen.read("Ortaq # sətirdə.*?ilə #, .*?ilə #. Birinciyə keçməyin qazancı: #")
        assert printed == [len(old), a, b, b - a]
        value, low, high = screen.read(f"gözlənilən qazanc: {INTERVAL}")
        assert low <= value <= high and (value == b - a or "iki qazanc fərq" in screen.left)
        is_open = "qazanc olacağı sübut olunmadı" in screen.left
        assert is_open in (low < 0 < high, low <= 0 <= high)


def check_findings(screen, found, rows, score, unit):
    y, errors, sign = rows.y, abs(rows.y - rows.said), found.result.sign
    if usual := screen.read("xətası ən çoxu #"):
        assert usual == [np.sort(errors)[int(np.ceil(0.9 * len(rows))) - 1]]
    if dominant := screen.read("Cəmi # sətrin ümumi xətadakı hissəsi: #"):
        worst = errors.nlargest(int(dominant[0]))
        assert dominant[1] == worst.sum() / errors.sum()
        for row in worst.index:
            assert screen.read(r"sətir # \(həqiqət #, proqnoz #") == [
                row + 1,
                y[row],
                rows.said[row],
            ]
    if hardest := screen.read("oldu. # haldan modelin tapdığı: #"):
        matrix = metrics.confusion_matrix(y, rows.said)
        k = (matrix.diagonal() / matrix.sum(axis=1)).argmin()
        assert hardest == [matrix[k].sum(), matrix[k, k]]
    for name in "AB":
        if weak := screen.read(f"«{name}» \\(.*?: #, qalanlarda #"):
            inside, by = rows.rayon == name, METRICS[found.subgroups[0].metric]
            assert weak == [by(y[at], rows.said[at]) for at in (inside, ~inside)]
            assert sign * weak[0] < sign * weak[1]
    if alone := screen.read("sütunu ilə [^\n]*? # olur"):
        single = measured(found.single)
        said = single.said if found.result.metric != "balanced_accuracy" else found.single.said
        assert alone == [score(single.y, said)]
        lead = sign * (score(y, rows.said) - score(single.y, said))
        assert screen.says(
            "Təkcə", screen.lead("(?:dır|dir|olunmadı). Modelin xeyrinə fərq: ", lead, unit)
        )
    if without := screen.read("məlum deyilsə, [^\n]*? # olar"):
        assert without == [score(found.without.y, found.without.trial.answers)]
    assert screen.read("onun ROC AUC-u #") in ([], [1 - score(y, rows.said)])
    fewest = len(y) if found.task.kind == "numeric" else y.value_counts().min()
    assert screen.read(r"azdır \(#") == ([fewest] if fewest < 30 else [])
    if observations := screen.read("Müşahidələrin sayı: #"):
        assert observations == [len(set(found.result.groups))]
    for random in found.results[1:]:
        printed = screen.read(r"düşəndə [^\n]*? # olur")
        assert printed == [score(random.y, random.trial.answers)]
        assert screen.read(r"\(baza modelində #") in ([], [abs(y - y.median()).mean()])


@pytest.mark.parametrize(
    "seed", [0, 1, 2, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 60))]
)
def test_no_two_numbers_disagree(study, seed):
    table, options = simulated(np.random.default_rng(seed))
    found = study(table, **options)
    screen, rows, score = Screen(found), measured(found.result), METRICS[found.result.metric]
    if "drop" not in options:
        assert rows.said.sort_index().tolist() == table.yeni.tolist()
    unit = 1 if found.result.metric in ("roc_auc", "mae") else 0.01
    check_verdict(screen, found, rows, score, unit)
    flags = flagged(screen, "Qayda: ", rows)
    if found.task.kind == "binary":
        check_counts(screen, options, rows, flags)
    if found.second:
        check_second(screen, found, options, rows, flags, score, unit)
    check_findings(screen, found, rows, score, unit)
    assert not screen.unread(), screen.left
