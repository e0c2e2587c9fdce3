import pytest
import yaml

from tests.bots import COMPLETER, NLG, POLICY, RESTORER, TOKENIZER, Bot, project, trained
from tests.helpers import ROOT, gyokan, write

CONFIG = """# My bot
language: ja
pipeline:
    # split words
    - name: "WhitespaceTokenizer"  # the default
    - name: DIETClassifier
      epochs: 5
#   - name: ResponseSelector

# Dialogue
policies:
- name: RulePolicy"""
DOMAIN = "intents: [greet]\nresponses:\n  utter_a:\n  - text: |\n      二行の\n      返事\n\n# Sessions\nsession_config: {}\n"
ENDPOINTS = "nlg:\n  url: ${NLG_URL}  # ours\n  token: secret\ntracker_store:\n  type: redis\n"


def existing(folder, **files):
    for name, text in ({"config": CONFIG, "domain": DOMAIN, "endpoints": ENDPOINTS} | files).items():
        write(folder / f"{name}.yml", text)
    return folder


def read(folder, name):
    return yaml.safe_load((folder / f"{name}.yml").read_text())


def names(folder, key):
    return [component["name"] for component in read(folder, "config")[key]]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*.yml")}


def test_a_new_bot_is_the_template_and_a_second_run_changes_nothing(tmp_path):
    gyokan("init", tmp_path / "bot")
    assert gyokan("init", tmp_path / "bot").stdout == "Nothing to change.\n"
    assert contents(tmp_path / "bot").items() <= contents(ROOT / "bot_project").items()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_existing_bot_gains_its_lines_and_keeps_the_rest(tmp_path, newline):
    result = gyokan("init", existing(tmp_path, config=CONFIG.replace("\n", newline)))
    assert names(tmp_path, "pipeline") == [COMPLETER, TOKENIZER, "DIETClassifier", RESTORER]
    assert names(tmp_path, "policies") == ["RulePolicy", POLICY]
    domain = read(tmp_path, "domain")
    assert (domain["intents"], list(domain["responses"])) == (["greet", "chitchat"], ["utter_a", "utter_gyokan_reply"])
    assert domain["responses"]["utter_a"] == [{"text": "二行の\n返事\n"}]
    own = {"url": "${NLG_URL}", "token": "secret"}
    assert read(tmp_path, "endpoints") == {"nlg": {"type": NLG, "responses": own}, "tracker_store": {"type": "redis"}}
    after = contents(tmp_path)
    config = after["config.yml"].decode()
    assert all(line[line.index("#") :] in config for line in CONFIG.splitlines() if "#" in line)
    assert config.count("\n") == config.count(newline)
    assert f"+- name: {POLICY}" in result.stdout
    assert (gyokan("init", tmp_path).stdout, contents(tmp_path)) == ("Nothing to change.\n", after)


def test_sections_left_to_rasa_get_a_japanese_default(tmp_path):
    gyokan(
        "init",
        existing(
            tmp_path, config="pipeline: null\n# # auto\npolicies:\n", endpoints="# nothing\n", domain="responses: {}"
        ),
    )
    assert names(tmp_path, "pipeline")[:3] == [COMPLETER, TOKENIZER, "RegexFeaturizer"]
    assert {"TEDPolicy", POLICY} <= set(names(tmp_path, "policies"))
    assert read(tmp_path, "endpoints") == {"nlg": {"type": NLG}}


def test_either_half_can_be_added_alone(tmp_path):
    gyokan("init", existing(tmp_path / "a"), "--only", "completer")
    gyokan("init", existing(tmp_path / "b"), "--only", "policy")
    assert (names(tmp_path / "a", "policies"), (tmp_path / "a/domain.yml").read_text()) == (["RulePolicy"], DOMAIN)
    assert names(tmp_path / "b", "pipeline") == [TOKENIZER, "DIETClassifier"]


@pytest.mark.parametrize(("files", "options"), [({}, ["--dry-run"]), ({"domain": "intents: ["}, [])])
def test_a_dry_run_or_a_broken_file_writes_nothing(tmp_path, files, options):
    before = contents(existing(tmp_path, **files))
    gyokan("init", tmp_path, *options)
    assert contents(tmp_path) == before


def test_an_adopted_bot_trains_and_chats(tmp_path):
    gyokan("init", project(tmp_path, completer=None, policy=None, without=["utter_gyokan_reply"]))
    assert Bot(trained(tmp_path)).say("a", "おすすめは？", "二つください") == ["電気ケトルを送ります。"]
