// A tree with its buttons and keys, in one of several modes. A blank sheet's tree has no steps.
//
// A mode has `load(tree, drawing)` and `enter()`. It may have `leave()`, `choose(node)` for a click
// on a node or its branch, `actions` for the buttons that name them, and `keys` for those actions.

const ZOOM_KEYS = { "+": "zoomIn", "=": "zoomIn", "-": "zoomOut", 0: "fit" };
const TAKES_KEYS = "input:not([type=range]), select, textarea, [contenteditable], dialog *";

class Panel {
  actions = {
    zoomIn: () => this.viewport.zoom(1.3),
    zoomOut: () => this.viewport.zoom(1 / 1.3),
    fit: () => this.viewport.fit(),
  };

  constructor(host, store) {
    const section = host.appendChild(document.getElementById("panel").content.firstElementChild.cloneNode(true));
    const found = {}; // looking past a large tree at every step would be slow
    const find = (selector) => (found[selector] ??= section.querySelector(selector));
    Object.assign(this, { section, find, store });
    this.viewport = new Viewport(find(".stage"), find(".canvas"), find(".hint"));
    this.modes = { watch: new Replay(this), practise: new Practice(this) };

    section.addEventListener("click", (event) => this.click(event));
    addEventListener("keydown", (event) => this.visible && !section.closest("[inert]") && this.key(event));
    addEventListener("storage", () => this.mode?.restore?.()); // the same sheet in another tab
    find(".stage").addEventListener("click", (event) => this.tap(event));
    find(".stage").addEventListener("pointermove", (event) => this.hover(event));
    find(".stage").addEventListener("pointerleave", () => this.hover());
    // Only the keyboard's focus pans: under a press, that would move the target before the click.
    find(".canvas").addEventListener("focusin", ({ target }) => {
      const node = this.drawing.nodeOf(target);
      if (node && target.matches(":focus-visible")) this.viewport.reveal(node.at);
    });
    new ResizeObserver(() => (this.visible ? this.viewport.settle() : this.mode?.leave?.())).observe(find(".stage"));
  }

  get visible() {
    return Boolean(this.tree) && this.section.clientWidth > 0;
  }

  get mode() {
    return this.modes[this.section.dataset.mode];
  }

  load(tree, mode = this.section.dataset.mode) {
    const { find } = this;
    this.mode?.leave?.();
    this.tree = tree;
    this.drawing = new Drawing(find(".canvas"), tree);
    this.drawing.svg.setAttribute("aria-label", tree.description);
    find(".title").textContent = tree.title;
    find(".setting").textContent = tree.setting;
    for (const entry of find(".legend").children) {
      entry.hidden = !this.drawing.svg.querySelector(`.${entry.dataset.role}`);
    }
    find(".modes").hidden = !tree.steps;
    Object.assign(find("[data-enter=practise]"), {
      disabled: Boolean(tree.folded),
      title: tree.folded ? "This tree's unread branches are folded away, so there is nothing to mark." : "",
    });
    for (const each of Object.values(this.modes)) each.load(tree, this.drawing);
    this.viewport.measure();
    this.viewport.subject = tree.nodes[0].at;
    this.enter(!tree.steps ? "practise" : tree.folded && mode === "practise" ? "watch" : mode);
  }

  enter(name) {
    this.mode?.leave?.();
    this.section.dataset.mode = name;
    for (const button of this.find(".modes").children) {
      button.setAttribute("aria-pressed", button.dataset.enter === name);
    }
    this.mode.enter();
    this.viewport.settle(Boolean(this.mode.choose));
    this.section.dispatchEvent(new CustomEvent("mode", { detail: name }));
  }

  watch(position) {
    if (this.find("[data-do=showStep]").matches(":focus")) this.find("[data-enter=watch]").focus();
    this.modes.watch.position = position;
    this.enter("watch");
  }

  act(name) {
    (this.mode.actions?.[name] ?? this.actions[name])();
  }

  click({ target, detail }) {
    const button = target.closest("[data-do], [data-enter]");
    if (!button) return;
    if (detail) button.blur(); // after a click, Space plays, and does not click again
    if (button.dataset.enter) this.enter(button.dataset.enter);
    else this.act(button.dataset.do);
  }

  key(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches(TAKES_KEYS)) return;
    if (key === " " && target.matches("button, summary")) return;
    const node = (key === " " || key === "Enter") && this.section.contains(target) && this.drawing.nodeOf(target);
    const action = ZOOM_KEYS[key] ?? this.mode.keys?.[key];
    if (node) this.mode.choose?.(node);
    else if (action) this.act(action);
    else return;
    event.preventDefault();
  }

  // A finger means where it came down. A screen reader clicks with no press before.
  tap({ target }) {
    const { pressed, dragged } = this.viewport;
    this.viewport.pressed = null;
    if (target.matches("input") || (pressed && dragged)) return;
    const node = pressed ? this.drawing.nearest(pressed) : this.drawing.nodeOf(target);
    if (node) this.mode.choose?.(node);
  }

  hover(event) {
    const aiming = this.mode?.choose && event?.pointerType === "mouse" && !event.buttons;
    const node = aiming && !event.target.matches("input") ? this.drawing.nearest(this.viewport.aim(event)) : null;
    this.hovered?.branch?.removeAttribute("data-hover");
    node?.branch?.setAttribute("data-hover", "");
    this.hovered = node;
    this.find(".stage").style.cursor = node ? "pointer" : "";
  }
}
