"""The built wheel, installed outside the checkout from its own requirements and without the lock file."""

import subprocess
import sys

from tests.helpers import ROOT, needs_downloads
from tests.servers.processes import BIN, RasaServer, rasa


def test_the_wheel_scaffolds_trains_and_chats(tmp_path):
    needs_downloads()

    def run(*command):
        subprocess.run(command, cwd=tmp_path, check=True)

    run(BIN / "uv", "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT)
    run(BIN / "uv", "venv", "--quiet", "--python", sys.executable, "env")
    run(BIN / "uv", "pip", "install", "--quiet", "--python", "env", next(tmp_path.glob("*.whl")))
    binaries = tmp_path / "env/bin"
    run(binaries / "gyokan", "init", "bot")
    rasa(tmp_path / "bot", "train", binaries=binaries)
    with RasaServer(tmp_path / "bot", binaries=binaries) as server:
        server.say("a", "炊飯器が届きました。")
        assert server.say("a", "交換してほしいです。") == ["炊飯器の交換を承りました。"]
        server.say("b", "キャンプに行ってきた")
        assert next(event for event in server.tracker("b")["events"] if event["event"] == "bot")["metadata"]["facts"]
