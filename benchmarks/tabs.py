"""Twenty tabs on one server stay independent and leave no kernel: `python -m benchmarks.tabs`."""

import math
import time

import kmeans_viz as kv
from tests.browser.driving import Server, chromium, wait_until_idle, wait_until_ready, watch
from tests.browser.hosting import expect_caption, figures, press, wait_for_kernels

TABS = 20


def main():
    with chromium() as browser, Server() as server:
        context = browser.new_context(viewport={"width": 1280, "height": 720})
        tabs = {k: context.new_page() for k in range(2, 2 + TABS)}
        problems = [watch(tab, server.url) for tab in tabs.values()]
        since = time.monotonic()
        for k, tab in tabs.items():
            tab.goto(f"{server.url}#n=300&k={k}&seed=1", wait_until="commit", timeout=0)
        for tab in tabs.values():
            wait_until_ready(tab)
        print(f"{TABS} tabs opened at once were ready in {time.monotonic() - since:.0f} s")
        wait_for_kernels(server, TABS)
        memory = sum(kernel.memory_full_info().uss for kernel in server.kernels())
        print(f"Each kernel has {memory / TABS / 1e6:.0f} MB to itself")

        for tab in tabs.values():
            press(tab, "Step")
        for k, tab in tabs.items():
            expect_caption(tab, "Iteration 1 · Assign")
            wait_until_idle(tab)
            run = kv.Lloyd(kv.blobs(n=300).points, k, seed=1)
            run.assign()
            assert math.isclose(float(figures(tab)[0]), run.inertia, rel_tol=1e-3)
        assert not any(problems), problems
        print("Each shows the J of its own k")

        context.close()
        since = time.monotonic()
        wait_for_kernels(server, 0)
        print(f"No kernel is left {time.monotonic() - since:.1f} s after they closed")


if __name__ == "__main__":
    main()
