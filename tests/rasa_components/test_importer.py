import re
import warnings

import pytest
import yaml
from rasa.cli.utils import validate_files
from rasa.shared.importers.importer import TrainingDataImporter

from tests.bots import project
from tests.helpers import ROOT, write

IMPORTER = "importers:\n- name: rasa_components.KnowledgeImporter\n"


def importer_of(folder, *, policy=(), responses=(), lines=IMPORTER):
    project(folder, policy=policy)
    domain = yaml.safe_load((folder / "domain.yml").read_bytes())
    del domain["responses"]["utter_default"], domain["responses"]["utter_ask_detail"]
    domain["responses"] |= {name: [{"text": "はい。"}] for name in responses}
    write(folder / "domain.yml", yaml.safe_dump(domain))
    write(folder / "config.yml", (folder / "config.yml").read_text() + lines)
    return TrainingDataImporter.load_from_config(*(str(folder / name) for name in ("config.yml", "domain.yml", "data")))


def warned(importer):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        validate_files(False, None, importer)
    return "\n".join(str(each.message) for each in caught)


def unused(importer):
    return set(re.findall(r"'(\w+)' is not used in any story", warned(importer)))


def test_what_the_policy_uses_passes_validation_that_fails_on_warnings(tmp_path):
    policy = {"intents": ["chitchat", "book"], "handover_action": "utter_operator"}
    responses = [
        "utter_operator",
        *(f"utter_gyokan_{name}" for name in ("support", "support_again", "emergency", "harm")),
    ]
    importer = importer_of(tmp_path, policy=policy, responses=responses)
    assert unused(importer) == set()
    validate_files(True, None, importer)


@pytest.mark.parametrize(
    ("policy", "also"), [({}, set()), (None, {"chitchat", "utter_gyokan_reply"})], ids=["with the policy", "without"]
)
def test_what_is_really_unused_is_still_reported(tmp_path, policy, also):
    importer = importer_of(tmp_path, policy=policy, responses=["utter_gyokan_suport"])
    assert unused(importer) == {"book", "utter_gyokan_suport", *also}


def test_training_gets_the_same_data_after_validation(tmp_path):
    ours, plain = importer_of(tmp_path / "ours"), importer_of(tmp_path / "plain", lines="")
    unused(ours)
    steps = [[step.events for step in each.get_stories().story_steps] for each in (ours, plain)]
    assert steps[0] == steps[1]
    assert ours.get_nlu_data().fingerprint() == plain.get_nlu_data().fingerprint()
    assert ours.get_config_file_for_auto_config() == str(tmp_path / "ours/config.yml")


def test_the_shop_has_only_rules_and_gets_no_warning_about_them(tmp_path):
    shop = ROOT / "bot_project"
    config = yaml.safe_load((shop / "config.yml").read_bytes()) | yaml.safe_load(IMPORTER)
    paths = (write(tmp_path / "config.yml", yaml.safe_dump(config)), shop / "domain.yml", shop / "data")
    said = warned(TrainingDataImporter.load_from_config(*map(str, paths)))
    assert not re.search("checkpoint|starting story|'(chitchat|ask_price)' is not used", said)
