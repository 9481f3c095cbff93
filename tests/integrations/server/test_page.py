"""The pages, in real Chromium."""

import csv
import shutil

import pytest

from karaka.records import WriteOptions
from karaka.records.html import document_html, write_html

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
expect = playwright.expect
expect.set_options(timeout=30_000)

OFFLINE = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip
MARKUP = "<script>window.ran = 1</script> <img src=x onerror='window.ran = 1'> Mira called Tom"


@pytest.fixture(scope="module")
def browser():
    if (chromium := shutil.which("chromium")) is None:
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def page(browser, client):
    """The server's page. It may not fail, break its policy or ask another host for anything."""
    home, faults = str(client.base_url), []

    def route(route):
        if route.request.url.startswith((home, "file:")):
            route.continue_()
        else:
            faults.append(route.request.url)
            route.abort()

    with browser.new_context(base_url=home) as context:
        context.route(lambda url: not url.startswith(home), route)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto("/")
        yield page
    assert not faults


def paste(page, text):
    page.get_by_label("Paste English text").fill(text)
    page.get_by_role("button", name="Find events").click()


def drop(page, name, text):
    files = page.evaluate_handle(
        """([name, text]) => {
            const files = new DataTransfer();
            files.items.add(new File([text], name));
            return files;
        }""",
        [name, text],
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})


def test_answers_after_emoji_are_the_right_words(page):
    paste(page, "👨‍👩‍👧‍👦🇳🇵 𝒲𝑜𝓌 Mira called Zoë 🎉\n\n🔥🔥 Crews closed roads")
    expect(page.get_by_role("status")).to_have_text("2 events in 2 posts")
    expect(page.locator("#documents .k-who")).to_have_text(["who Mira", "who Crews"])
    expect(page.locator("#documents .k-what")).to_have_text(["what Zoë", "what roads"])


def test_markup_in_a_post_stays_text(page):
    paste(page, MARKUP)
    expect(page.locator("#documents")).to_contain_text("<script>window.ran = 1</script>")
    assert page.locator("#documents :is(script, img)").count() == 0
    assert page.evaluate("window.ran") is None


def test_markup_in_a_files_name_and_header_stays_text(page):
    drop(page, "<img src=x>.csv", "<img src=y>,b\n1,2\n")
    expect(page.get_by_role("alert")).to_contain_text("<img src=y>")
    assert page.locator("img").count() == 0


def test_roles_are_a_click_away(page):
    paste(page, "Mira called Tom")
    role = page.get_by_role("cell", name="ARG0", include_hidden=True)
    expect(role).to_be_attached()
    expect(role).to_be_hidden()
    page.get_by_text("Roles", exact=True).click()
    expect(role).to_be_visible()


def test_a_dropped_file_is_paged_and_downloaded_whole(page):
    drop(page, "posts.csv", "id,text\n" + "".join(f"p{n},Zoë called Tom{n}\n" for n in range(70)))
    expect(page.get_by_role("status")).to_have_text("70 events in 70 posts")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".k-document")).to_have_count(20)
    with page.expect_download() as started:
        page.get_by_role("link", name="CSV").click()
    assert started.value.suggested_filename == "posts-events.csv"
    with started.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["id"], row["who"], row["what"]) for row in csv.DictReader(file)]
    assert rows == [(f"p{n}", "Zoë", f"Tom{n}") for n in range(70)]


def test_an_unusual_column_can_be_named_on_the_page(page, tmp_path):
    (tmp_path / "survey.csv").write_text("q1,q2\n4,Mira called Tom\n")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files(tmp_path / "survey.csv")
    expect(page.get_by_role("alert")).to_contain_text("“Text column” under Options")
    page.get_by_label("Text column").fill("q2")
    page.get_by_role("button", name="Find events").click()
    expect(page.get_by_role("status")).to_have_text("1 event in 1 post")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_stopping_deletes_the_job(page, model):
    model.may_answer.clear()
    with page.expect_request("**/jobs/*") as poll:
        paste(page, "Mira called Tom")
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        page.get_by_role("button", name="Stop").click()
    expect(page.locator("#results")).to_be_hidden()
    assert page.request.get(poll.value.url).status == 404


def test_the_example_never_replaces_the_readers_text(page):
    example = page.get_by_role("button", name="Try an example")
    example.click()
    expect(page.get_by_role("status")).to_contain_text("in 3 posts")
    expect(example).to_be_hidden()
    page.get_by_label("Paste English text").clear()
    expect(example).to_be_visible()


def test_a_pasted_column_keeps_its_row_numbers(page):
    paste(page, "\nMira called Tom\n\nTom called Mira\n")
    expect(page.locator(".k-record")).to_have_text(["#2", "#4"])


def test_nothing_to_label(page):
    paste(page, " \n")
    expect(page.get_by_role("alert")).to_have_text("Paste some text or choose a file first.")


def test_a_phone_does_not_scroll_sideways(page):
    page.set_viewport_size({"width": 340, "height": 700})
    paste(page, f"{'Mira' * 40} called {'Tom' * 50}")
    page.get_by_text("Roles", exact=True).click()
    page.get_by_text("Options").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_the_api_docs_work_offline(page):
    page.goto("/docs")
    expect(page.get_by_text("/label/batch").first).to_be_visible()


def test_the_written_page_stands_alone(page, labeler, tmp_path):
    with (tmp_path / "out.html").open("wb") as file:
        write_html([document_html(labeler(MARKUP), WriteOptions())], file, WriteOptions())
    page.goto((tmp_path / "out.html").as_uri())
    expect(page.locator(".k-document")).to_contain_text("<script>window.ran = 1</script>")
    expect(page.locator(".k-document .k-who")).not_to_have_css(
        "background-color", "rgba(0, 0, 0, 0)"
    )
    assert page.evaluate("window.ran") is None
