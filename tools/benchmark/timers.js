// Clocks that run inside the page, so that Playwright's own delays are not counted.
() => {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const onScreen = () => new Promise(requestAnimationFrame);

  // A lab stamps its canvas once it has painted. `interact` puts in a new image.
  function nextPicture(root) {
    const current = () => root.querySelector("canvas")?.dataset.serial ?? root.querySelector("img");
    const before = current();
    return new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        const now = current();
        if (now && now !== before) {
          watcher.disconnect();
          resolve(now.decode?.());
        }
      });
      watcher.observe(root, { subtree: true, childList: true, attributes: true });
    });
  }

  window.timeSteps = async (root, handle) => {
    const times = [];
    await pause(1000);
    for (let step = 0; step < 44; step++) {
      const key = step % 8 < 4 ? "ArrowRight" : "ArrowLeft";
      const picture = nextPicture(root);
      const started = performance.now();
      handle.dispatchEvent(new KeyboardEvent("keydown", { key, cancelable: true }));
      await picture;
      await onScreen();
      times.push(performance.now() - started);
      await pause(100 + ((step * 7) % 17)); // Varied, so as not to fall in step with the display.
    }
    return times;
  };

  // Frames painted in a second, over two seconds of Play. A short process is played again.
  window.playRate = async (root) => {
    const button = [...root.querySelectorAll("button")].find((b) => b.textContent === "Play");
    const gaps = [];
    await pause(1000);
    while (gaps.reduce((sum, gap) => sum + gap, 0) < 2000) {
      let picture = nextPicture(root);
      button.click();
      await picture;
      for (let spent = 0; spent < 2000 && button.textContent === "Pause"; spent += gaps.at(-1)) {
        const started = performance.now();
        await nextPicture(root);
        gaps.push(performance.now() - started);
      }
    }
    if (button.textContent === "Pause") button.click();
    return (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap);
  };

  // From the release to the last quick frame. The sharper copy that follows at rest is wider.
  window.watchDrag = (picture) => {
    let released, painted = 0;
    addEventListener("pointerup", () => (released = performance.now()), { once: true, capture: true });
    const watcher = new MutationObserver(async () => {
      if (picture.width > parseInt(picture.parentElement.style.maxWidth)) return;
      await onScreen();
      painted = performance.now();
    });
    watcher.observe(picture, { attributeFilter: ["data-serial"] });
    window.dragDelay = () => {
      watcher.disconnect();
      return Math.max(0, painted - released);
    };
  };
}
