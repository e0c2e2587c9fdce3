import json

from knowledge.answers.riddles import RiddleSolver
from tests.helpers import write
from training.riddles import graph_of, train_riddle_ranker


def test_the_recipe_fits_a_ranker_to_the_right_choices(tmp_path):
    row = '/a/[/r/AtLocation/]\t/r/AtLocation\t/c/ja/{}\t/c/ja/空港\t{{"weight": 1}}\n'
    conceptnet = write(tmp_path / "conceptnet.csv", row.format("滑走路") + row.format("飛行機"))
    question = {"question": "飛行機と滑走路がある場所は？", "choice0": "空港", "label": 0}
    write(tmp_path / "train-v1.json", f"{json.dumps(question)}\n" * 4)
    train_riddle_ranker(tmp_path, conceptnet, tmp_path / "weights")
    solver = RiddleSolver(graph_of(conceptnet), tmp_path / "weights")
    assert solver.solve("飛行機と滑走路がある場所は?").term == "空港"
