"""Tables and common sense, through the command and the Python API."""

import json

import gyokan as api
from knowledge.generation.interface import Draft
from tests.helpers import ROOT, gyokan

SHOP = ROOT / "tests/data/tables/shop.csv"


def test_the_command_gives_the_cell_and_then_common_sense():
    dialogues = [
        ["テレビの型番は？"],
        ["傘って何に使うの？"],
        ["ケトルは何色？", "白と黒です。", "死にたい。ケトルはいくら？"],
    ]
    speakers = ("user", "bot", "user")
    lines = (
        json.dumps(
            {"turns": [{"speaker": speaker, "text": text} for speaker, text in zip(speakers, texts, strict=False)]}
        )
        for texts in dialogues
    )
    output = gyokan("reply", "--json", "--table", SHOP, stdin="\n".join(lines)).stdout
    cell, sense, alarm = map(json.loads, output.splitlines())
    assert cell["reply"] == "テレビの型番は0900-Tです。"
    assert cell["cells"] == [{"table": "shop.csv", "row": "テレビ", "column": "型番", "value": "0900-T"}]
    assert (sense["reply"], sense["facts"][0]["relation"]) == (
        "傘は、ふつう雨をよけるのに使うものだと思います。",
        "UsedFor",
    )
    assert "0120-279-338" in alarm["reply"]


def test_the_bot_has_the_name_that_the_builder_gave_it():
    assert gyokan("reply", "--no-completion", "--bot-name", "ハル", "お名前は？").stdout == "ハルといいます。\n"


def test_a_chat_model_is_shown_the_row_and_may_say_only_its_numbers():
    class Seller:
        attempts = 1

        def draft(self, turns, facts, deadline):
            self.shown = {(s.fact.relation, s.fact.tail) for s in facts if s.source == "table"}
            return [Draft("炊飯器は9,800円です。"), Draft("炊飯器は12,800円です。")]

    seller = Seller()
    reply = api.Responder(tables=SHOP, generator=seller, completer=False).reply(["炊飯器が気になっています"])
    assert {("価格", "12,800円"), ("保証期間", "3年")} <= seller.shown
    assert (reply.text, [cell.column for cell in reply.cells]) == ("炊飯器は12,800円です。", ["価格"])
