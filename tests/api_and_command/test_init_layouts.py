"""`gyokan init` on generated YAML, read back by another parser than its own."""

import io
import re

from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from gyokan.project import FIXED_REPLY, NLG_TYPE, REPLY_RESPONSE
from tests.helpers import gyokan, write

TEXTS = st.sampled_from(
    ["はい", "二行の\n返事\n", "改行なし\nの文", "a: b # c", "- {x}", "🍣 ...", "末尾\n\n", "長い文 " * 40]
)
PIPELINE = [{"name": "WhitespaceTokenizer"}, {"name": "RegexFeaturizer"}, {"epochs": 5, "name": "DIETClassifier"}]


@st.composite
def projects(draw):
    shared, server = [{"title": draw(TEXTS), "payload": "/greet"}], {"url": "http://127.0.0.1:5055/nlg"}
    messages = st.builds(lambda text, more: [{"text": text} | more], TEXTS, st.sampled_from([{}, {"buttons": shared}]))
    sections = {
        "config": {"language": "ja", "pipeline": PIPELINE, "policies": [{"name": "RulePolicy"}]},
        "domain": {
            "version": "3.1",
            "intents": draw(st.sampled_from([None, [], ["greet"], ["a", {"greet": {"use_entities": []}}]])),
            "responses": draw(st.dictionaries(st.sampled_from(["utter_a", "utter_b"]), messages)),
        },
        "endpoints": draw(
            st.fixed_dictionaries({}, optional={"action_endpoint": st.just(server), "nlg": st.just(server)})
        ),
    }
    return {name: draw(laid_out(dict(draw(st.permutations(list(data.items())))))) for name, data in sections.items()}


@st.composite
def laid_out(draw, data):
    yaml, stream = YAML(typ="safe", pure=True), io.StringIO()
    offset = draw(st.sampled_from([0, 2]))
    yaml.indent(mapping=draw(st.sampled_from([2, 4])), sequence=offset + draw(st.sampled_from([2, 4])), offset=offset)
    yaml.default_flow_style = draw(st.sampled_from([False, False, None, True]))
    yaml.default_style = draw(st.sampled_from([None, None, '"', "|"]))
    yaml.explicit_start, yaml.explicit_end = draw(st.booleans()), draw(st.booleans())
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.dump(data, stream)
    text = stream.getvalue()
    for change in draw(st.lists(st.sampled_from(HABITS), unique=True)):
        text = change(text) if read(change(text)) == data else text
    return text


HABITS = [
    lambda text: re.sub(r"^( *)-( +)(?=\w+:)", r"\1-\n\1 \2", text, flags=re.MULTILINE),
    lambda text: re.sub(r"^(?=\w)", "\n# - name: 注釈\n", text, flags=re.MULTILINE),
    lambda text: re.sub(r"(?<=[a-z]:)$", "  # note: [a]", text, flags=re.MULTILINE),
    lambda text: text.rstrip("\n"),
    lambda text: re.sub(r"\r?\n", "\r\n", text),
]


def read(text):
    try:
        return YAML(typ="safe", pure=True).load(text) or {}
    except Exception as error:
        return error


@settings(max_examples=100, phases=["generate"])
@given(projects())
def test_the_result_is_the_old_data_plus_ours_or_nothing_is_written(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("bot")
    paths = [write(folder / f"{name}.yml", text) for name, text in texts.items()]
    result = gyokan("init", folder)
    after = [path.read_bytes().decode() for path in paths]
    if result.exit_code:
        # Only a file that is all one pair of braces may be too hard.
        assert any(re.match(r"(---\s+)?\{", text) for text in texts.values()), result.output
        assert (after, "by hand" in result.output) == (list(texts.values()), True)
        return
    config, domain, endpoints = map(read, texts.values())
    ours = [{"name": f"rasa_components.{name}"} for name in ("ZeroAnaphoraCompleter", "JapaneseTokenizer")]
    config["pipeline"][:2] = [*ours, {"name": "RegexFeaturizer", "use_word_boundaries": False}]
    config["pipeline"].append({"name": "rasa_components.CompletionRestorer"})
    config["policies"].append({"name": "rasa_components.KnowledgePolicy"})
    config["importers"] = [{"name": "rasa_components.KnowledgeImporter"}]
    domain["intents"] = [*(domain["intents"] or []), "chitchat"]
    domain["responses"][REPLY_RESPONSE] = [{"text": FIXED_REPLY}]
    endpoints["nlg"] = {"type": NLG_TYPE} | ({"responses": endpoints["nlg"]} if "nlg" in endpoints else {})
    assert list(map(read, after)) == [config, domain, endpoints]
    assert [text.count("# ") for text in after] == [text.count("# ") for text in texts.values()]
