"""How the time to build a table, and to answer from it, grows with its rows. Times are CPU time.

python -m benchmarks.table_speed
"""

import random
import tempfile
import time
from pathlib import Path

import click

from benchmarks.table_answers import alternating
from knowledge.answers.catalogue import FILE_NAME, Catalogue
from knowledge.answers.tables import TableAnswerer
from knowledge.building.catalogue import write_catalogue
from knowledge.sources.tables import TableFiles, read_tables

_MAKERS = "青空 山川 北斗 東西 若葉 朝日 白鳥 みなと".split()
_GOODS = "炊飯器 掃除機 電気ケトル テレビ 冷蔵庫 洗濯機 加湿器 ドライヤー 扇風機 電子レンジ".split()
_QUESTIONS = ["いくら？", "保証ってどのくらいついてる？", "それって何色？", "在庫ありますか", "値段と重さを教えて"]
# The last two fit no row, so that every one is looked at.
_SEARCHES = ["1万円以下のは？", "在庫があって3kg以下の炊飯器は？", "500円以下のは？", "金色の商品はある？"]
_DIALOGUES = 500


def measure(size: int, folder: Path) -> tuple[float, ...]:
    """Seconds to build, seconds to load, and milliseconds for a turn that has not been read before and for a search."""
    chance = random.Random(0)
    names = [f"{chance.choice(_MAKERS)} {chance.choice(_GOODS)} ZX-{100_000 + n}" for n in range(size)]
    rows = (
        f"{name},{chance.randrange(1000, 99999)}円,あり,{n % 5 + 1}年,白,{n % 90 + 1}kg\n"
        for n, name in enumerate(names)
    )
    (folder / "goods.csv").write_text("商品名,価格,在庫,保証期間,色,重さ\n" + "".join(rows), encoding="utf-8")
    started = time.process_time()
    write_catalogue(folder / FILE_NAME, read_tables(TableFiles.named(folder / "goods.csv").files), [])
    built = time.process_time()
    answerer = TableAnswerer(Catalogue(folder / FILE_NAME))
    loaded = time.process_time()
    for number in range(_DIALOGUES):
        name = chance.choice(names)
        # The number keeps each turn out of the cache.
        texts = [f"候補{number}。{name}が気になります", "はい。", f"質問{number}。{chance.choice(_QUESTIONS)}"]
        answer = answerer.answer(alternating(texts))
        if answer is None or answer.cells[0].row != name:
            raise click.ClickException(f"No answer to {texts}")
    answered = time.process_time()
    for question in _SEARCHES:
        answerer.answer(alternating([question]))
    search = (time.process_time() - answered) / len(_SEARCHES)
    return built - started, loaded - built, 1000 * (answered - loaded) / _DIALOGUES / 2, 1000 * search


@click.command(help=__doc__)
def main() -> None:
    print("rows\tbuild s\tload s\tms a turn\tms a search")
    # The first run loads the dictionary and the lexicon.
    for size in (100, 100, 10_000, 100_000):
        with tempfile.TemporaryDirectory() as folder:
            print(size, *(f"{figure:.2f}" for figure in measure(size, Path(folder))), sep="\t")


if __name__ == "__main__":
    main()
