// Watching: position 0 is before the search, then one for each step, then one for the outcome.

const PACE = { cut: 2400, other: 850 }; // milliseconds on a step

class Replay {
  constructor(find, tree, drawing, view) {
    Object.assign(this, { find, tree, drawing, view, position: 0, end: tree.steps.length + 1 });
    this.slider = find("[type=range]");
    this.slider.max = this.end;
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    this.cuts = tree.steps.flatMap((step, index) => {
      if (step.event !== "cut") return [];
      const item = find(".cuts").appendChild(document.createElement("li"));
      const button = item.appendChild(document.createElement("button"));
      button.textContent = step.text;
      button.addEventListener("click", () => this.go(index + 1));
      return [{ item, position: index + 1 }];
    });
  }

  go(position, playing = false) {
    this.position = Math.max(0, Math.min(position, this.end));
    clearTimeout(this.timer);
    this.playing = playing && this.position < this.end;
    const step = this.tree.steps[this.position - 1];
    if (this.playing) {
      this.timer = setTimeout(() => this.go(this.position + 1, true), PACE[step?.event] ?? PACE.other);
    }
    const states = this.states(step);
    this.drawing.show(states);
    this.tell(step, states);
    this.view.reveal(this.focus.at);
  }

  get focus() {
    return this.drawing.nodes[this.tree.steps[this.position - 1]?.node ?? 0];
  }

  toggle() {
    if (this.playing) this.go(this.position);
    else this.go(this.position === this.end ? 0 : this.position + 1, true);
  }

  nextCut() {
    this.go(this.cuts.find((cut) => cut.position > this.position)?.position ?? this.end);
  }

  states(current) {
    const states = this.tree.nodes.map(() => ({ classes: ["waiting"] }));
    for (const { event, node, label, window, skipped = [] } of this.tree.steps.slice(0, this.position)) {
      const state = states[node];
      state.classes = event === "read" || event === "return" ? [] : ["open-node"];
      state.label = label ?? state.label;
      state.window = window ?? state.window;
      for (const child of skipped) states[child].classes = ["struck"];
    }
    states[current?.node]?.classes.push("current");
    states[current?.cause]?.classes.push("cause");
    if (this.position === this.end) {
      for (const node of this.tree.principal) states[node].classes.push("principal");
    }
    return states;
  }

  tell(step, states) {
    const { find, tree, position, focus } = this;
    const owner = focus.name ? focus : this.drawing.nodes[focus.parent] ?? focus;
    const [alpha, beta] = states[owner.id].window ?? ["–", "–"];
    const read = tree.steps.slice(0, position).filter(({ event }) => event === "read").length;
    const opening = "Press Play, or step forward, to follow the search.";
    find(".now-node").textContent = owner.name || "–";
    find(".now-alpha").textContent = alpha;
    find(".now-beta").textContent = beta;
    find(".now-leaves").textContent = `${read} of ${tree.size}`;
    find(".reason").textContent = step?.text ?? (position ? tree.outcome : opening);
    find(".reason").className = `reason ${step?.event ?? (position ? "done" : "")}`;
    find(".position").textContent = `${Math.min(position, tree.steps.length)} / ${tree.steps.length}`;
    find("[data-do=play]").textContent = this.playing ? "Pause" : "Play";
    for (const cut of this.cuts) cut.item.hidden = cut.position > position;
    this.slider.value = position;
  }
}
