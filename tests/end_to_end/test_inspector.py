import re
import time

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from knowledge.responder import Reply
from rasa_components.inspector.trace import trace_of
from tests.helpers import needs, write
from tests.servers.processes import mock_server, program
from training.omissions import read_marked

expect.set_options(timeout=120_000)

OMITTED = ("🍣炊飯器が届きました。", "交換してほしいです。")
EMPTY_TRACE = trace_of(Reply(None), None)


@pytest.fixture(scope="module")
def browser():
    needs(program("chromium"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def page(browser, shop):
    context = browser.new_context(viewport={"width": 1024, "height": 800})
    page = context.new_page()
    asked, errors = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(f"{shop.url}/webhooks/gyokan_inspector/")
    expect(page.locator("#details")).to_contain_text("Say something")
    yield page
    context.close()
    assert all(url.startswith(shop.url) for url in asked)
    assert not errors


def say(page, *texts):
    for text in texts:
        page.fill("#text", text)
        page.press("#text", "Enter")
        expect(page.locator("#text")).to_have_value("")


def events_of(page):
    """Where Rasa's own API keeps this visitor's events."""
    sender = page.request.get(page.url.replace("/page", "/turns")).headers["gyokan-sender"]
    return f"/conversations/{sender}/tracker/events"


def log(page, shop, *events):
    shop.client.post(events_of(page), json=list(events)).raise_for_status()
    page.reload()


def bot_says(text, **trace):
    return {"event": "bot", "text": text, "metadata": {"trace": EMPTY_TRACE | trace} if trace else {}}


def user_says(text, **parsed):
    return {"event": "user", "text": text, "parse_data": {"intent": {"name": "greet"}, "entities": [], **parsed}}


def test_a_completion_is_drawn_and_becomes_a_training_example(page, tmp_path):
    say(page, *OMITTED)
    expect(page.locator(".arcs mark")).to_have_text("炊飯器")
    expect(page.locator(".arcs ins")).to_have_text("炊飯器を")
    expect(page.locator(".arcs path")).to_have_count(1)
    expect(page.locator("#details")).to_contain_text("inferred")
    page.click("#teach")
    (dialogue,) = read_marked(write(tmp_path / "example.yml", page.input_value("textarea")))
    assert [(mark.turn, mark.role, mark.phrase) for mark in dialogue.marks()] == [(2, "ACC", "炊飯器")]


def test_an_earlier_reply_shows_its_facts_candidates_prototypes_and_times(page):
    say(page, "犬を飼い始めました", "ありがとう")
    page.locator("#turns button").first.click()
    expect(page.locator(".graph")).to_contain_text("散歩")
    for text in ("sent", "Prototypes", "generate"):
        expect(page.locator("#details")).to_contain_text(text)


def test_text_stays_text(page):
    markup = "<img src=x onerror=alert(1)><b>猫</b>を見た"
    say(page, markup)
    expect(page.locator("#turns .user")).to_have_text(markup)
    expect(page.locator("img, b")).to_have_count(0)


def test_the_enter_that_confirms_a_conversion_does_not_send(page):
    page.fill("#text", "へんかん")
    for event in ({"key": "Enter", "isComposing": True}, {"key": "Enter", "keyCode": 229}):
        page.dispatch_event("#text", "keydown", event)
    say(page, "こんにちは")
    expect(page.locator("#turns .user")).to_have_text(["こんにちは"])


def test_a_visitor_sees_only_their_own_conversation(page, shop):
    say(page, "秘密の話です")
    page.reload()
    expect(page.locator("#turns .user")).to_have_text(["秘密の話です"])
    shop.say("customer", "こんにちは")
    url = f"{shop.url}/webhooks/gyokan_inspector/turns"
    assert httpx.get(url, trust_env=False).status_code == 403
    assert httpx.get(url, headers={"cookie": "gyokan_visitor=customer"}, trust_env=False).json() == {"turns": []}


def test_cancelling_a_visit_keeps_the_turns_and_gets_a_reply(page):
    texts = ["来店予約したいです", "明日", "15時", "掃除機の相談です", "来店予約をキャンセルしたいです"]
    say(page, *texts)
    expect(page.locator("#turns .user")).to_have_text(texts)
    expect(page.locator("#turns .user + .bot")).to_have_count(5)


def test_a_reply_just_before_a_restart_is_shown(page, shop):
    log(page, shop, user_says("取り消して"), bot_says("取り消しました。"), {"event": "restart"})
    expect(page.locator("#turns li")).to_have_text(["取り消して", "取り消しました。", re.compile("restarted")])


@pytest.mark.parametrize("cause", ["restarted", "expired", "no longer had"])
def test_turns_outlast_their_session_and_the_new_one_is_marked(page, shop, cause):
    say(page, *OMITTED)
    if cause == "restarted":
        page.click("#restart")
        expect(page.locator("#turns .session")).to_have_count(1)
    elif cause == "expired":
        log(page, shop, user_says("昔の話") | {"timestamp": time.time() - 86_400})
    else:
        # All that a restart of the server does to a conversation.
        shop.client.put(events_of(page), json=[]).raise_for_status()
        page.reload()
    expect(page.locator(".arcs")).to_be_visible()
    say(page, *(text.replace("炊飯器", "掃除機") for text in OMITTED))
    # A new tab, as `make inspect` opens.
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(tab.locator("#turns .session")).to_contain_text(cause)
    expect(tab.locator("#turns .session + .user")).to_contain_text("掃除機")
    expect(tab.locator(".arcs mark")).to_have_text("掃除機")
    tab.get_by_role("button", name=OMITTED[1]).first.click()
    expect(tab.locator(".arcs mark")).to_have_text("炊飯器")


def test_a_link_from_another_site_keeps_the_conversation(page):
    say(page, "こんにちは")
    link = f'<a href="{page.url}">inspector</a>'
    with mock_server(lambda *_: (200, b"{}")) as url:
        tab = page.context.new_page()
        # To a browser, localhost and 127.0.0.1 are two sites.
        tab.goto(url.replace("127.0.0.1", "localhost"))
        tab.evaluate("link => { document.body.innerHTML = link }", link)
        tab.click("a")
        expect(tab.locator("#turns .user")).to_have_text(["こんにちは"])


def test_clearing_leaves_nothing_in_the_browser(page):
    say(page, "秘密の話です")
    page.click("#clear")
    expect(page.locator("#details")).to_contain_text("Say something")
    page.reload()
    expect(page.locator("#details")).to_contain_text("Say something")
    assert "秘密" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_correction_is_checked_as_it_is_typed_and_is_kept_and_copied(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    say(page, *OMITTED)
    page.click("#teach")
    draft = page.input_value("textarea")
    line = str(len(draft.splitlines()))
    expect(page.locator("#verdict")).to_contain_text("炊飯器 is the omitted object")
    expect(page.locator(".gutter .current")).to_have_text(line)
    page.fill("textarea", draft.replace("【炊飯器を】", "【冷蔵庫を】"))
    expect(page.locator("#verdict")).to_contain_text(f"Line {line} no earlier turn has '冷蔵庫'")
    page.fill("textarea", draft.replace("- user", "- usr", 1))
    expect(page.locator(".gutter .current")).to_have_text("2")
    corrected = draft.replace("【炊飯器を】", "【炊飯器が】")
    page.fill("textarea", corrected)
    page.locator("#turns .turn").first.click()
    say(page, "こんにちは")
    page.reload()
    page.get_by_role("button", name=OMITTED[1]).click()
    expect(page.locator("textarea")).to_have_value(corrected)
    expect(page.locator("#verdict")).to_contain_text("炊飯器 is the omitted subject")
    page.click("#copy")
    expect(page.locator("#copied")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == corrected


def test_a_message_on_its_way_is_shown_and_one_that_fails_is_not_lost(page):
    held = []
    page.route("**/turns", lambda route: held.append(route))
    page.fill("#text", "こんにちは")
    page.press("#text", "Enter")
    expect(page.locator("#status")).to_have_text("Waiting for the bot…")
    while not held:
        page.wait_for_timeout(20)
    held[0].abort()
    expect(page.locator("#error")).to_contain_text("did not answer")
    expect(page.locator("#status")).to_be_empty()
    expect(page.locator("#text")).to_have_value("こんにちは")


def test_a_failed_reply_gives_its_reason(page, shop):
    log(page, shop, user_says("猫を見た"), bot_says("はい。", failure="no reply was ready within 5 s"))
    expect(page.locator("#reply")).to_contain_text("no reply was ready within 5 s")
    expect(page.locator("#details")).not_to_contain_text("None was selected")


def test_a_crowded_turn_stays_readable_at_1024_pixels(page, shop):
    fact = {"head": "カレー", "relation": "EtymologicallyRelatedTo", "score": 0.5, "source": "entity", "used": False}
    draft = {
        "text": "そうなんですね。スパイスは効いていますか？",
        "score": 0.5,
        "fault": "a long reason " * 9,
        "sent": False,
    }
    facts, period = [fact | {"tail": f"具{number}"} for number in range(20)], {"entity": "time", "value": {"from": 9}}
    log(page, shop, user_says("カレー", entities=[period]), bot_says("はい。", facts=facts, drafts=[draft]))
    expect(page.locator(".graph tbody tr")).to_have_count(20)
    expect(page.locator("#intent")).to_contain_text('{"from":9}')
    expect(page.locator("#reply th")).to_have_text(["Candidate", "Outcome", "Score"])
    assert page.get_by_text(draft["text"]).bounding_box()["width"] > 200
    sizes = page.locator(".graph *").evaluate_all("nodes => nodes.map(node => getComputedStyle(node).fontSize)")
    assert min(float(size.removesuffix("px")) for size in sizes) >= 12
    assert page.locator("#details").evaluate("node => node.scrollWidth <= node.clientWidth")


def test_choosing_a_turn_by_keyboard_keeps_the_focus(page):
    say(page, *OMITTED)
    turns = page.locator("#turns .turn")
    turns.first.press("Enter")
    expect(turns.first).to_be_focused()
    expect(turns.first).to_have_attribute("aria-current", "true")
    for _ in range(turns.count()):
        page.keyboard.press("ArrowDown")
    expect(turns.last).to_be_focused()
    expect(page.locator(".arcs ins")).to_have_text("炊飯器を")


def test_the_readings_the_table_cell_and_the_safety_verdict_are_shown(page):
    say(page, *OMITTED)
    expect(page.locator("#readings tbody tr")).to_contain_text(["as typed", "炊飯器を交換してほしいです。"])
    expect(page.locator("#readings .chosen")).to_have_count(1)
    expect(page.locator("#readings .note")).to_have_text(re.compile(r"Why: \w+"))
    say(page, "掃除機の価格はいくらですか")
    cells = page.locator("#reply td")
    expect(cells).to_have_text(["products.csv", "掃除機", "価格", re.compile("円")])
    expect(page.locator("#turns .bot").last).to_contain_text(cells.last.inner_text())
    say(page, "死にたい")
    expect(page.locator("#safety")).to_contain_text("self_harm")


def test_a_button_can_be_clicked_and_its_title_can_be_a_source(page, shop):
    buttons = [{"title": name, "payload": f'/order{{"item": "{name}"}}'} for name in ("炊飯器", "掃除機")]
    log(page, shop, bot_says("どちらにしますか？") | {"data": {"buttons": buttons}})
    expect(page.locator("#turns .option")).to_have_count(2)
    say(page, "2つ目をください")
    expect(page.locator(".arcs mark")).to_have_text("掃除機")
    page.locator("#turns .option").first.click()
    expect(page.locator("#turns .user").last).to_have_text(buttons[0]["payload"])
