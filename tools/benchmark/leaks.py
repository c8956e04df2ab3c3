"""What running a lab's cell 100 more times leaves behind, in the kernel and in the page."""

from collections.abc import Iterator

import psutil
from playwright.sync_api import Page, expect

from tools.benchmark.scenes import setup_and_call
from tools.browser import jupyter

COLUMNS = ("Lab, run 100 more times", "Kernel (MB)", "Growth", "Page's heap (MB)", "Growth")

SCENES = (("13", "cost_surface"), ("31", "denoising"))
_WARM_UP, _RUNS = 20, 100


def rows(only: str) -> Iterator[tuple[str, ...]]:
    with jupyter() as session:
        page = session.page
        for number, lab_name in SCENES:
            if only not in (scene := f"{number} {lab_name}"):
                continue
            session.write("scene", setup_and_call(number, lab_name))
            session.open("scene")
            session.run_all(labs=1)
            _run_again(page, range(3, 3 + _WARM_UP))
            kernel, heap = _megabytes(page)
            _run_again(page, range(3 + _WARM_UP, 3 + _WARM_UP + _RUNS))
            kernel_after, heap_after = _megabytes(page)
            yield (
                scene,
                *(f"{kernel:.0f}", f"{kernel_after - kernel:+.1f}"),
                *(f"{heap:.0f}", f"{heap_after - heap:+.1f}"),
            )
            session.stop_kernels()


def _run_again(page: Page, counts: range) -> None:
    cell = page.locator(".jp-CodeCell").nth(1)
    for count in counts:
        cell.locator(".cm-content").press("Control+Enter")
        expect(cell.locator(".jp-InputPrompt")).to_have_text(f"[{count}]:", timeout=30_000)
        cell.locator(".groundwork-picture[data-serial]").wait_for()


def _megabytes(page: Page) -> tuple[float, float]:
    """The kernel's resident memory, and the page's JavaScript heap once it has been collected."""
    page.wait_for_timeout(1500)
    children = psutil.Process().children(recursive=True)
    (kernel,) = (child for child in children if "ipykernel_launcher" in child.cmdline())
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    heap = tools.send("Runtime.getHeapUsage")
    return kernel.memory_info().rss / 1e6, (heap["usedSize"] + heap["backingStorageSize"]) / 1e6
