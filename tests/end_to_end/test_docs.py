"""The docs' files, configs and commands, run as they are written."""

import re
import shlex
from dataclasses import fields

import pytest
import yaml

from gyokan.generators import GeneratorOptions
from gyokan.project import FIXED_REPLY
from knowledge.sources.fact_files import read_facts
from knowledge.sources.listing import SourceFile
from rasa_components.completer import CompleterOptions
from rasa_components.endpoint import Neo4jAddress, NlgOptions
from rasa_components.options import read_options
from rasa_components.policy import PolicyOptions
from tests.bots import FIXED, Bot, inside, project, trained
from tests.helpers import ROOT, SMALL_TALK, gyokan, write

PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]


def files_in(page):
    """Each block whose first line is a comment that names its file."""
    return re.findall(r"```(?:yaml|text)\n# (.+)\n([^`]+)```", page.read_text())


@pytest.fixture(scope="module")
def documented(tmp_path_factory):
    folder = project(tmp_path_factory.mktemp("docs"), stories_only=True)
    files = dict(files_in(ROOT / "docs/adding-to-a-bot.md") + files_in(ROOT / "docs/data-formats.md"))
    files |= dict(files_in(ROOT / "docs/omissions.md"))
    config, domain = yaml.safe_load(files.pop("config.yml")), yaml.safe_load((folder / "domain.yml").read_text())
    config["policies"][-1:] = yaml.safe_load(files.pop("config.yml, under policies"))
    domain["responses"] |= yaml.safe_load(files.pop("domain.yml"))["responses"]
    for name, text in (files | {"config.yml": yaml.safe_dump(config), "domain.yml": yaml.safe_dump(domain)}).items():
        write(folder / name, text)
    return folder, trained(folder)


def test_the_documented_config_and_data_train_and_chat(documented):
    folder, model = documented
    bot = Bot(model)
    replies = [reply for text in SMALL_TALK for reply in bot.say(text, text)]
    assert sum(reply not in (FIXED, FIXED_REPLY) for reply in replies) >= 3
    assert next(read_facts(SourceFile(folder / "facts.yml"))) == next(read_facts(SourceFile(folder / "facts.csv")))


@pytest.mark.parametrize(
    "command", "".join(re.findall(r"```sh\n([^`]+)```", (ROOT / "docs/commands.md").read_text())).splitlines()
)
def test_the_documented_commands_run(documented, command):
    with inside(documented[0]):
        result = gyokan(*shlex.split(command)[1:])
    assert (result.exit_code, bool(result.stdout)) == (0, True)


@pytest.mark.parametrize("text", [text for page in PAGES for name, text in files_in(page) if name == "endpoints.yml"])
def test_the_documented_endpoints_are_valid(text):
    block = yaml.safe_load(text)["nlg"]
    assert block.pop("type") == "rasa_components.KnowledgeNLG"
    options = read_options(NlgOptions, block, owner="docs")
    assert options.generator_options().type == block.get("generator", {}).get("type", "builtin")
    assert bool(options.neo4j_address()) == ("neo4j" in block)


def test_every_option_is_documented():
    rows = set(re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/options.md").read_text(), re.MULTILINE))
    kinds = (CompleterOptions, PolicyOptions, NlgOptions, Neo4jAddress, GeneratorOptions)
    assert rows == {field.name for kind in kinds for field in fields(kind)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", re.sub("`[^`\n]*`", "", page.read_text())):
        assert (page.parent / target).exists()
        if anchor:
            assert re.search(rf"^#+ {anchor.replace('-', '[- ]')}$", (page.parent / target).read_text(), re.I | re.M)
