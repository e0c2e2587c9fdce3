"""Score answers to JMultiWOZ-TC's real customers, from a table of the places that they ask about.

    python -m benchmarks.table_desk DATA/jmultiwoz-tc test

The corpus has no table, so the rows are the names in its tool calls and the values are invented. The labels are
distant: the columns are those that the human agent's reply gave, and the row is the place that was last named by
itself. A turn that searches or books, and to which the agent gave none of these, asks nothing of the table.
"""

import csv
import re
import tempfile
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path

import click

from benchmarks.table_answers import Outcome, answerer_of, outcome_of, report
from training.corpora.tool_calls import Request, read_requests

# Both come from the corpus's training split.
_TURNS = {"dev": (0, 6000), "test": (6000, 12_000)}
# Each heading, with a value and the sign that an agent has given one.
_COLUMNS = {
    "電話番号": ("03-0000-0000", r"0\d{1,3}-?\d{2,4}-?\d{4}"),
    "住所": ("東京都港区1-2-3", "住所(は|が|です)"),
    "最寄り駅": ("中央駅", "最寄り?の?駅?(は|が|です)"),
    "駅からの所要時間": ("5分", r"(徒歩|歩いて|駅から|所要時間).{0,8}\d+分"),
    "営業時間": ("10:00〜18:00", "営業時間(は|が|です)"),
    "定休日": ("月曜日", "(定休|休業|休館)日(は|が|です)|無休"),
    "料金": ("1,000円", r"\d円"),
    "駐車場": ("有り", "駐車場"),
    "Wi-Fi": ("有り", "(?i)wi-?fi"),
}
# A turn may both search for a name and ask for a value, which the agent then words in another way.
_NAMES_COLUMN = re.compile(
    "(電話番号|住所|最寄り?駅|営業時間|定休日|エリア|料金|価格)[^。]{0,12}(教え|知りた|分か|わか|どこ|どちら)"
)


def outcomes(requests: Sequence[Request]) -> Iterator[Outcome]:
    called = [(request.dialogue, call["arguments"].get("name")) for request in requests for call in request.calls]
    names = sorted({name for _, name in called if isinstance(name, str) and len(name) > 2})
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "places.csv")).open("w", encoding="utf-8", newline="") as file:
            values = [value for value, _ in _COLUMNS.values()]
            csv.writer(file).writerows([["名称", *_COLUMNS], *([name, *values] for name in names)])
        answerer = answerer_of(path)
    for request, following in pairwise(requests):
        if following.dialogue != request.dialogue:
            continue
        reply = following.turns[len(request.turns)].text
        given = [heading for heading, (_, sign) in _COLUMNS.items() if re.search(sign, reply)]
        own = {name for dialogue, name in called if dialogue == request.dialogue and name in names}
        named = next(filter(None, ([n for n in own if n in turn.text] for turn in request.turns[:-4:-1])), [])
        if request.calls and not given and not _NAMES_COLUMN.search(request.turns[-1].text):
            expected = "-"
        elif given and not request.calls and len(named) == 1 and all(n in named for n in own if n in reply):
            # An agent often adds a value that was not asked for, so any one that was given will do.
            expected = f"{' '.join(named[0].split())}:{'/'.join(given)}"
        else:
            continue
        answer = answerer.answer(request.turns)
        yield outcome_of(answer, expected), f"{' | '.join(t.text for t in request.turns[-2:])} => {expected}", answer


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.argument("split", type=click.Choice(list(_TURNS)))
@click.option("--show", is_flag=True, help="Print each case that failed.")
def main(folder: Path, split: str, show: bool) -> None:
    report(outcomes(list(islice(read_requests(folder), *_TURNS[split]))), show=show)


if __name__ == "__main__":
    main()
