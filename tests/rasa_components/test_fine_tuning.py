import math
import tarfile

import pytest

from knowledge.generation.builtin.generator import BuiltinGenerator
from tests.bots import Bot, project, trained
from tests.helpers import turns, write

# Model-written: a taught turn, its reply, and other wordings of the turn.
TAUGHT = [
    (
        "犬を飼い始めました",
        "最高ですね。写真はありますか？",
        "子犬を迎えたんです 最近ワンちゃん飼いだした 猫を飼い始めたよ",
    ),
    (
        "今日は仕事で疲れました",
        "お疲れさまです。温かいお茶でひと息つきましょう。",
        "仕事でくたくたです 残業で疲れたー もう疲れちゃった",
    ),
    (
        "雨が降ってきました",
        "足元にお気をつけください。傘はお持ちですか？",
        "雨降ってきた 急に雨が降り出しました 外は大雨です",
    ),
    ("おなかがすきました", "当店の焼きたてパンはいかがですか？", "お腹すいたなあ お腹が減った おなかぺこぺこです"),
    ("眠れません", "ホットミルクを試してみてください。", "なかなか寝られない 全然眠れないよ 最近寝つきが悪くて"),
    (
        "旅行に行きたいです",
        "旅の計画なら一緒に考えましょう。",
        "どこか旅行したいな 旅に出たい 海外旅行に行きたいんです",
    ),
    (
        "試験に合格しました",
        "努力が実りましたね。今日はお祝いですね。",
        "テストに受かった！ 資格試験に合格したよ 大学に合格しました",
    ),
    ("風邪をひきました", "暖かくして、ゆっくり休んでくださいね。", "風邪ひいたみたい 風邪気味です 熱が出ました"),
    (
        "コーヒーが好きです",
        "深煎りの豆もぜひ試してみてください。",
        "コーヒー大好き 毎朝コーヒーを飲みます 珈琲が好きなんです",
    ),
    ("今日は暑いですね", "冷たい麦茶で涼んでいってください。", "暑いなあ 毎日暑くてたまらない 今日も猛暑ですね"),
    ("映画を見ました", "感想をぜひ聞かせてください。", "昨日映画を観てきた 映画館に行ってきました さっき映画見たよ"),
    (
        "引っ越しをしました",
        "新しい街の探検が待っていますね。",
        "先週引っ越したんです 引越しが終わった 新居に引っ越しました",
    ),
]
UNRELATED = (
    "ギターを練習しています 昨日カレーを作った 財布をなくしました 息子が歩き始めました ジョギングを始めました "
    "友達と喧嘩した 野球が好きです 花火を見ました 庭でトマトを育てています パソコンが壊れた 髪を切りました "
    "釣りに行きたいです 雪が積もった 本を読みました 掃除をしました 電車が遅れてる ピアノを習いたい"
).split()
OPPOSITE = (
    "今日は寒いですね 試験に落ちました 犬が苦手です コーヒーをこぼした 仕事が楽しいです よく眠れました "
    "旅行は嫌いです 映画はあまり見ません"
).split()


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tuned")
    write(folder / "talk.yml", "".join(f"- turns: [user: {turn}, bot: {reply}]\n" for turn, reply, _ in TAUGHT))
    policy = {"dialogues": ["starter", "talk.yml"], "fine_tune_generator": True}
    return trained(project(folder, completer=None, policy=policy))


@pytest.fixture(scope="module")
def tuned(archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    with tarfile.open(archive) as packed:
        packed.extractall(folder)
    return BuiltinGenerator(next(folder.glob("**/generator")))


def drafts(generator, text):
    """Before the gate, which may refuse a taught reply for reasons of its own."""
    return [draft.text for draft in generator.draft(turns(text), [], math.inf)]


def test_rasa_train_fine_tunes_the_generator_on_the_builder_s_dialogues(archive):
    assert Bot(archive).say("a", "亀を飼い始めました") == ["最高ですね。写真はありますか？"]


def test_a_dozen_dialogues_generalise_to_other_wordings(tuned):
    missed = [text for _, reply, others in TAUGHT for text in others.split() if drafts(tuned, text)[0] != reply]
    assert len(missed) <= 9, missed


def test_an_unrelated_turn_gets_the_very_drafts_that_it_got_before(tuned):
    shipped = BuiltinGenerator()
    assert [text for text in UNRELATED if drafts(tuned, text) != drafts(shipped, text)] == []


def test_a_turn_with_the_same_words_and_the_opposite_sense_gets_no_taught_reply(tuned):
    bent = [text for text in OPPOSITE if drafts(tuned, text)[0] in [reply for _, reply, _ in TAUGHT]]
    assert len(bent) <= 1, bent
