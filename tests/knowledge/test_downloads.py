import hashlib
import io
import tarfile

import pytest
import yaml

from dialogue.errors import InputError
from knowledge import downloads
from knowledge.downloads import Download, fetch
from tests.helpers import ROOT, gyokan
from tests.servers.processes import mock_server

BODY = b"edges" * 1000
DIGEST = hashlib.sha256(BODY).hexdigest()


def archive(*names):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name in names:
            member = tarfile.TarInfo(name)
            member.size = 2
            tar.addfile(member, io.BytesIO(b"{}"))
    return packed.getvalue()


def test_a_file_is_downloaded_once(tmp_path):
    asked = []
    with mock_server(lambda path, *_: asked.append(path) or (200, BODY)) as url:
        paths = [fetch(Download("a.gz", f"{url}/a", "", DIGEST), tmp_path) for _ in range(2)]
    assert (paths[1].read_bytes(), asked) == (BODY, ["/a"])


@pytest.mark.parametrize(
    ("answer", "options", "message"),
    [
        ((404, b""), {}, "404"),
        ((200, BODY[:100], len(BODY)), {}, "Could not download"),
        ((200, b"other"), {"sha256": DIGEST}, f"SHA256 .* expected {DIGEST}"),
        ((200, archive("x/d/1.json")[:-40]), {"dialogues": "d"}, "not a whole archive"),
    ],
)
def test_a_failure_leaves_no_file(tmp_path, answer, options, message):
    with mock_server(lambda *_: answer) as url, pytest.raises(InputError, match=message):
        fetch(Download("a", url, "", **options), tmp_path)
    assert {path.name for path in tmp_path.iterdir()} <= {".lock"}


def test_the_command_shows_licences_and_prints_a_config_with_the_paths(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "CONCEPTNET", Download("c.csv.gz", "", downloads.CONCEPTNET.licence, DIGEST))
    chats = archive("r/real_persona_chat/dialogues/00001.json", "r/real_persona_chat/interlocutors.json")
    with mock_server(lambda path, *_: (200, BODY if path == "/c" else chats)) as url:
        mirrors = ("--conceptnet-url", f"{url}/c", "--dialogues-url", f"{url}/r")
        result = gyokan("fetch", "--to", tmp_path, "--config", ROOT / "bot_project/config.yml", *mirrors)
    assert result.stderr.count("CC BY-SA 4.0") == 2
    assert yaml.safe_load(result.stdout)["policies"][-1]["facts"] == ["starter", str(tmp_path / "c.csv.gz")]
    assert [path.name for path in (tmp_path / "real-persona-chat").iterdir()] == ["00001.json"]
