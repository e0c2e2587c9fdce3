import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.helpers import needs, write
from tests.servers.processes import program
from training.omissions import read_marked

expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def browser():
    needs(program("chromium"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def page(browser, shop):
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    asked, errors = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(f"{shop.url}/webhooks/gyokan_inspector/")
    expect(page.locator("#details")).to_contain_text("Say something")
    yield page
    assert all(url.startswith(shop.url) for url in asked)
    assert not errors


def say(page, *texts):
    for text in texts:
        page.fill("#text", text)
        page.press("#text", "Enter")
        expect(page.locator("#text")).to_have_value("")


def test_a_completion_is_drawn_and_becomes_a_training_example(page, tmp_path):
    say(page, "🍣炊飯器が届きました。", "交換してほしいです。")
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
