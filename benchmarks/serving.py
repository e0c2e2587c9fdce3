"""What the benchmarks that serve bot_project share."""

import csv
import shutil
from pathlib import Path

import yaml

from tests.servers.processes import ROOT, RasaServer, rasa

MODEL = "models/model.tar.gz"
FIXED = "もう少し聞かせて"
MESSAGES = (ROOT / "benchmarks/messages-dev.txt").read_text(encoding="utf-8").splitlines()[1:]
PRICES = {row[0]: row[2] for row in csv.reader((ROOT / "bot_project/products.csv").read_text("utf-8").splitlines()[1:])}


def served(project: Path, *options: object) -> RasaServer:
    """By default Sanic gives up a connection after 5 idle seconds, and drops what is sent before it has closed it."""
    return RasaServer(project, *options, environment={"SANIC_KEEP_ALIVE_TIMEOUT": "120"})


def copy_of_shop(project: Path) -> Path:
    return shutil.copytree(ROOT / "bot_project", project, ignore=shutil.ignore_patterns("models", ".rasa"))


def train(project: Path) -> None:
    rasa(project, "train", "--fixed-model-name", "model")


def trained_shop(folder: Path, *, plain: bool = False) -> Path:
    """A bot that is already in `folder` is used again."""
    project = folder.resolve() / ("plain" if plain else "shop")
    if not (project / MODEL).exists():
        shutil.rmtree(project, ignore_errors=True)
        copy_of_shop(project)
        if plain:
            remove_gyokan(project)
        train(project)
    return project


def remove_gyokan(project: Path) -> None:
    """The tokenizer stays, since Rasa has none for Japanese. A rule gives small talk the fixed response."""
    config = yaml.safe_load((project / "config.yml").read_text(encoding="utf-8"))
    config |= {"pipeline": config["pipeline"][1:-1], "policies": config["policies"][:-1]}
    (project / "config.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    (project / "endpoints.yml").write_text("{}", encoding="utf-8")
    with (project / "data/rules.yml").open("a", encoding="utf-8") as rules:
        rules.write(
            "  - {rule: talk, steps: [or: [intent: chitchat, intent: nlu_fallback], action: utter_gyokan_reply]}\n"
        )
