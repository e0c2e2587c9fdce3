import pytest

from knowledge.answers.common_sense import DOES_NOT_KNOW, CommonSense
from knowledge.answers.riddles import RiddleSolver
from knowledge.building.edges import make_edges, rank_edges
from knowledge.facts import Fact
from knowledge.graph.sqlite import SqliteGraph, write_graph
from knowledge.sources.fact_files import SourcedFact
from tests.helpers import AWKWARD_TEXTS

FACTS = """はさみ UsedFor 切る 2, はさみ UsedFor 散髪 0.5, はさみ IsA シザース 1, りんご HasProperty 甘い 2, りんご HasProperty 赤い 1,
    りんご IsA 果物 1, 梨 IsA 果物 1, 桃 IsA 果物 1, 柿 IsA 果物 1, ライオン AtLocation 動物園 2, ライオン AtLocation 机 0.5,
    財布 UsedFor 投げる 0.5, 暑い Antonym 寒い 1, 趣味 IsA 娯楽 3, 滑走路 AtLocation 空港 2, 飛行機 AtLocation 空港 2,
    飛行機 IsA 乗り物 1, 飛行機 HasA 翼 1, 建つ Antonym 壊れる 2, 出口 Antonym 入口 1"""


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    facts = [SourcedFact(Fact(*terms), float(weight), False) for *terms, weight in map(str.split, FACTS.split(","))]
    path = tmp_path_factory.mktemp("sense") / "graph"
    write_graph(path, rank_edges(make_edges(facts), lambda *_: 0))
    return SqliteGraph(path)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("ハサミって何に使うの？", "はさみは、ふつう切るのに使うものだと思います。"),
        ("ねえ、りんごって何色？", "りんごは、ふつう赤いと思います。"),
        ("りんごはどんな味ですか", "りんごは、ふつう甘いと思います。"),
        ("りんごって何？", "りんごは、果物の一種だと思います。"),
        ("ライオンはどこにいるの？", "ライオンは、一般には動物園などで見かけると思います。"),
        ("寒いの反対は？", "「寒い」の反対は、「暑い」だと思います。"),
        ("出口の逆は？", "「出口」の反対は、「入口」だと思います。"),
        ("立つの反対語は？", DOES_NOT_KNOW),
        ("はさみって何？", DOES_NOT_KNOW),
        ("財布は何に使う？", DOES_NOT_KNOW),
        ("麒麟って何色？", DOES_NOT_KNOW),
    ],
)
def test_a_plain_question_is_answered_only_on_strong_evidence(graph, question, expected):
    assert CommonSense(graph, known=lambda _: []).answer(question).text == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("バナナって何色？", "バナナは、ふつう黄色いと思います。"),
        ("空って何色？", "空は、ふつう青いと思います。"),
        ("人参なに色", "にんじんは、ふつうオレンジ色だと思います。"),
        ("象ってどんな感じ？", "象は、ふつう鼻が長いと思います。"),
        ("氷ってどんなもの？", "氷は、ふつう冷たいと思います。"),
        ("クジラって何？", "クジラは、哺乳類の一種だと思います。"),
        ("財布は何に使う？", "財布は、ふつうお金を持ち歩くのに使うものだと思います。"),
        ("ブランコはどこにある？", "ブランコは、一般には公園などで見かけると思います。"),
        ("下の反対は？", "「下」の反対は、「上」だと思います。"),
        ("橋は何に使う？", DOES_NOT_KNOW),
    ],
)
def test_everyday_things_are_known_without_conceptnet(graph, question, expected):
    assert CommonSense(graph).answer(question).text == expected


@pytest.mark.parametrize(
    "text",
    [
        "趣味って何？",
        "あなたのりんごは何色？",
        "そのライオンはどこにいるの？",
        "好きな果物は？",
        "りんごを食べた",
        *AWKWARD_TEXTS[-7:],
    ],
)
def test_anything_else_is_left_to_small_talk(graph, text):
    assert CommonSense(graph).answer(text) is None


def test_a_riddle_is_solved_by_the_term_that_links_its_words(graph):
    solver = RiddleSolver(graph)
    riddles = {
        "飛行機と滑走路がある場所は?": "空港",
        "翼があって空港にある乗り物は?": "飛行機",
        "赤くて甘い果物は?": "りんご",
        "散髪で切るのに使う道具は?": "はさみ",
        "ライオンを見に行く場所は?": "動物園",
        "暑いの反対の言葉は?": "寒い",
    }
    solved = {question: solver.best(solver.candidates(question)).term for question in riddles}
    assert len(solved.items() & riddles.items()) >= 5, solved
