#!/usr/bin/python3 -B
"""The studio's page in Chromium, as a person uses it. Usage: test_studio.py FONTOGEN"""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait
from studio_client import FONTOGEN, PATIENCE, Studio

SKIPPED = 77
DRIVER = shutil.which("chromedriver") or shutil.which("chromium.chromedriver")
VIEWS = ("describe", "refine", "complete", "draw", "history")
PHONE = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": False}
SEEDS = "Math.random = () => 0.5"  # so that every run draws the same fonts
DROP = """
const dataTransfer = new DataTransfer();
dataTransfer.items.add(new File(['junk'], 'junk.ttf'));
document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));
"""

# The width of some text as the element sets it, once its own web font has loaded.
WIDTH_IN_OWN_FONT = """
const [family] = getComputedStyle(arguments[0]).fontFamily.split(',');
if (![...document.fonts].some(face => face.family === family && face.status === 'loaded')) return 0;
const ruler = document.createElement('canvas').getContext('2d');
ruler.font = `100px ${family}`;
return ruler.measureText('Hamburgefonstiv').width;
"""


def open_browser(downloads: Path) -> Any:
    options = webdriver.ChromeOptions()
    # The sandbox needs rights that containers lack, and no name but the studio's is to resolve.
    for flag in ("headless", "no-sandbox", "disable-gpu", "disable-dev-shm-usage"):
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    options.add_argument("--force-prefers-reduced-motion")
    options.add_argument("--window-size=1200,900")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(DRIVER), options=options)


class Visit(unittest.TestCase):
    def setUp(self) -> None:
        # Chromium as a snap has a /tmp of its own.
        self.folder = Path(tempfile.mkdtemp(dir=Path.cwd()))
        self.addCleanup(shutil.rmtree, self.folder)
        self.studio = Studio()
        self.addCleanup(self.studio.stop)
        self.browser = open_browser(self.folder)
        self.addCleanup(self.browser.quit)
        self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": SEEDS})

    def all(self, selector: str) -> Any:
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def until(self, condition: Callable[[], Any]) -> Any:
        def check(_: Any) -> Any:
            result = condition()
            if not result:
                self.assertEqual([alert.text for alert in self.all("[role=alert]")], [])
            return result

        wait = WebDriverWait(self.browser, PATIENCE, 0.2, [StaleElementReferenceException])
        return wait.until(check)

    def one(self, selector: str) -> Any:
        found = self.until(lambda: [e for e in self.all(selector)[:1] if e.is_displayed()])
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", found[0])
        return found[0]

    def press(self, *keys: str) -> None:
        self.browser.switch_to.active_element.send_keys(*keys)

    def go(self, view: str) -> None:
        self.one(f"nav [href='#{view}']").click()
        self.one(f"[data-view={view}]")

    def command_has(self, text: str) -> None:
        self.until(lambda: text in self.one("#command").text)

    def width_in(self, selector: str) -> float:
        element = self.one(selector)
        return float(self.until(lambda: self.browser.execute_script(WIDTH_IN_OWN_FONT, element)))

    def download(self, tile: str, pattern: str) -> Path:
        self.one(f"#get-{tile}").click()
        return Path(
            self.until(lambda: [f for f in self.folder.glob(pattern) if f.stat().st_size])[0]
        )

    def check_command(self) -> None:
        """The commands on the page make the very font that it downloads."""
        file = self.download("ttf", "*.ttf")
        downloaded, script = file.read_bytes(), self.one("#command").text
        file.unlink()
        path = f"{Path(FONTOGEN).parent}:{os.environ['PATH']}"
        environment = {**os.environ, "PATH": path}
        subprocess.run(
            ["sh", "-ec", script], cwd=self.folder, env=environment, check=True, capture_output=True
        )
        self.assertEqual((self.folder / script.split()[-1]).read_bytes(), downloaded)
        for made in self.folder.glob("*.ttf"):
            made.unlink()

    def describe(self) -> None:
        self.assertGreater(self.width_in("#catalogue .set"), 0)
        self.press("script", Keys.ENTER)
        Select(self.one("#quality")).select_by_value("draft")
        self.one("#prompt").clear()
        self.one("#prompt").send_keys("it's a <b>sans", Keys.ENTER)
        self.until(lambda: len(self.all("#candidates button.set")) >= 2)
        self.assertIn("“it's a <b>sans”", self.one("#candidates header").text)
        self.one("#sample").send_keys("!")
        self.assertEqual(self.one("#candidates .set").text[-1], "!")
        self.one("#candidates button.set").send_keys(Keys.ENTER)

    def refine(self) -> None:
        before = self.width_in("#tester")
        self.assertEqual(len(self.all("#glyphs button:not([hidden])")), 303)
        self.one("#spacing").send_keys(Keys.END)
        self.command_has("--spacing 300")
        self.assertGreater(self.width_in("#tester"), 1.3 * before)
        self.one("#glyphs button").send_keys(Keys.RIGHT)
        self.press(Keys.ENTER)
        self.one("#choices li:nth-child(2) button:enabled").click()
        self.command_has("--glyphs B")
        self.check_command()
        self.press(Keys.CONTROL, "z")
        self.assertNotIn("redraw", self.one("#command").text)
        self.one("#undo").click()
        self.assertEqual(self.width_in("#tester"), before)
        self.one("#redo").click()
        with zipfile.ZipFile(self.download("family", "*.zip")) as family:
            self.assertIn("OFL.txt", family.namelist())

    def come_back(self) -> None:
        name = self.one("#font-name").text
        self.browser.refresh()
        self.command_has("--spacing 300")
        self.go("history")
        self.assertIn("refined", self.one("#history header").text)
        self.one("#history header button").click()
        self.until(lambda: f"like {name}" in self.one("#candidates header").text)

    def draw(self) -> None:
        self.go("draw")
        self.press(Keys.RIGHT, Keys.ENTER, Keys.SHIFT, *[Keys.UP] * 14)
        self.press(Keys.ENTER)
        self.one("#canvas .advice.best")
        self.press(Keys.TAB)
        self.until(lambda: len(self.all("#canvas .node")) == 3)
        self.press("f")
        self.one("#canvas .filled")
        self.one("#pen-font").click()
        self.command_has("fontogen complete uni0048.svg")
        self.one("#drawing-files button").click()
        self.until(lambda: list(self.folder.glob("*.svg")))
        self.one("#glyphs button").click()
        self.one("#choices li:nth-child(2) button:enabled").click()
        self.command_has("--redraw A")
        self.check_command()

    def drop_a_damaged_file(self) -> None:
        self.browser.execute_script(DROP)
        self.one("#complete:enabled").click()
        alert = WebDriverWait(self.browser, PATIENCE).until(lambda _: self.all("[role=alert]"))[0]
        self.assertIn("junk.ttf", alert.get_attribute("textContent"))
        alert.find_element(By.TAG_NAME, "button").click()

    def use_a_phone(self) -> None:
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", PHONE)
        light = self.one("body").value_of_css_property("color")
        self.one("#theme").click()
        self.assertNotEqual(self.one("body").value_of_css_property("color"), light)
        for view in VIEWS:
            self.go(view)
            width = self.browser.execute_script("return document.documentElement.scrollWidth")
            self.assertLessEqual(width, PHONE["width"], view)

    def test_a_whole_visit(self) -> None:
        self.browser.get(self.studio.address)
        self.describe()
        self.refine()
        self.come_back()
        self.draw()
        self.assertEqual(self.browser.get_log("browser"), [])
        self.drop_a_damaged_file()
        self.use_a_phone()


if __name__ == "__main__":
    if not DRIVER:
        print("skipped: Chromium and its chromedriver are not installed")
        sys.exit(SKIPPED)
    unittest.main(argv=sys.argv[:1])
