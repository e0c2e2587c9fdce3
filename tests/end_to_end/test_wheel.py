"""The built wheel, installed outside the checkout from its own requirements and without the lock file."""

import os
import re
import subprocess
import sys
import zipfile

import pytest

from tests.helpers import ROOT, SMALL_TALK, needs, needs_downloads
from tests.servers.processes import BIN, RasaServer, rasa


def run(*command, folder):
    # Without the checkout on its path.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run(command, cwd=folder, env=environment, check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    needs_downloads()
    folder = tmp_path_factory.mktemp("wheel")
    run(BIN / "uv", "build", "--quiet", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT, folder=folder)
    return next(folder.glob("*.whl"))


def installed(wheel, python, folder, *more):
    run(BIN / "uv", "venv", "--quiet", "--python", python, "env", folder=folder)
    run(BIN / "uv", "pip", "install", "--quiet", "--python", "env", wheel, *more, folder=folder)
    return folder / "env/bin"


def test_the_wheel_holds_the_data_of_fine_tuning_and_no_other(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[2] for name in names if name.startswith("training/written/")} == {
        "desks",
        "reflections",
    }
    assert "training/packed.py" not in names


def test_the_documented_examples_run_on_python_3_12_without_rasa(wheel, tmp_path):
    python = ROOT / "build/python3.12/bin/python"
    needs(python.exists(), "Python 3.12 in build/python3.12, where .ci/run puts it")
    # The locked torch, so that its gigabytes of CUDA libraries are not downloaded in a second version.
    torch = re.search(r"^torch==\S+", (ROOT / "requirements.lock").read_text(), re.MULTILINE)[0]
    binaries = installed(wheel, python, tmp_path, torch)
    examples = re.findall(r"```python\n(.+?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    assert (len(examples) >= 3, (binaries / "rasa").exists()) == (True, False)
    run(binaries / "python", "-c", "".join(examples), folder=tmp_path)


def test_the_wheel_scaffolds_trains_and_chats(wheel, tmp_path):
    binaries = installed(wheel, sys.executable, tmp_path)
    # What `rasa train` fine-tunes with needs no extra.
    run(
        binaries / "python",
        "-c",
        "import training.analyser.fine_tuning, training.generator.fine_tuning",
        folder=tmp_path,
    )
    command = [binaries / "gyokan", "train", "generator", "--data", ".", "--output", "weights"]
    assert "only a checkout" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
    run(binaries / "gyokan", "init", "bot", folder=tmp_path)
    rasa(tmp_path / "bot", "train", binaries=binaries)
    with RasaServer(tmp_path / "bot", binaries=binaries) as server:
        server.say("a", "炊飯器が届きました。")
        assert server.say("a", "交換してほしいです。") == ["炊飯器の交換でよろしいですか？"]
        for text in SMALL_TALK:
            server.say("b", text)
        events = [event for event in server.tracker("b")["events"] if event["event"] == "bot"]
        assert any(event["metadata"].get("facts") for event in events)
