// Pan and zoom: by dragging, by the wheel, by pinching, and to keep a node in sight.

// A press that moves less than `slop` is a tap, which takes what lies within `reach`. In pixels.
const POINTERS = { mouse: { slop: 5, reach: 12 }, touch: { slop: 14, reach: 26 } };
// A tree opens whole if that is at the first scale or larger, and otherwise at the second.
const SCALES = { mouse: [0.56, 0.75], reading: [0.95, 1.1], tapping: [1.3, 1.4] };
const BELOW = 36; // a node is placed by its top, but what matters is it and its children

class Viewport {
  constructor(stage, canvas, hint) {
    Object.assign(this, { stage, canvas, hint, x: 0, y: 0, scale: 1, subject: [0, 0] });
    this.pointers = new Map();
    stage.addEventListener("pointerdown", (event) => this.press(event));
    addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    }
    // Or else Chromium takes a quick drag for a fling, and swallows the next tap to stop it.
    stage.addEventListener("touchmove", (event) => {
      if (this.dragged) event.preventDefault();
    }, { passive: false });
    stage.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), ...this.within(event));
    }, { passive: false });
  }

  measure() {
    const svg = this.canvas.querySelector("svg");
    [this.width, this.height] = [svg.width.baseVal.value, svg.height.baseVal.value];
  }

  within(event) {
    const { left, top } = this.stage.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  // Where a pointer is in the picture, and how far it reaches there.
  aim(event) {
    const [x, y] = this.within(event);
    const { reach } = POINTERS[event.pointerType] ?? POINTERS.touch;
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale, reach: reach / this.scale };
  }

  press(event) {
    if (event.button || event.target.closest("input")) return;
    this.pointers.set(event.pointerId, this.within(event));
    this.dragged = this.pointers.size > 1;
    this.pressed = this.aim(event);
  }

  drag(event) {
    const from = this.pointers.get(event.pointerId);
    if (!from) return;
    const to = this.within(event);
    const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    if (!this.dragged && distance(from, to) < (POINTERS[event.pointerType] ?? POINTERS.touch).slop) return;
    this.dragged = this.moved = true;
    this.pointers.set(event.pointerId, to);
    const other = [...this.pointers.values()].find((point) => point !== to);
    if (other) this.zoom(distance(to, other) / (distance(from, other) || 1), ...other);
    else this.place(this.x + to[0] - from[0], this.y + to[1] - from[1]);
  }

  get whole() {
    const { clientWidth, clientHeight } = this.stage;
    return Math.min((clientWidth - 12) / this.width, (clientHeight - 12) / this.height, 1.7);
  }

  place(x, y, scale = this.scale) {
    Object.assign(this, { x, y, scale });
    this.canvas.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    this.hint.hidden = this.moved || scale <= this.whole * 1.05;
  }

  zoom(factor, x = this.stage.clientWidth / 2, y = this.stage.clientHeight / 2) {
    const scale = Math.min(Math.max(this.scale * factor, this.whole / 2), 5);
    const ratio = scale / this.scale;
    this.moved = true;
    this.place(x - (x - this.x) * ratio, y - (y - this.y) * ratio, scale);
  }

  fit(scale = this.whole) {
    const { clientWidth, clientHeight } = this.stage;
    const top = Math.max(0, (clientHeight - this.height * scale) / 2);
    this.place((clientWidth - this.width * scale) / 2, top, scale);
  }

  // The first view, which is taken again when the stage changes size, until the user moves it.
  settle(tapping = this.tapping) {
    this.tapping = tapping;
    if (!this.width || !this.stage.clientWidth) return;
    const touch = matchMedia("(pointer: coarse), (max-width: 600px)").matches;
    const [least, otherwise] = SCALES[!touch ? "mouse" : tapping ? "tapping" : "reading"];
    if (!this.moved) this.fit(this.whole >= least ? this.whole : otherwise);
    this.reveal(this.subject);
  }

  reveal([x, y]) {
    this.subject = [x, y];
    const shift = (offset, at, length, room) => {
      if (offset >= 0 && offset + length * this.scale <= room) return offset;
      const seen = offset + at * this.scale;
      const margin = Math.min(80 * this.scale, room / 3);
      if (seen > margin && seen < room - margin) return offset;
      const spare = room - length * this.scale;
      return spare > 0 ? spare / 2 : Math.max(spare, Math.min(0, room / 2 - at * this.scale));
    };
    this.place(
      shift(this.x, x, this.width, this.stage.clientWidth),
      shift(this.y, y + BELOW, this.height, this.stage.clientHeight),
    );
  }
}
