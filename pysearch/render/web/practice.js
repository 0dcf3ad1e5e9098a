// Practising: the student's marks and values, held to the recorded steps in their order.

const signed = (text) => text.replace("<=", "≤").replace(">=", "≥");

// Split what was typed, or a recorded label, into a sign (or none) and a number.
function parse(text) {
  const plain = signed(text).toLowerCase().replace(/\s/g, "").replace(/[−–]/g, "-").replace(/inf(inity)?/, "∞");
  const [, sign, number] = plain.match(/^=?([≤≥]?)\+?(.*)$/);
  return { sign, number };
}

// The second number is the recorded one, which lacks its middle if it is very long.
function sameNumber(a, b) {
  const [head, tail] = b.split("…");
  if (a === b || (tail && a.startsWith(head) && a.endsWith(tail))) return true;
  if ([a, b].every((text) => /^-?\d+$/.test(text))) return BigInt(a) === BigInt(b);
  const value = (text) => text.split("/").map((part) => Number(part || NaN)).reduce((x, y) => x / y);
  return value(a) === value(b);
}

class Practice {
  constructor(find, tree, drawing, view) {
    Object.assign(this, { find, tree, drawing, view, marks: new Set(), inputs: new Map() });
    for (const node of drawing.nodes) {
      if (node.name) this.addInput(node);
      for (const part of node.branch ? [node.branch, node.shape] : []) {
        part.addEventListener("click", () => view.dragged || this.toggle(node));
        part.addEventListener("keydown", (event) => {
          if (event.key !== " " && event.key !== "Enter") return;
          event.preventDefault();
          this.toggle(node);
        });
      }
    }
    // Only the keyboard's focus pans: under a press, that would move the target before the click.
    find(".canvas").addEventListener("focusin", ({ target }) => {
      const node = drawing.nodes.find(({ id, shape }) => target === shape || target === this.inputs.get(id));
      if (node && target.matches(":focus-visible")) view.reveal(node.at);
    });
  }

  addInput(node) {
    const input = this.find(".canvas").appendChild(document.createElement("input"));
    const box = node.element.querySelector(".answer");
    for (const [side, length] of Object.entries({ left: "x", top: "y", width: "width", height: "height" })) {
      input.style[side] = `${box.getAttribute(length)}px`;
    }
    Object.assign(input, { className: "practising", placeholder: " ", autocomplete: "off" });
    input.setAttribute("aria-label", `Value of ${node.name}`);
    input.addEventListener("input", () => {
      if (/[<>]=/.test(input.value)) input.value = signed(input.value);
      this.show();
    });
    input.addEventListener("keydown", ({ key }) => key === "Enter" && this.tree.steps && this.check());
    this.inputs.set(node.id, input);
  }

  activate(active) {
    this.active = active;
    for (const node of this.drawing.nodes.slice(1)) {
      const attributes = { role: "checkbox", tabindex: 0, "aria-label": `Cut ${this.drawing.describe(node)}` };
      for (const [name, value] of Object.entries(attributes)) {
        if (active) node.shape.setAttribute(name, value);
        else node.shape.removeAttribute(name);
      }
    }
    if (active) this.show();
  }

  toggle(node) {
    if (!this.active) return;
    if (!this.marks.delete(node.id)) this.marks.add(node.id);
    this.show();
  }

  clear() {
    this.marks.clear();
    for (const input of this.inputs.values()) input.value = "";
    this.show();
  }

  show(mistake = null, verdict = "") {
    this.mistake = mistake;
    this.drawing.show(this.drawing.nodes.map(({ id }) => ({
      classes: [this.marks.has(id) && "struck", id === mistake?.node.id && "mistake"].filter(Boolean),
    })));
    for (const node of this.drawing.nodes) {
      node.shape.setAttribute("aria-checked", this.marks.has(node.id));
      this.inputs.get(node.id)?.classList.toggle("unread", node.unread);
      this.inputs.get(node.id)?.classList.toggle("mistake", node === mistake?.node && Boolean(mistake.typed));
    }
    this.find(".verdict").textContent = verdict;
    this.find(".verdict").className = `verdict ${mistake ? "wrong" : "right"}`;
    this.find("[data-do=showStep]").hidden = !mistake;
  }

  check() {
    for (const [index, step] of this.tree.steps.entries()) {
      const mistake = this.mistakeAt(step);
      if (!mistake) continue;
      this.show({ ...mistake, position: index + 1 }, `First mistake: ${mistake.text}`);
      return this.view.reveal(mistake.node.at);
    }
    this.show(null, `All correct. ${this.tree.outcome}`);
  }

  mistakeAt(step) {
    const node = this.drawing.nodes[step.node];
    if (step.why && this.marks.has(node.id)) {
      return { node, text: `${this.drawing.describe(node)} should not be cut. ${step.why}` };
    }
    if (step.event === "cut") return this.mistakeInCut(step);
    if (step.event === "return") return this.mistakeInValue(step, node);
  }

  mistakeInCut(step) {
    const typed = (node) => this.inputs.get(node.id)?.value.trim();
    const below = (node) => [node, ...node.children.flatMap(below)];
    // Striking all of a node's branches says as much as striking the one above it.
    const struck = (node) => this.marks.has(node.id) || (node.name && node.children.every(struck));
    const skipped = step.skipped.map((id) => this.drawing.nodes[id]);
    const missed = skipped.find((node) => !struck(node));
    if (missed) return { node: missed, text: `${this.drawing.describe(missed)} should be cut. ${step.text}` };
    const node = skipped.flatMap(below).find(typed);
    if (node) return { node, typed: true, text: `${node.name} is never reached, so it has no value. ${step.text}` };
  }

  mistakeInValue(step, node) {
    const typed = this.inputs.get(node.id).value.trim();
    const [given, right] = [parse(typed), parse(step.label)];
    const contrary = given.sign && right.sign && given.sign !== right.sign;
    if (sameNumber(given.number, right.number) && !contrary) return;
    const text = typed ? `${node.name} is not ${typed}. ${step.text}` : `${node.name} has no value yet. ${step.text}`;
    return { node, typed: true, text };
  }
}
