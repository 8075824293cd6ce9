"""Do the site's main job in Firefox: `python -m scripts.check_firefox`.

It needs Firefox and geckodriver on PATH, and `pip install selenium`: Playwright drives only its own
build of Firefox. WebGL needs a window, so on a machine with no display put `xvfb-run` in front.
"""

import math
import shutil
import tempfile
from pathlib import Path

import pandas as pd
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import kmeans_viz as kv
from kmeans_viz.data.example import EXAMPLE
from kmeans_viz.data.options import Options
from kmeans_viz.hosts.site import export
from tests.browser.driving import StaticSite


def check(driver, url, workbook):
    def wait_for(selector, text=""):
        script = "const found = document.querySelector(arguments[0]);"
        script += "return found?.textContent.includes(arguments[1]) && found;"
        return WebDriverWait(driver, 90).until(
            lambda _: driver.execute_script(script, selector, text)
        )

    def press(name):
        driver.find_element(By.XPATH, f"//button[starts-with(normalize-space(), '{name}')]").click()

    driver.get(f"{url}#n=2000&k=5&init=corner&seed=7")
    wait_for('.kv-app[data-ready="true"]')
    assert not any(each.text for each in driver.find_elements(By.CLASS_NAME, "kv-scene-notice"))
    press("Step")
    wait_for(".kv-app", "Iteration 1 · Assign")
    ActionChains(driver).send_keys(Keys.RIGHT).perform()
    wait_for(".kv-app", "Iteration 1 · Update")
    press("Converge")
    wait_for('.kv-app[data-busy="false"] [role="status"]', "Converged")
    run = kv.Lloyd(kv.blobs(n=2000).points, k=5, init="corner", seed=7)
    run.converge()
    assert math.isclose(float(wait_for('[data-metric="inertia"]').text), run.inertia, rel_tol=1e-3)

    scene = wait_for('.kv-scene[data-resting="true"]')
    before = scene.screenshot_as_png
    drag = ActionChains(driver).move_to_element_with_offset(scene, -300, -200).click_and_hold()
    drag.move_by_offset(60, 0).move_by_offset(60, 0).release().perform()
    assert wait_for('.kv-scene[data-resting="true"]').screenshot_as_png != before

    for file in (EXAMPLE, workbook):
        wait_for("input[type=file]").send_keys(str(file))
        wait_for(".kv-app", f"{file.name} · ")


def main():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        export(folder / "site", None, Options())
        pd.read_csv(EXAMPLE).to_excel(folder / "beams.xlsx", index=False)
        with StaticSite(folder / "site") as site, webdriver.Firefox(options, service) as driver:
            driver.set_window_size(1440, 980)
            check(driver, site.url, folder / "beams.xlsx")
            version = driver.capabilities["browserVersion"]
    print(f"Firefox {version} steps, converges, orbits, and opens a table and a workbook")


if __name__ == "__main__":
    main()
