import shutil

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
    return {path.name: path.read_bytes() for path in folder.rglob("*.y*ml")}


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


@pytest.mark.parametrize("source", sorted((ROOT / "tests/data/init").iterdir()), ids=lambda path: path.name)
def test_an_unusual_project_keeps_its_data_and_gains_ours(tmp_path, source):
    folder = shutil.copytree(source, tmp_path / "bot")
    assert gyokan("init", folder).exit_code == 0
    assert contents(folder).keys() == contents(source).keys()
    assert names(folder, "pipeline") == [COMPLETER, TOKENIZER, *names(source, "pipeline")[1:], RESTORER]
    old, new = (yaml.safe_load(next(place.glob("domain.*")).read_text()) for place in (source, folder))
    assert new["responses"].pop("utter_gyokan_reply")
    assert new == old | {"intents": ["greet", "chitchat"]}
    old = read(source, "endpoints") or {}
    assert read(folder, "endpoints") == old | {"nlg": {"type": NLG} | ({"responses": old["nlg"]} if old else {})}


def test_an_edit_that_would_change_something_else_is_left_to_the_builder(tmp_path):
    before = contents(existing(tmp_path, domain="intents: &both [greet]\nentities: *both\n"))
    result = gyokan("init", tmp_path)
    assert (result.exit_code, contents(tmp_path)) == (1, before)
    assert all(line in result.output for line in ("- chitchat", "utter_gyokan_reply:", COMPLETER, f"type: {NLG}"))


@pytest.mark.parametrize(
    ("name", "option"),
    [("data/domain.yml", "data/domain.yml"), ("data/shop/all.yaml", "data"), ("domain/b.yml", "domain")],
)
def test_a_domain_is_found_where_rasa_would_be_told_to_look(tmp_path, name, option):
    write(tmp_path / "config.yml", CONFIG)
    others = [write(tmp_path / "data/a.yml", "nlu: []\n"), write((tmp_path / name).with_name("aa.yml"), "slots: {}\n")]
    domain = write(tmp_path / name, DOMAIN)
    assert f"`rasa train --domain {option}`" in gyokan("init", tmp_path).stdout
    assert ["chitchat" in path.read_text() for path in (domain, *others)] == [True, False, False]


def test_files_that_end_in_yaml_are_edited_in_place(tmp_path):
    for path in list(existing(tmp_path).iterdir()):
        path.rename(path.with_suffix(".yaml"))
    gyokan("init", tmp_path)
    assert {name for name, text in contents(tmp_path).items() if b"gyokan" in text or b"rasa_components" in text} == {
        "config.yaml",
        "domain.yaml",
        "endpoints.yaml",
    }


@pytest.mark.parametrize(
    ("own", "after"), [("RasaFileImporter", "rasa_components.KnowledgeImporter"), ("MultiProjectImporter",) * 2]
)
def test_only_rasas_usual_importer_is_replaced(tmp_path, own, after):
    gyokan("init", existing(tmp_path, config=f"importers:\n- name: {own}\n{CONFIG}"))
    assert names(tmp_path, "importers") == [after]


def test_regex_components_stop_waiting_for_spaces(tmp_path):
    config = "pipeline:\n- {name: RegexFeaturizer}\n- name: RegexEntityExtractor\n  use_word_boundaries: True  # hm\n"
    result = gyokan("init", existing(tmp_path, config=config), "--only", "completer")
    assert [item["use_word_boundaries"] for item in read(tmp_path, "config")["pipeline"][2:4]] == [False, False]
    assert "JapaneseLookupExtractor" in result.stdout


@pytest.mark.parametrize(("action", "warned"), [("utter_chitchat", True), ("utter_gyokan_reply", False)])
def test_a_rule_that_would_keep_replies_from_being_generated_is_named(tmp_path, action, warned):
    write(tmp_path / "data/own.yml", f"rules:\n- rule: 雑談\n  steps:\n  - intent: chitchat\n  - action: {action}\n")
    output = gyokan("init", existing(tmp_path)).stdout
    assert ("own.yml: the rule `雑談`" in output, "no reply is ever generated" in output) == (warned, warned)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"config": "pipeline: supervised_embeddings"}, "not a Rasa 3 project"),
        ({"config": "policies: [name: MappingPolicy]"}, "not a Rasa 3 project"),
        ({"domain": 'version: "2.0"\nslots: {a: {type: text}}'}, "not a Rasa 3 project"),
        ({"config": "policies: [name: FlowPolicy]"}, "Rasa Pro"),
        ({"config": "pipeline: [WhitespaceTokenizer]"}, "must have a `name`"),
        ({"domain": "intents: greet"}, "`intents` must be a list"),
    ],
)
def test_a_project_that_gyokan_cannot_serve_is_left_alone(tmp_path, files, message):
    before = contents(existing(tmp_path, **files))
    result = gyokan("init", tmp_path)
    assert (result.exit_code, message in result.output, contents(tmp_path)) == (1, True, before)


def test_an_adopted_bot_trains_and_chats(tmp_path):
    gyokan("init", project(tmp_path, completer=None, policy=None, without=["utter_gyokan_reply"]))
    assert Bot(trained(tmp_path)).say("a", "おすすめは？", "二つください") == ["電気ケトルを送ります。"]
