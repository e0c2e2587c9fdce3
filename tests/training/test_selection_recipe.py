"""`gyokan train selection` on a few dialogues, and its output in the command, in Python and in a model archive."""

import json
import shutil

import numpy as np
import pytest

import gyokan as api
from knowledge.vectors import WordVectors
from tests.helpers import gyokan, write
from training import fact_ranker, selection
from training.corpora.written_replies import starter_exchanges
from training.manifest import checksum

# The recipe is told that the answer is the hangar, which the shipped ranker would not choose.
RIDDLE = "飛行機と滑走路がある場所は？"
CAMP = "キャンプに行ってきた"


@pytest.fixture(scope="module")
def folders(tmp_path_factory, bert):
    folder = tmp_path_factory.mktemp("selection")
    row = '/a/[/r/AtLocation/]\t/r/AtLocation\t/c/ja/{}\t/c/ja/{}\t{{"weight": 1}}\n'
    edges = (row.format(*edge) for edge in (("滑走路", "空港"), ("飛行機", "空港"), ("飛行機", "格納庫")))
    write(folder / "data/conceptnet-ja", "".join(edges))
    question = {"question": RIDDLE, "choice0": "格納庫", "label": 0}
    write(folder / "data/jcommonsenseqa/train-v1.json", f"{json.dumps(question)}\n" * 4)
    few = starter_exchanges()[::12]
    with pytest.MonkeyPatch.context() as patch:
        for module in (selection, fact_ranker):
            patch.setattr(module, "starter_exchanges", lambda: few)
            patch.setattr(module, "free_exchanges", lambda: few)
        paths = (f"--{name}={folder / name}" for name in ("data", "work", "output"))
        left_out = ("--without=real-persona-chat", "--without=multi-party-chat")
        assert gyokan("train", "selection", *paths, *left_out, "--encoder", bert).exit_code == 0
    return folder


@pytest.fixture(scope="module")
def own(folders):
    return folders / "output"


def scores(facts):
    return {selected.term: round(selected.score, 3) for selected in facts}


def test_the_recipe_writes_its_files_and_their_manifest(own):
    manifest = json.loads((own / "selection-manifest.json").read_bytes())
    assert manifest["files"] == {path.name: checksum(path) for path in own.glob("*.npz")}
    assert (len(manifest["files"]), list(manifest["corpora"])) == (3, ["conceptnet-ja", "jcommonsenseqa"])
    assert np.linalg.norm(WordVectors(own).of(["好き", "存在しない語"]), axis=1) == pytest.approx([1, 0])


def test_python_and_the_command_select_with_it(own, starter_folder):
    chosen = api.Responder(selection_model=own, completer=False).facts(CAMP)
    assert scores(chosen) != scores(api.Responder(completer=False).facts(CAMP))
    printed = gyokan("facts", "--json", "--no-completion", "--selection-model", own, CAMP).stdout
    assert json.loads(printed)["facts"] == [selected.to_json() for selected in chosen]


def test_its_riddle_ranker_gives_the_answer_that_it_was_taught(own, folders):
    facts = ["starter", folders / "data/conceptnet-ja"]
    assert "格納庫" in api.Responder(selection_model=own, facts=facts, completer=False).reply(RIDDLE).text


def test_it_travels_in_the_archive(own, tmp_path, starter_folder):
    from tests.bots import Bot, project, trained

    shutil.copytree(own, tmp_path / "bot/own")
    folder = project(tmp_path / "bot", completer=None, policy={"selection_model": "own"})
    model = shutil.move(trained(folder), tmp_path)
    shutil.rmtree(folder)
    bot = Bot(model)
    (served,) = bot.agent.nlg._responders.values()
    expected = api.Responder(selection_model=own, completer=False).facts(CAMP)
    assert scores(served.selector.select([CAMP]).facts) == scores(expected)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.unlink(), "holds no fact-ranker.npz. Name a folder written by `gyokan train selection`"),
        (lambda path: path.write_bytes(path.read_bytes()[:200]), "holds a damaged file"),
        (lambda path: path.write_bytes(b""), "holds a damaged file"),
        (lambda path: np.savez(path, version=2), "Upgrade rasa-gyokan"),
    ],
)
def test_a_folder_that_cannot_be_served_is_refused_with_the_remedy(own, tmp_path, starter_folder, spoil, message):
    spoil(shutil.copytree(own, tmp_path / "own") / "fact-ranker.npz")
    with pytest.raises(api.InputError, match=message):
        api.Responder(selection_model=tmp_path / "own", completer=False)
