import json
import subprocess
import sys

import pytest

from dialogue.safety.responses import SUPPORT
from tests.helpers import AWKWARD, ROOT, SMALL_TALK, gyokan, write
from tests.servers.processes import BIN

# The example of the docs, which must hold whatever the weights.
EXAMPLE = ["炊飯器が届きました。", "ありがとうございます。", "交換してほしいです。"]


def line(*texts, name="1"):
    return (
        json.dumps({"id": name, "turns": [{"speaker": ("user", "bot")[n % 2], "text": t} for n, t in enumerate(texts)]})
        + "\n"
    )


def answers(result):
    return [json.loads(answer) for answer in result.stdout.splitlines()]


def test_complete_follows_the_contract():
    (answer,) = answers(gyokan("complete", "--json", stdin=line(*EXAMPLE)))
    last = answer["turns"][2]
    assert (answer["id"], last["text"], last["completed"]) == ("1", EXAMPLE[2], f"炊飯器を{EXAMPLE[2]}")
    argument = last["predicates"][0]["arguments"]["ACC"] | {"confidence": 1}
    assert argument == {"turn": 0, "start": 0, "end": 3, "text": "炊飯器", "confidence": 1, "inserted": True}


def test_a_turn_s_analysis_never_depends_on_later_turns():
    short, long = answers(
        gyokan("complete", "--json", stdin=line(*EXAMPLE) + line(*EXAMPLE, "はい。", "掃除機のことです"))
    )
    assert short["turns"] == long["turns"][:3]


def test_the_installed_command_writes_only_answers_even_beside_a_bot_s_own_folders(tmp_path):
    for name in ("knowledge", "training", "dialogue"):
        write(tmp_path / name / "notes.txt", "")
    awkward = (ROOT / "tests/data/awkward-turns.jsonl").read_bytes()
    # With -c, as with Rasa, the working folder comes first on the path.
    for command in (
        [BIN / "gyokan", "complete"],
        [sys.executable, "-c", "from gyokan.cli import main; main()", "reply"],
    ):
        done = subprocess.run([*command, "--json"], input=awkward, cwd=tmp_path, capture_output=True, check=True)
        assert [json.loads(answer)["id"] for answer in done.stdout.splitlines()] == [
            dialogue["id"] for dialogue in AWKWARD
        ]


def test_a_bad_line_is_reported_and_the_rest_are_answered_in_order():
    result = gyokan("complete", "--json", stdin="\ufeff" + line("はい") + '{"id": "2"}\n\n{\n' + line("はい", name="4"))
    assert [(answer["id"], "error" in answer) for answer in answers(result)] == [
        ("1", False),
        ("2", True),
        (None, True),
        ("4", False),
    ]
    assert (result.exit_code, "line 4" in result.stderr) == (1, True)


@pytest.mark.parametrize(("arguments", "stdin"), [(EXAMPLE, None), ([], "\n".join(EXAMPLE)), ([], line(*EXAMPLE))])
def test_complete_is_readable_without_json(arguments, stdin):
    assert f"  -> 炊飯器を{EXAMPLE[2]}" in gyokan("complete", *arguments, stdin=stdin).stdout


def test_facts_follow_the_contract_and_the_completed_turn(tmp_path):
    table = write(tmp_path / "a.csv", "head,relation,tail\n炊飯器,HasA,内釜\n交換,HasPrerequisite,保証書\n", "cp932")
    (answer,) = answers(
        gyokan("facts", "--json", "--top", 2, "--conceptnet", table, "--encoding", "cp932", stdin=line(*EXAMPLE))
    )
    assert {fact["tail"] for fact in answer["facts"]} == {"内釜", "保証書"}
    assert all(
        set(fact) == {"head", "relation", "tail", "score", "source"} and fact["score"] >= 3 for fact in answer["facts"]
    )


def test_reply_is_null_with_nothing_to_answer_and_fixed_for_self_harm():
    replies = [
        answer["reply"] for answer in answers(gyokan("reply", "--json", stdin=line("") + line() + line("死にたい")))
    ]
    assert replies == [None, None, SUPPORT]


def test_a_missing_file_is_a_message_and_not_a_traceback():
    result = gyokan("facts", "--dialogues", "nowhere", "猫")
    assert (result.exit_code, result.stderr) == (1, "Error: nowhere does not exist.\n")


def test_evaluate_counts_completed_missed_and_changed_turns(tmp_path):
    lasts = [f"【炊飯器を】{EXAMPLE[2]}", "【炊飯器を】こんにちは", EXAMPLE[2], "こんにちは"]
    marked = write(
        tmp_path / "a.yml",
        "".join(f"- turns: [user: {EXAMPLE[0]}, bot: {EXAMPLE[1]}, user: {last}]\n" for last in lasts),
    )
    (report,) = answers(gyokan("evaluate", "completion", marked, "--json"))
    assert (report["completed %"], report["left alone %"]) == (50, 50)
    assert [mistake["outcome"] for mistake in report["mistakes"]] == ["missed", "changed"]


def test_evaluate_scores_a_reply_against_its_reference(tmp_path):
    said = answers(gyokan("reply", "--json", stdin="".join(map(line, SMALL_TALK))))
    pairs = [line(text, answer["reply"]) for text, answer in zip(SMALL_TALK, said, strict=True) if answer["reply"]]
    held_out = write(tmp_path / "a.jsonl", "".join(pairs))
    (report,) = answers(gyokan("evaluate", "replies", held_out, "--json"))
    assert (report["BLEU"], report["ROUGE-L"], report["embedding similarity"]) == (100, 100, 1)
    assert answers(gyokan("evaluate", "replies", held_out, "--json", "--without", "prototype-facts"))[0][
        "turns"
    ] == len(pairs)
