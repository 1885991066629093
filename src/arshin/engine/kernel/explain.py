"""The name under which the CatBoost reader imports `kernel_shap`."""

from arshin.engine.kernel.given_background import kernel_shap

__all__ = ["kernel_shap"]
