"""A killed `rasa train`, and a damaged archive."""

import subprocess

from tests.bots import Bot, project, trained
from tests.helpers import write
from tests.servers.processes import BIN


def test_training_killed_while_it_builds_knowledge_loses_nothing_and_can_run_again(tmp_path):
    model = trained(
        project(
            tmp_path, completer=None, policy={"facts": ["starter", write(tmp_path / "own.csv", "犬,HasA,犬小屋").name]}
        )
    )
    before = model.read_bytes()
    write(tmp_path / "own.csv", "犬,HasA,しっぽ")
    with subprocess.Popen(
        [BIN / "rasa", "train", "--fixed-model-name", "model"], cwd=tmp_path, stderr=subprocess.PIPE, text=True
    ) as training:
        assert any("Building the graph" in line for line in training.stderr)
        training.kill()
    assert model.read_bytes() == before
    assert Bot(trained(tmp_path)).say("a", "おすすめは？") == ["電気ケトルがおすすめです。"]


def test_a_damaged_archive_is_refused_and_the_running_model_goes_on(shop, shop_folder, tmp_path):
    damaged = tmp_path / "damaged.tar.gz"
    damaged.write_bytes((shop_folder / "models/shop.tar.gz").read_bytes()[:-300_000])
    refused = shop.client.put("/model", json={"model_file": str(damaged)})
    assert "could not be loaded" in refused.json()["message"]
    assert shop.say("after-damage", "営業時間は？")[0].startswith("営業時間は")
