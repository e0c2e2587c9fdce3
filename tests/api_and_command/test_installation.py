import subprocess
import sys

import pytest

from tests.helpers import ROOT, gyokan, write


def run_in(folder, code):
    """As Rasa does, Python looks in the bot's folder first."""
    setup = f"import sys; sys.path.append({str(ROOT)!r})\n"
    return subprocess.run([sys.executable, "-c", setup + code], cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("name", ["knowledge.py", "dialogue.py", "gyokan.py", "knowledge/__init__.py"])
def test_a_bots_module_that_hides_a_package_is_named_with_the_fix(tmp_path, name):
    write(tmp_path / name, "raise SystemExit('gyokan must not run it')")
    own = name.partition("/")[0]
    error = run_in(tmp_path, "import rasa_components").stderr.splitlines()[-1]
    assert all(part in error for part in ("InvalidConfigException", f"{tmp_path / own} hides", f"bot_{own}"))
    write(tmp_path / "config.yml", "language: ja\n")
    assert f"{tmp_path / own} hides" in gyokan("init", tmp_path, "--only", "completer").stdout


def test_folders_of_data_and_an_unneeded_training_py_do_no_harm(tmp_path):
    for name in ("knowledge/facts.csv", "dialogue/a.yml", "training.py"):
        write(tmp_path / name, "")
    assert run_in(tmp_path, "import rasa_components, knowledge.facts, dialogue.turns").returncode == 0


def test_a_training_py_is_named_when_fine_tuning_needs_the_package(tmp_path):
    write(tmp_path / "training.py", "")
    code = "from rasa_components.options import shown_by_rasa\nwith shown_by_rasa(): import training.omissions"
    assert f"{tmp_path / 'training.py'} hides" in run_in(tmp_path, code).stderr


def test_a_program_is_told_of_its_own_knowledge_py(tmp_path):
    write(tmp_path / "knowledge.py", "")
    assert f"{tmp_path / 'knowledge.py'} hides" in run_in(tmp_path, "from gyokan import Responder").stderr


@pytest.mark.parametrize(
    ("missing", "command", "remedy"),
    [
        ("rhoknp", "train analyser --data . --output o", "pip install 'rasa-gyokan[train]'"),
        ("rasa", "graph list --endpoints .", "only runs on Python 3.10"),
    ],
)
def test_a_missing_package_gives_the_remedy(tmp_path, missing, command, remedy):
    code = f"sys.modules[{missing!r}] = None; from gyokan.cli import main; main({command.split()})"
    (*_, error) = run_in(tmp_path, code).stderr.splitlines()
    assert (error.startswith("Error: "), remedy in error) == (True, True)
