"""What a model is asked for on each scale."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from arshin.checks import ArshinError, one_of
from arshin.engine.arrays import Floats, Rows
from arshin.engine.explanation import Scale
from arshin.engine.kernel.asking import Predict, read_output
from arshin.engine.trees.readers import readable
from arshin.engine.trees.readers.common import class_names
from arshin.text import shortened

TREE_LIBRARIES = ("sklearn.", "xgboost.", "lightgbm.", "catboost.")
SEVERAL_TARGETS = (
    "Modelin bir neçə hədəfi var. Birinin ehtimalını qaytaran funksiya verin, məsələn: "
    "lambda X: model.predict_proba(X){}."
)


@dataclass(frozen=True)
class Question:
    """The model's `method`, or a function in its place, and how to bring its answer to `scale`.

    Of two classes only the second is asked about: the first is its mirror image.
    """

    method: str | Predict
    scale: Scale
    classes: list[str] | None = None
    convert: Callable[[Floats], Floats] = np.asarray

    def ask(self, model: Any, rows: Rows) -> Floats:
        """A number, or a row of numbers, for each row."""
        return self.convert(read_output(call(model, self.method, rows), rows.shape[0]))


def sklearn_name(model: object) -> str:
    """The name of one of scikit-learn's own classes; empty for a subclass, which may differ."""
    kind = type(model)
    return kind.__name__ if kind.__module__.startswith("sklearn.") else ""


def is_overridden(model: object) -> bool:
    """Whether the model predicts by code of its user's, such as a subclass that undoes a log."""
    methods = (getattr(model, name, None) for name in ("predict", "predict_proba"))
    homes = (getattr(method, "__module__", None) or "" for method in methods if method)
    return not all(home.startswith(TREE_LIBRARIES) for home in homes)


def unwrapped(model: Any) -> Any:
    """The model inside a search, a frozen estimator or a tuned threshold."""
    if hasattr(model, "best_estimator_"):
        return unwrapped(model.best_estimator_)
    if sklearn_name(model) == "FrozenEstimator":
        return unwrapped(model.estimator)
    if sklearn_name(model).endswith(("ThresholdClassifier", "ThresholdClassifierCV")):
        return unwrapped(getattr(model, "estimator_", model.estimator))
    return model


def read_model(model: Any) -> Any:
    """A fitted estimator or a function. `predict_proba` stands for its classifier."""
    if isinstance(model, type):
        raise ArshinError(f"{model.__name__} sinifdir: ondan qurulub öyrədilmiş modeli verin.")
    owner, name = getattr(model, "__self__", None), getattr(model, "__name__", "")
    if hasattr(owner, "fit") and name == _usual_method(owner):
        model = owner
    if not (callable(model) or hasattr(model, "predict") or hasattr(model, "predict_proba")):
        raise ArshinError(
            "model öyrədilmiş model, Pipeline və ya funksiya olmalıdır; "
            f"{type(model).__name__} verilib və onun predict metodu yoxdur."
        )
    if hasattr(model, "cv_results_") and not hasattr(model, "best_estimator_"):
        raise ArshinError("Axtarış son modeli öyrətməyib. Onu refit=True ilə işlədin.")
    return unwrapped(model)


def _usual_method(model: object) -> str:
    if _classes(model):
        return "predict_proba"
    return "decision_function" if hasattr(model, "decision_function") else "predict"


def choose_question(model: Any, scale: Scale | None, sample: Rows) -> Question:
    """How to get `scale` out of the model. No scale is ever approximated from another."""
    if scale is not None:
        one_of("scale", scale, ["probability", "log_odds", "margin"])
    classes, has_probabilities = _classes(model), hasattr(model, "predict_proba")
    # An outlier detector has scores and no classes; its `predict` gives only their sign.
    has_scores = classes or hasattr(model, "decision_function")
    if scale == "margin" or (has_scores and scale is None and not has_probabilities):
        return _of_margin(model, classes)
    if has_probabilities:
        return _of_classifier(model, scale, classes, sample)
    if classes or (scale is not None and hasattr(model, "fit")):
        raise ArshinError(
            f"{type(model).__name__} ehtimal vermir (predict_proba yoxdur), ona görə ehtimal və "
            "log-odds şkalaları yoxdur. scale yazmayın və ya ədəd qaytaran funksiya verin."
        )
    if (trees := readable(model)) and trees.scale == "log_odds":  # a booster outside its wrapper
        if scale == "log_odds":
            return Question(trees.predict, scale)
        return Question(trees.predict, "probability", convert=sigmoid)
    method = next(m for m in ("inplace_predict", "predict", "__call__") if hasattr(model, m))
    if scale is None:
        return Question(method, "output")
    return Question(method, scale, convert=_own_log_odds if scale == "log_odds" else _probabilities)


def sigmoid(margin: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -margin))


def is_log_odds(margin: Floats, p: Floats) -> bool:
    """Whether these scores are the log-odds of the last class, whose probabilities end `p`."""
    return margin.size == len(p) and np.allclose(sigmoid(margin.ravel()), p[:, -1], 1e-5, 1e-7)


def _of_margin(model: Any, classes: list[str] | None) -> Question:
    """The raw scores: what a booster's trees add up to, or `decision_function`."""
    if (trees := readable(model)) and trees.scale in ("margin", "log_odds"):
        return Question(trees.predict, "margin", classes)
    if not hasattr(model, "decision_function"):
        remedy = (
            "scale yazmayın"
            if hasattr(model, "predict_proba") or not classes
            else 'Ehtimal verən model qurun (məsələn, voting="soft") və ya ədəd qaytaran '
            "funksiya verin"
        )
        raise ArshinError(
            f"{type(model).__name__} xam bal vermir (decision_function yoxdur). {remedy}."
        )
    last = unwrapped(model[-1]) if sklearn_name(model) == "Pipeline" else model
    if classes and classes[2:] and getattr(last, "decision_function_shape", "") == "ovo":
        classes = [f"{first} / {second}" for first, second in combinations(classes, 2)]
    return Question("decision_function", "margin", classes)


def _of_classifier(
    model: Any, scale: Scale | None, classes: list[str] | None, sample: Rows
) -> Question:
    is_two = len(classes or ()) == 2
    if scale != "log_odds":
        return Question("predict_proba", "probability", classes, _last if is_two else np.asarray)
    p = _of_one_target(Question("predict_proba", "probability").ask(model, sample.copy()))
    if not is_two:
        return Question("predict_proba", scale, classes, _against_the_rest)
    # A probability rounds to 1 long before its log-odds stop growing, so a margin is preferred.
    if hasattr(model, "decision_function"):
        by_margin = Question("decision_function", scale, classes)
        if is_log_odds(by_margin.ask(model, sample.copy()), p):
            return by_margin
    return Question("predict_proba", scale, classes, _second_against_first)


def _of_one_target(p: Floats) -> Floats:
    """Two yes-or-no targets look like two classes, but their probabilities do not add up to 1."""
    if np.abs(p[:64].T.sum(axis=0) - 1).max() > 1e-3:
        raise ArshinError(SEVERAL_TARGETS.format("[:, 0]"))
    return p


def _last(p: Floats) -> Floats:
    return _of_one_target(p)[:, -1]


def _second_against_first(p: Floats) -> Floats:
    return _log_odds(p[:, 1], p[:, 0])


def _against_the_rest(p: Floats) -> Floats:
    return _log_odds(p, p @ (1 - np.eye(p.shape[1])))


def _own_log_odds(p: Floats) -> Floats:
    return _log_odds(_probabilities(p), 1 - p)


def _log_odds(p: Floats, rest: Floats) -> Floats:
    if min(p.min(), rest.min()) <= 0:
        raise ArshinError(
            "Model bəzi sətirlərə tam 0 və ya 1 ehtimalı verir, onların log-odds-u isə sonsuzdur. "
            'Bu modeli ehtimalla izah edin: scale="probability".'
        )
    return np.log(p) - np.log(rest)


def _probabilities(p: Floats) -> Floats:
    if (outside := p[np.abs(p - 0.5) > 0.5 + 1e-6]).size:
        raise ArshinError(
            f"scale verildikdə funksiya ehtimal qaytarmalıdır, {outside[0]:.6g} gəldi. "
            "Funksiyanın öz çıxışını izah etmək üçün scale yazmayın."
        )
    return p


def call(model: Any, method: str | Predict, rows: Rows) -> Any:
    """A library's refusal comes in the user's language; a user's own function fails as it is."""
    if method == "__call__":
        return model(rows)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*feature names")  # `read_tables` has seen to them
            return (getattr(model, method) if isinstance(method, str) else method)(rows)
    except Exception as error:  # Each library has exception classes of its own.
        if type(error).__name__.endswith("NotFittedError") or "no trained model" in str(error):
            cause = "hələ öyrədilməyib. Əvvəlcə model.fit(X, y) çağırın"
        else:
            cause = (
                f"bu sətirləri qəbul etmir ({shortened(error, 240)}). Sütunların "
                "tipləri, kateqoriyaları və boş dəyərləri modelin qəbul etdiyi kimi olmalıdır"
            )
        raise ArshinError(f"{type(model).__name__} {cause}.") from error


def _classes(model: object) -> list[str] | None:
    labels = getattr(model, "classes_", None)
    if isinstance(labels, list) and labels and np.ndim(labels[0]):
        raise ArshinError(SEVERAL_TARGETS.format("[0][:, 1]"))
    return None if labels is None else class_names(model)
