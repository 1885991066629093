import numpy as np
import pandas as pd
from sklearn import metrics


def test_the_prose_about_nhanes_holds(stored):
    text = stored("12").text
    table = text[text.index("Təkbaşına ROC AUC") :].splitlines()[1:4]
    assert [(line.split()[0], line.split()[-1]) for line in table] == [
        ("diaqnoz_yaşı", "sızma"),
        ("diabet_dərmanı", "sızma"),
        ("hba1c", "yoxlayın"),
    ]
    assert "xəstələr: 836, tapılan: 0" in text


def test_parameters_point_the_lesson_at_another_table(rerun, tmp_path):
    a, b, noise = np.random.default_rng(0).normal(size=(3, 400))
    late = np.where(a + b + noise > 0, "Gecikib", "ödəyib")
    pd.DataFrame({"a": a, "b": b, "c": noise, "hal": late}).to_csv(tmp_path / "k.csv")
    shown = rerun("12", file="k.csv", target="HAL", positive="gecikib", drop=["c"], seed=3)
    assert "«sütun 1» identifikatordur" in shown.text
    assert abs(shown.results["roc_auc"] - metrics.roc_auc_score(late == "Gecikib", a + b)) < 0.07
