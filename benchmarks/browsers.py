"""Chromium and Firefox without a window, for the report's benchmark and tests."""

import os
import shutil
from pathlib import Path
from typing import Any

from selenium import webdriver

PROGRAMS = {"chromium": ("chromium", "chromedriver"), "firefox": ("firefox-esr", "geckodriver")}
_QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-quic")


def is_installed(name: str) -> bool:
    return all(map(shutil.which, PROGRAMS[name]))


def start_browser(name: str, downloads: Path) -> Any:
    """Both programs are named, so that Selenium fetches nothing."""
    browser, driver = (str(shutil.which(program)) for program in PROGRAMS[name])
    options: Any = webdriver.FirefoxOptions() if name == "firefox" else webdriver.ChromeOptions()
    options.binary_location, options.enable_bidi = browser, True
    options.add_argument("--headless")
    if name == "firefox":
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
        return webdriver.Firefox(options, webdriver.FirefoxService(driver))
    for flag in (*_QUIET, *["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)):
        options.add_argument(flag)
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def set_window(browser: Any, width: int, height: int = 800) -> None:
    size = {"width": width, "height": height}
    browser.browsing_context.set_viewport(context=browser.current_window_handle, viewport=size)
