"""Peak memory of a whole process that explains one row: 100 features, 2,000 background rows.

python benchmarks/kernel_shap_memory.py arshin|shap      (Linux)
"""

import sys
import warnings
from pathlib import Path

from kernel_shap_cases import DATA, MODELS

import arshin

warnings.simplefilter("ignore")
X, y, _ = DATA["synthetic wide"]()
predict = MODELS["MLP"]().fit(X, y).predict_proba
row = X[0] + 1
if sys.argv[1] == "shap":
    import shap

    shap.KernelExplainer(predict, X).shap_values(row, l1_reg=False, silent=True)
else:
    arshin.kernel_shap(predict, row, X)
peak_kb = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
print(f"{sys.argv[1]}: {int(peak_kb) / 1024:.0f} MB")
