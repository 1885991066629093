import re
import subprocess
import sys

import pytest

from arshin.cli import main

ENGLISH = re.compile(r"\b(Usage|Options|OPTIONS|Commands|Error|Show|Try|required|default|TEXT)\b")


@pytest.mark.parametrize("command", ["", *main.commands, "export kaggle", "export slides"])
def test_help_is_in_azerbaijani(arshin, command):
    result = arshin(*command.split(), "--help")
    assert result.exit_code == 0
    assert result.output.startswith("İstifadə: arshin")
    assert not ENGLISH.search(result.output)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rum", "«rum» adlı əmr yoxdur"),
        ("run", "DƏRS verilməyib"),
        ("run 01 --htlm", "Bəlkə «--html»?"),
        ("run 01 -p tp", "«-p» seçiminə"),
        ("run 01 02", "Artıq arqument: «02»"),
        ("run 01 --jobs 2", "yalnız --table ilə"),
        ("lab --port x", "--port 1 ilə 65535 arasında"),
        ("export kaggle", "QOVLUQ verilməyib"),
    ],
)
def test_misuse_is_explained_in_azerbaijani(arshin, line, cause):
    result = arshin(*line.split())
    assert result.exit_code == 2
    assert cause in result.output
    assert not ENGLISH.search(result.output)


def test_output_survives_an_encoding_without_azerbaijani_letters(launch):
    assert "ölçmək" in launch("--help", PYTHONIOENCODING="cp1254").communicate()[0]


def test_help_loads_no_heavy_library():
    code = "import sys, arshin.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "arshin.cli.run" in loaded
    assert not {"pandas", "nbformat", "matplotlib", "papermill", "IPython"} & set(loaded)
