"""What the hosts' tests and checks do on a page."""

import csv
import time

from playwright.sync_api import expect

from tests.browser.driving import LOAD_MS, wait_until_idle


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def expect_text(page, selector, text):
    expect(page.locator(selector).first).to_contain_text(text, timeout=LOAD_MS)


def expect_caption(page, text):
    expect_text(page, '.kv-app [role="status"]', text)


def expect_notice(page, text):
    expect_text(page, "#host-notice[open]", text)


def converge(page):
    press(page, "Converge")
    expect_caption(page, "Converged")
    wait_until_idle(page)


def figures(page):
    return page.locator("[data-metric]").all_inner_texts()


def exported_labels(page):
    press(page, "Export")
    with page.expect_download() as download:
        press(page, "Labelled rows")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return [int(row["cluster"]) for row in csv.DictReader(file) if row["cluster"]]


def wait_for_kernels(server, count):
    """Wait until the server has this many kernels. Two minutes is when its culling would start."""
    deadline = time.monotonic() + 100
    while len(server.kernels()) != count:
        assert time.monotonic() < deadline, f"{len(server.kernels())} kernels, not {count}"
        time.sleep(0.1)
