import json
import re

import pytest

from rasa_components.inspector.examples import MAX_EXAMPLE_CHARACTERS, checked
from tests.helpers import AWKWARD_TEXTS, ROOT

OPENING = '- turns:\n    - user: "炊飯器の値段は？ホテルでカードを使う"\n'


def test_each_mark_in_the_legend_is_valid_and_has_the_role_that_explains_it():
    legend = re.findall(r'^  (\w+): \["(.+?)"', (ROOT / "rasa_components/inspector/page/example.js").read_text(), re.M)
    assert len(legend) == 8
    for role, mark in legend:
        assert [found["role"] for found in checked(f'{OPENING}    - user: "{mark}使う"')["marks"]] == [role]


@pytest.mark.parametrize(
    ("rest", "line", "cause"),
    [
        ('    - user: "【冷蔵庫を】使う"', 3, "no earlier turn"),
        ('    - user: "【炊飯器】使う"', 3, "a mark is"),
        ('    - user: "使う【炊飯器を】"', 3, "just before its predicate"),
        ('    - user: "使う\n\n\n', 3, "not valid YAML"),
        ("    - bot: はい\n   - user: 使う", 4, "not valid YAML"),
        ("    - bot: &a はい\n    - bot: *a", 4, "Put quotes"),
        ("    - bot: \x00", None, "does not allow"),
        ("    - bot: " + "[" * 200 + "]" * 200, None, "nested"),
        ("#" * MAX_EXAMPLE_CHARACTERS, None, "checks up to"),
    ],
    ids=range(9),
)
def test_a_problem_names_its_line_and_no_file(rest, line, cause):
    answer = checked(OPENING + rest)
    assert cause in answer["problem"]
    assert answer.get("line") == line
    assert "example.yml" not in answer["problem"]


def test_an_empty_example_is_not_called_valid():
    assert checked("# nothing") == {"problem": "The example has no turns."}


def test_any_text_gets_a_verdict():
    for text in AWKWARD_TEXTS:
        for example in (text, f"{OPENING}    - user: {json.dumps(text, ensure_ascii=False)}"):
            assert checked(example).keys() & {"marks", "problem"}
