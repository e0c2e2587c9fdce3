import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from dialogue.turns import Turn
from gyokan.cli import main
from knowledge.selection.selector import FactSelector
from knowledge.vectors import shipped_vectors

ROOT = Path(__file__).parent.parent
SMALL_TALK = [
    "キャンプに行ってきた",
    "犬を飼い始めました",
    "週末に釣りに行くんです",
    "昨日カレーを作った",
    "来週京都に行きます",
]
AWKWARD = [json.loads(line) for line in (ROOT / "tests/data/awkward-turns.jsonl").read_bytes().splitlines()]
AWKWARD_TEXTS = [turn["text"] for dialogue in AWKWARD for turn in dialogue["turns"]] + [
    "a\x00b",
    "\ud83d だけ",
    "👨‍👩‍👧‍👦と🇯🇵",
    "ｶﾞｷﾞｸﾞ",
    "</s><s>です",
    "\u0301あ ゛¨",
    "\u200b",
]


def turns(*texts):
    """Alternating turns, the last of which is the user's."""
    return [Turn("user" if (len(texts) - number) % 2 else "bot", text) for number, text in enumerate(texts)]


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def gyokan(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def selector_of(base, graph=None):
    return FactSelector(graph=graph or base.graph, index=base.prototypes, vectors=shipped_vectors())


def needs(present, what):
    if not present:
        (pytest.fail if os.environ.get("GYOKAN_ALL_TESTS") else pytest.skip)(f"Not tested, since it needs {what}.")


def needs_downloads():
    needs(os.environ.get("GYOKAN_ALL_TESTS"), "downloads: set GYOKAN_ALL_TESTS=1")
