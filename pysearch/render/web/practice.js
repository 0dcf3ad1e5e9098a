// Practising: the student's marks and values, held to the recorded steps in their order.

class Practice {
  actions = {
    check: () => this.check(),
    clear: () => this.clear(),
    showStep: () => this.panel.watch(this.mistake.position),
  };

  constructor(panel) {
    Object.assign(this, { panel, find: panel.find, store: panel.store });
    this.find("textarea").addEventListener("input", () => this.save());
  }

  load(tree, drawing) {
    Object.assign(this, { tree, drawing, inputs: new Map() });
    this.find(".written").hidden = !tree.unknown; // its answer is a list of ranges
    this.find(".task").textContent = tree.task;
    this.find("[data-do=check]").hidden = !tree.steps;
  }

  enter() {
    const { drawing } = this;
    if (!this.inputs.size) for (const node of drawing.nodes) if (node.children.length) this.addInput(node);
    drawing.expose((node) => node.branch && {
      role: "checkbox", tabindex: 0, "aria-label": `Cut ${drawing.describe(node)}`, "aria-checked": false,
    });
    this.restore();
  }

  restore() {
    this.work = this.store.get(`work ${this.tree.id}`) ?? {};
    this.show();
  }

  addInput(node) {
    const input = this.find(".canvas").appendChild(document.createElement("input"));
    const box = node.element.querySelector(".answer");
    for (const [side, length] of Object.entries({ left: "x", top: "y", width: "width", height: "height" })) {
      input.style[side] = `${box.getAttribute(length)}px`;
    }
    Object.assign(input, { placeholder: " ", autocomplete: "off", spellcheck: false });
    Object.assign(input.dataset, { only: "practise", node: node.id });
    input.setAttribute("aria-label", `Value of ${node.name}`);
    input.addEventListener("input", () => {
      if (/[<>]=/.test(input.value)) input.value = signed(input.value);
      this.save();
    });
    input.addEventListener("keydown", ({ key }) => key === "Enter" && this.tree.steps && this.check());
    this.inputs.set(node.id, input);
  }

  get work() {
    const values = [...this.inputs].filter(([, input]) => input.value).map(([id, input]) => [id, input.value]);
    return { cuts: [...this.marks], values: Object.fromEntries(values), written: this.find("textarea").value };
  }

  set work({ cuts = [], values = {}, written = "" }) {
    this.find("textarea").value = written;
    this.marks = new Set(cuts);
    for (const [id, input] of this.inputs) input.value = values[id] ?? "";
  }

  // `cleared` is what Undo would bring back. It is kept too, until the student starts again.
  save(cleared) {
    this.store.set(`work ${this.tree.id}`, { ...this.work, cleared });
    this.show();
  }

  get cleared() {
    return this.store.get(`work ${this.tree.id}`)?.cleared;
  }

  choose(node) {
    if (!node.branch) return;
    if (!this.marks.delete(node.id)) this.marks.add(node.id);
    this.save();
  }

  clear() {
    const { work, cleared } = this;
    this.work = cleared ?? {};
    this.save(work.cuts.length || Object.keys(work.values).length || work.written ? work : undefined);
  }

  show(mistake = null, verdict = "") {
    const { find, drawing, marks, inputs } = this;
    this.mistake = mistake;
    drawing.show(drawing.nodes.map(({ id }) => ({
      classes: [marks.has(id) && "struck", id === mistake?.node.id && "mistake"].filter(Boolean),
      label: inputs.get(id)?.value, // for paper, where the inputs are not shown
    })));
    for (const node of drawing.nodes) {
      if (node.branch) node.shape.setAttribute("aria-checked", marks.has(node.id));
      inputs.get(node.id)?.classList.toggle("unread", node.unread);
      inputs.get(node.id)?.classList.toggle("mistake", node === mistake?.node && Boolean(mistake.typed));
    }
    find(".written-copy").textContent = find("textarea").value;
    find(".verdict").textContent = verdict;
    find(".feedback").className = `feedback ${mistake ? "wrong" : verdict && "right"}`;
    find(".feedback").parentNode.scrollTop = 0;
    find("[data-do=showStep]").hidden = !mistake;
    find("[data-do=clear]").textContent = this.cleared ? "Undo" : "Clear";
  }

  check() {
    for (const [index, step] of this.tree.steps.entries()) {
      const mistake = this.mistakeAt(step);
      if (!mistake) continue;
      this.show({ ...mistake, position: index + 1 }, `First mistake: ${mistake.text}`);
      return this.panel.viewport.reveal(mistake.node.at);
    }
    this.show(null, `All correct. ${this.tree.outcome}`);
  }

  mistakeAt(step) {
    const node = this.drawing.nodes[step.node];
    if (step.why && this.marks.has(node.id)) {
      return { node, text: `${this.drawing.describe(node)} should not be cut. ${step.why}` };
    }
    if (step.event === "cut") return this.mistakeInCut(step);
    if (step.event !== "return") return null;
    const text = faultIn(this.inputs.get(node.id).value.trim(), node.name, step, this.tree.averaged);
    return text && { node, typed: true, text };
  }

  mistakeInCut(step) {
    const typed = (node) => this.inputs.get(node.id)?.value.trim();
    const below = (node) => [node, ...node.children.flatMap(below)];
    // Striking all of a node's branches says as much as striking the one above it.
    const struck = (node) => this.marks.has(node.id) || (node.children.length && node.children.every(struck));
    const skipped = step.skipped.map((id) => this.drawing.nodes[id]);
    const missed = skipped.find((node) => !struck(node));
    if (missed) return { node: missed, text: `${this.drawing.describe(missed)} should be cut. ${step.text}` };
    const node = skipped.flatMap(below).find(typed);
    return node && { node, typed: true, text: `${node.name} is never reached, so it has no value. ${step.text}` };
  }
}
