// The browser's half of screen.py: paint frames, report the pointer, keep time for Play.

const REST_MS = 300;
const KEY_STEP = 0.01;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 2], ArrowDown: [0, -2] };
const KEY_HELP = "Arrow keys move the cross, Enter clicks, and Shift with an arrow key drags.";

function add(parent, tag, className) {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  return element;
}

function tell(model, name, value) {
  model.set(name, value);
  model.save_changes();
}

function showFrames(model, canvas, readout) {
  const context = canvas.getContext("2d", { alpha: false });
  let newest = 0;
  let painted = 0;
  let timer;
  let steppedAt = 0;
  let requested = 0;

  // Play asks for at most two frames beyond the one on show. The kernel then draws while the page
  // paints, and a slow kernel builds no backlog.
  function schedule() {
    clearTimeout(timer);
    const pace = 1000 * model.get("pace");
    const later = (action, wait) => (timer = setTimeout(() => canvas.isConnected && action(), wait));
    if (!pace) {
      requested = 0;
      const isSharp = canvas.width > model.get("width");
      if (!isSharp) later(() => tell(model, "sharpen", model.get("serial")), REST_MS);
    } else if (requested < Number(canvas.dataset.serial) + 2) {
      later(step, steppedAt + pace - performance.now());
    }
  }

  function step() {
    steppedAt = performance.now();
    requested = Math.max(requested, model.get("serial")) + 1;
    model.send({ advance: requested });
    schedule();
  }

  async function paint() {
    const turn = ++newest;
    const [text, failed, serial] = ["readout", "failed", "serial"].map((key) => model.get(key));
    const bitmap = await createImageBitmap(new Blob([model.get("frame")], { type: "image/jpeg" }));
    if (turn > painted) {
      painted = turn;
      if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
        canvas.width = bitmap.width;
        canvas.height = bitmap.height;
      }
      context.drawImage(bitmap, 0, 0);
      if (readout.textContent !== text) readout.textContent = text;
      readout.classList.toggle("groundwork-failed", failed);
      canvas.dataset.serial = serial;
      schedule();
    }
    bitmap.close();
  }

  model.on("change:serial", paint);
  paint();
  return () => {
    clearTimeout(timer);
    painted = Infinity; // A frame that is still being decoded must not bring the canvas back.
  };
}

function reportPointer(model, canvas, cross) {
  const targets = model.get("targets");
  const onTarget = ([x, y]) => targets.some(([l, b, r, t]) => l <= x && x <= r && b <= y && y <= t);
  let down = false;

  function report(phase, position) {
    down = phase !== "release";
    const handled = model.get("handled");
    const waiting = model.get("pointer").filter(([number]) => number > handled);
    const number = (waiting.at(-1)?.[0] ?? handled) + 1;
    tell(model, "pointer", [...waiting, [number, phase, ...position]]);
  }

  let at = [(targets[0][0] + targets[0][2]) / 2, (targets[0][1] + targets[0][3]) / 2];
  const release = () => down && report("release", at);
  function follow(event) {
    const box = canvas.getBoundingClientRect();
    at = [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
  }
  canvas.onpointerdown = (event) => {
    follow(event);
    if (event.button !== 0 || !onTarget(at)) return;
    canvas.setPointerCapture(event.pointerId);
    report("press", at);
  };
  canvas.onpointermove = (event) => {
    follow(event);
    if (down) report("move", at);
    canvas.style.cursor = down ? "grabbing" : onTarget(at) ? "pointer" : "";
  };
  canvas.onpointerup = canvas.onpointercancel = canvas.onblur = release;

  function placeCross() {
    at = at.map((value) => Math.min(1, Math.max(0, value)));
    cross.style.left = `${100 * at[0]}%`;
    cross.style.bottom = `${100 * at[1]}%`;
  }
  canvas.onfocus = placeCross;
  canvas.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (arrow) {
      if (event.shiftKey && !down) report("press", at);
      at = at.map((value, axis) => value + KEY_STEP * arrow[axis]);
      placeCross();
      if (down) report("move", at);
    } else if (event.key === "Enter" && !event.shiftKey) {
      report("press", at);
      release();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
  canvas.onkeyup = (event) => event.key === "Shift" && release();
  canvas.tabIndex = 0;
  canvas.style.touchAction = "none";
  canvas.setAttribute("role", "application");
  canvas.setAttribute("aria-description", KEY_HELP);
}

// JupyterLab would take the arrow keys for moving between cells, and ipywidgets leaves a slider's
// handle without a name. Both are put right as the keyboard arrives in the lab.
function welcomeKeyboard({ target }) {
  if (!target.closest?.(".groundwork-lab")) return;
  target.dataset.lmSuppressShortcuts = "true";
  const label = target.closest(".widget-slider")?.querySelector(".widget-label");
  if (label) target.setAttribute("aria-label", label.textContent);
}

function render({ model, el }) {
  const stage = add(el, "div", "groundwork-stage");
  stage.style.maxWidth = `${model.get("width")}px`;
  const canvas = add(stage, "canvas", "groundwork-picture");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", model.get("alt"));
  const cross = add(stage, "div", "groundwork-cross");
  add(el, "div", "groundwork-keys").textContent = KEY_HELP;
  const readout = add(el, "div", "groundwork-readout");
  readout.setAttribute("role", "status");

  if (model.get("targets").length) reportPointer(model, canvas, cross);
  const stop = showFrames(model, canvas, readout);
  document.addEventListener("focusin", welcomeKeyboard);
  return () => {
    stop();
    canvas.width = canvas.height = 0;
    document.removeEventListener("focusin", welcomeKeyboard);
  };
}

// JupyterLab holds a closed widget until its kernel stops, so the pixels are let go by hand: the
// canvas above, and here the last frame and the one before, which the model also remembers.
function initialize({ model }) {
  return () => [null, undefined].forEach((nothing) => model.set("frame", nothing));
}

export default { initialize, render };
