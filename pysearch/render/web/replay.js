// Watching: position 0 is before the search, then one for each step, then one for the outcome.

const PACE = { cut: 2400, other: 850 }; // milliseconds on a step

class Replay {
  keys = {
    ArrowRight: "forward", PageDown: "forward", ArrowLeft: "back", PageUp: "back",
    Home: "first", End: "last", " ": "play", c: "nextCut", C: "nextCut",
  };

  actions = {
    first: () => this.go(0),
    back: () => this.go(this.position - 1),
    play: () => this.toggle(),
    forward: () => this.go(this.position + 1),
    nextCut: () => this.go(this.cuts.find((cut) => cut.position > this.position)?.position ?? this.end),
    last: () => this.go(this.end),
  };

  constructor({ find, viewport }) {
    Object.assign(this, { find, viewport, slider: find("[type=range]") });
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
  }

  load(tree, drawing) {
    const { steps = [] } = tree;
    Object.assign(this, { tree, drawing, position: 0, end: steps.length + 1 });
    this.slider.max = this.end;
    this.find(".cuts").replaceChildren();
    this.cuts = steps.flatMap((step, index) => {
      if (step.event !== "cut") return [];
      const item = this.find(".cuts").appendChild(document.createElement("li"));
      const button = item.appendChild(document.createElement("button"));
      button.textContent = step.text;
      button.addEventListener("click", () => this.go(index + 1));
      return [{ item, position: index + 1 }];
    });
    const bounded = steps.some((step) => step.window);
    for (const bound of [".now-alpha", ".now-beta"]) this.find(bound).parentNode.hidden = !bounded;
    for (const part of ["[data-do=nextCut]", "h2"]) this.find(part).hidden = !this.cuts.length;
  }

  enter() {
    this.drawing.expose();
    this.go(this.position);
  }

  leave() {
    if (this.playing) this.toggle();
  }

  go(position, playing = false) {
    this.position = Math.max(0, Math.min(position, this.end));
    clearTimeout(this.timer);
    this.playing = playing && this.position < this.end;
    const step = this.tree.steps[this.position - 1];
    if (this.playing) {
      this.timer = setTimeout(() => this.go(this.position + 1, true), PACE[step?.event] ?? PACE.other);
    }
    const states = this.states(this.position);
    this.drawing.show(states);
    this.tell(step, states);
    this.listCuts();
    this.viewport.reveal(this.focus.at);
  }

  get focus() {
    return this.drawing.nodes[this.tree.steps[this.position - 1]?.node ?? 0];
  }

  toggle() {
    if (this.playing) this.go(this.position);
    else this.go(this.position === this.end ? 0 : this.position + 1, true);
  }

  states(position) {
    const current = this.tree.steps[position - 1];
    const states = this.tree.nodes.map(() => ({ classes: ["waiting"] }));
    for (const { event, node, label, window, skipped = [] } of this.tree.steps.slice(0, position)) {
      const state = states[node];
      state.classes = event === "read" || event === "return" ? [] : ["open-node"];
      state.label = label ?? state.label;
      state.window = window ?? state.window;
      for (const child of skipped) states[child].classes = ["struck"];
    }
    states[current?.node]?.classes.push("current");
    states[current?.cause]?.classes.push("cause");
    if (position === this.end) {
      for (const node of this.tree.principal) states[node].classes.push("principal");
    }
    return states;
  }

  tell(step, states) {
    const { find, tree, position, focus } = this;
    const owner = focus.children.length ? focus : this.drawing.nodes[focus.parent] ?? focus;
    const [alpha, beta] = states[owner.id].window ?? ["–", "–"];
    const read = tree.steps.slice(0, position).filter(({ event }) => event === "read").length;
    const opening = "Press Play, or step forward, to follow the search.";
    const reason = step?.text ?? (position ? tree.outcome : opening);
    find(".now-node").textContent = owner.name || "–";
    find(".now-alpha").textContent = alpha;
    find(".now-beta").textContent = beta;
    find(".now-leaves").textContent = `${read} of ${tree.size}`;
    find(".reason").textContent = reason;
    find(".reason").className = `reason ${step?.event ?? (position ? "done" : "")}`;
    find(".position").textContent = `${Math.min(position, tree.steps.length)} / ${tree.steps.length}`;
    find("[data-do=play]").textContent = this.playing ? "Pause" : "Play";
    this.slider.value = position;
  }

  listCuts() {
    const made = this.cuts.filter((cut) => cut.position <= this.position).length;
    this.cuts.forEach(({ item }, index) => (item.hidden = index >= made));
    this.find(".cuts").scrollTop = this.find(".cuts").scrollHeight;
  }
}
