// Pan and zoom: by dragging, by the wheel, by pinching, and to keep a node in sight.

const LEGIBLE = 0.75; // a tree opens no smaller than this, even if it then needs panning
const SLOP = 5; // a press that moves less than this is a click

class View {
  constructor(stage, canvas) {
    Object.assign(this, { stage, canvas, x: 0, y: 0, scale: 1, moved: false, subject: [0, 0] });
    const svg = canvas.querySelector("svg");
    [this.width, this.height] = [svg.width.baseVal.value, svg.height.baseVal.value];
    this.pointers = new Map();
    stage.addEventListener("pointerdown", (event) => this.press(event));
    addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    }
    stage.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), ...this.within(event));
    }, { passive: false });
  }

  within(event) {
    const { left, top } = this.stage.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  press(event) {
    if (event.button || event.target.closest("button, input")) return;
    this.pointers.set(event.pointerId, this.within(event));
    this.dragged = this.pointers.size > 1;
  }

  drag(event) {
    const from = this.pointers.get(event.pointerId);
    if (!from) return;
    const to = this.within(event);
    const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    if (!this.dragged && distance(from, to) < SLOP) return;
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
  settle() {
    if (!this.moved) this.fit(this.whole > LEGIBLE * 0.75 ? this.whole : LEGIBLE);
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
      shift(this.y, y, this.height, this.stage.clientHeight),
    );
  }
}
