"""Draw screenshot.png: the server's page, with its example labelled by the default model.

    python docs/images/screenshot.py

Needs the `dev` extra and `chromium` on PATH, and the Inter font to look the same.
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

import karaka
from karaka.integrations.server import Server

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    server = Server(karaka.load(), port=0)
    with server.in_background() as url, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=OFFLINE)
        page = browser.new_page(viewport={"width": 1040, "height": 400}, device_scale_factor=1.5)
        page.goto(url)
        page.get_by_role("button", name="Try an example").click()
        page.get_by_role("link", name="CSV").wait_for()
        page.mouse.move(0, 0)
        page.screenshot(path=Path(__file__).with_suffix(".png"), full_page=True)


if __name__ == "__main__":
    main()
