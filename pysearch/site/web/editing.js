// The panel's mode for editing the picture. Python makes each change, to the tree's text.

class Editing {
  keys = { Delete: "remove", Backspace: "remove" };
  path = []; // of the chosen node

  // `change(operation, path, value)` gives an error's message, or nothing.
  constructor(panel, change, undo) {
    const { find } = panel;
    Object.assign(this, { panel, find, change });
    const [button, ...parts] = document.getElementById("editing").content.cloneNode(true).children;
    find(".modes").append(button);
    find(".frame").append(...parts);
    this.actions = { undo };
    for (const operation of ["child", "sibling", "remove"]) this.actions[operation] = () => this.apply(operation);
    for (const kind of ["max", "min", "chance"]) this.actions[kind] = () => this.apply("kind", kind);
    find(".leaf-value input").addEventListener("input", ({ target }) => this.apply("value", target.value));
  }

  load(tree, drawing) {
    Object.assign(this, { tree, drawing });
    this.find("[data-enter=edit]").disabled = !tree.outline;
  }

  get node() {
    const at = (path) => this.tree.outline.findIndex((node) => String(node.path) === String(path));
    while (at(this.path) < 0) this.path = this.path.slice(0, -1);
    return this.drawing.nodes[at(this.path)];
  }

  enter() {
    this.drawing.expose((node) => ({ role: "button", tabindex: 0, "aria-label": `Edit ${this.drawing.describe(node)}` }));
    this.show();
    this.panel.viewport.subject = this.node.at;
  }

  choose(node) {
    Object.assign(this, { path: this.tree.outline[node.id].path, typing: false });
    this.show();
    // The keyboard goes on to the controls, which it would otherwise reach after every other node.
    const input = this.find(".leaf-value input");
    if (node.shape.matches(":focus-visible") && node.children.length) this.find(".kinds button").focus();
    if (node.children.length || !matchMedia("(any-pointer: fine), (pointer: none)").matches) return;
    input.focus();
    input.select();
  }

  show() {
    const { find, node } = this;
    const { kind, value } = this.tree.outline[node.id];
    const replay = this.panel.modes.watch;
    const states = replay.states(replay.end);
    states[node.id].classes.push("current");
    this.drawing.show(states);
    find(".chosen").textContent = this.drawing.describe(node).replace(/^./, (first) => first.toUpperCase());
    find(".kinds").hidden = !kind;
    for (const button of find(".kinds").children) button.setAttribute("aria-pressed", button.dataset.do === kind);
    find(".leaf-value").hidden = Boolean(node.children.length);
    if (!this.typing) find(".leaf-value input").value = value;
    for (const action of ["sibling", "remove"]) find(`[data-do=${action}]`).disabled = !node.branch;
    find(".refusal").textContent = "";
  }

  // One change at a time, since each begins from the text that the last one left.
  apply(operation, value = "") {
    const typedAt = operation === "value" && this.path;
    this.queue = Promise.resolve(this.queue).then(async () => {
      this.typing = typedAt === this.path;
      const refusal = await this.change(operation, typedAt || this.path, value);
      this.typing = false;
      this.find(".refusal").textContent = refusal ?? "";
    });
  }
}
