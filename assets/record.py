"""Record the README's animation and screenshot from the real page: `python -m assets.record`.

The page's clock is driven from here, so the film is smooth however slowly the machine draws.
"""

import io
from pathlib import Path

from PIL import Image

from tests.browser.driving import DESKTOP, Server, chromium, wait_until_idle, wait_until_ready

FOLDER = Path(__file__).parent
FRAME_MS = 80
FILM_SIZE = (1080, 675)
POOR_START = "preset=blobs&k=5&init=corner"
STILL = "preset=blobs&k=5&init=random&seed=7&step=99"


class Film:
    def __init__(self, page):
        self.page = page
        self.frames = []

    def roll(self, seconds):
        for _ in range(round(seconds * 1000 / FRAME_MS)):
            self.page.clock.run_for(FRAME_MS)
            picture = Image.open(io.BytesIO(self.page.screenshot()))
            self.frames.append(picture.convert("RGB").resize(FILM_SIZE, Image.LANCZOS))

    def press(self, name, hold):
        """Press a button, film until the page stops playing, and then `hold` seconds more."""
        self.page.get_by_role("button", name=name, exact=True).dispatch_event("click")
        self.page.wait_for_timeout(300)
        while self.page.locator(".kv-play").inner_text() == "Pause":
            self.roll(FRAME_MS / 1000)
        self.roll(hold)

    def save(self, path):
        # It ends where it begins, and a viewer that shows one frame shows the finished clusters.
        *rest, first = self.frames
        first.save(path, save_all=True, append_images=rest, duration=FRAME_MS, loop=0, quality=72)


def open_page(browser, url):
    page = browser.new_context(**DESKTOP).new_page()
    page.clock.install()
    page.goto(url)
    wait_until_ready(page)
    wait_until_idle(page)
    page.wait_for_selector('.kv-scene[data-resting="true"]')
    return page


def main():
    with chromium() as browser, Server() as server:
        open_page(browser, f"{server.url}#{STILL}").screenshot(path=FOLDER / "dashboard.png")
        page = open_page(browser, f"{server.url}#{POOR_START}")
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
        film = Film(page)
        film.roll(0.8)
        for _ in range(4):
            film.press("Step", hold=0.9)
        film.press("Converge", hold=2)
        film.press("Escape", hold=3.2)
        film.save(FOLDER / "dashboard.webp")


if __name__ == "__main__":
    main()
