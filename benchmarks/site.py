"""What a reader of the built site waits for, on a slow phone with nothing cached."""

import shutil
import threading
import time
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from benchmarks.measuring import duration, heading, row
from scripts.site import ROOT

# 10 Mbit/s with 60 ms to the server, which compresses nothing.
_NETWORK = {
    "offline": False,
    "latency": 60,
    "downloadThroughput": 1.25e6,
    "uploadThroughput": 1e5,
}
_SENT = (
    """performance.getEntries().reduce((sum, each) => sum + (each.encodedBodySize ?? 0), 0)"""
)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_arguments: Any) -> None:
        pass


def _time(name: str, phone: Any, act: Callable[[], object], is_done: str = "true") -> None:
    before, start = phone.evaluate(_SENT), time.perf_counter()
    act()
    phone.wait_for_function(is_done)
    seconds = time.perf_counter() - start
    row(name, duration(seconds), f"{(phone.evaluate(_SENT) - before) / 1e3:,.0f}")


def _phone(browser: Any) -> Any:
    phone = browser.new_page(viewport={"width": 390, "height": 800}, is_mobile=True)
    tools = phone.context.new_cdp_session(phone)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", _NETWORK)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return phone


def main() -> None:
    """Open pages, move a slider and search, in the Chromium on the PATH."""
    from playwright.sync_api import sync_playwright

    handler = partial(_Quiet, directory=ROOT / "site")
    program = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    )
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as driver:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        browser = driver.chromium.launch(executable_path=program)
        heading("Act", "Time", "kB")
        for page in "index", "notebooks/07a_assumptions", "notebooks/03_least_squares":
            phone = _phone(browser)
            _time(f"Open {page}", phone, partial(phone.goto, f"{address}/{page}.html"))
        slider = phone.get_by_role("slider").first
        slider.scroll_into_view_if_needed()
        shows = "document.querySelector('.explorer img').src.match(/{}-\\d+.webp/)".format
        for name, key, index in ("Jump a slider", "Home", 0), ("Step it", "ArrowRight", 1):
            phone.wait_for_timeout(1000)
            _time(name, phone, partial(slider.press, key), shows(f"\\/{index}"))
        phone.goto(f"{address}/search.html")
        search = partial(phone.locator(".bd-search-container input").fill, "slope")
        _time("Search for a common word", phone, search, "found.children.length")
        server.shutdown()
