// The Exercises tab: a fresh tree to practise on. Its seed and options bring it back tomorrow.

class ExerciseTab {
  constructor(section, { python, store, settings }) {
    const find = (selector) => section.querySelector(selector);
    Object.assign(this, { find, python, store, panel: new Panel(find(".output"), store) });
    const { seed = this.freshSeed(), options = settings.conventions } = store.get("exercise") ?? {};
    this.options = new Options(find(".options"), () => this.make(this.seed));
    this.options.values = options;
    find(".fresh").addEventListener("click", () => this.make(this.freshSeed()));
    this.make(seed);
  }

  freshSeed() {
    return Math.floor(Math.random() * 100_000);
  }

  async make(seed) {
    const request = (this.request = { seed, options: this.options.values });
    this.seed = seed;
    this.store.set("exercise", request);
    this.find(".output").inert = true;
    const { tree, error } = await this.python.ask("exercise", request);
    if (request !== this.request) return;
    this.find(".error").textContent = error?.message ?? "";
    if (error) return;
    this.find(".output").inert = this.panel.viewport.moved = false;
    this.panel.load(tree, "practise");
  }
}
