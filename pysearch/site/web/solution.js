// The Solution tab. Code runs in a worker of its own, so that Stop disturbs nothing else.

class SolutionTab {
  constructor(section, { python, store, settings, tab }) {
    const find = (selector) => section.querySelector(selector);
    Object.assign(this, { find, store, settings, tab, reader: python, python: new Python(settings) });
    const keys = { "Mod-Enter": () => this.check(), "Shift-Enter": () => this.run() };
    this.editor = new Editor(find(".editor"), { label: "Your solution", code: true, keys, onEdit: () => this.keep() });
    this.python.addEventListener("output", ({ detail }) => find(".console").append(detail));
    this.python.addEventListener("started", () => this.doing && this.say(this.doing));
    const on = (selector, type, action) => find(selector).addEventListener(type, action);
    on(".language", "change", ({ target }) => this.open(target.value));
    on(".expression", "input", () => this.keep());
    on(".download", "click", () => download(this.name, this.editor.text, "text/plain"));
    on(".check", "click", () => this.check());
    on(".stop", "click", () => this.stop());
    on(".draw", "click", () => this.draw());
    on(".call", "submit", (event) => (event.preventDefault(), this.run()));
    addEventListener("storage", () => this.kept.text === this.editor.text || this.open(this.suffix)); // another tab
    this.open(store.get("language") ?? "lsp");
    this.python.ask("prepare");
  }

  get name() {
    return `solution.${this.suffix}`;
  }

  get kept() {
    return this.store.get(this.name) ?? this.settings.starters[this.suffix];
  }

  open(suffix) {
    this.find(".language").value = this.suffix = suffix;
    this.store.set("language", suffix);
    this.editor.open(this.kept.text, suffix);
    this.find(".expression").value = this.kept.expression;
  }

  keep() {
    this.store.set(this.name, { text: this.editor.text, expression: this.find(".expression").value });
  }

  async openFile(file) {
    this.say(`Opening ${file.name}…`);
    const { text, error } = await this.reader.read(file);
    this.say(error?.message ?? "Run it, or check it.", error && "wrong");
    if (error) return;
    this.open(file.name.toLowerCase().match(/\.(py|hy)$/)?.[1] ?? "lsp");
    const harmless = [text, this.settings.starters[this.suffix].text].includes(this.editor.text);
    if (harmless || confirm(`Replace the solution in the editor with ${file.name}?`)) this.editor.replace(text);
  }

  say(text, tone = "") {
    this.find(".status").textContent = text;
    this.find(".status").className = `status ${tone}`;
  }

  async ask(doing, name, parameters, options) {
    const { find } = this;
    const busy = (doing) => {
      this.doing = doing;
      for (const button of [".check", ".run"]) find(button).ariaDisabled = Boolean(doing); // these keep the focus
      find(".stop").disabled = !doing;
    };
    busy(doing);
    this.editor.mark();
    find(".report").hidden = true;
    find(".console").replaceChildren();
    this.say(this.python.ready ? doing : "Starting Python…");
    const response = await this.python.ask(name, { text: this.editor.text, name: this.name, ...parameters }, options);
    busy(null);
    if (response.error) this.say(response.error.message, "wrong");
    this.editor.mark(response.error ?? response.place, true);
    find(".status").scrollIntoView({ block: "nearest" });
    return response.error ? null : response;
  }

  stop() {
    this.python.stop("Stopped. Your solution is as you left it.");
    this.python.ask("prepare");
    this.editor.view.focus();
  }

  async run() {
    if (this.doing) return;
    const drafts = [...this.settings.library.flatMap(({ drafts }) => drafts), this.tab("tree").draft];
    if (await this.ask("Running…", "run", { expression: this.find(".expression").value, drafts })) this.say("Done.");
  }

  async check() {
    if (this.doing) return;
    const { find } = this;
    const report = await this.ask("Checking…", "check", { assignment: this.settings.assignment }, { ticking: true });
    if (!report) return;
    this.say(report.headline, report.passed ? "right" : "wrong");
    find(".report").hidden = false;
    find(".diagnosis").textContent = report.diagnosis;
    find(".remarks").textContent = report.remarks.join("\n");
    find(".example").hidden = !(this.example = report.example);
    const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
    const lines = Object.entries(report.example?.lines ?? {});
    find(".example dl").replaceChildren(...lines.flatMap(([label, text]) => [element("dt", label), element("dd", text)]));
    find("table").replaceChildren();
    for (const [row, cells] of report.table.entries()) {
      find("table").insertRow().append(...cells.map((text, column) => element(row && column ? "td" : "th", text)));
    }
  }

  draw() {
    showTab("tree");
    this.tab("tree").open(this.example.draft, "watch");
    document.querySelector("nav [aria-current]").focus();
    this.tab("tree").find(".output").scrollIntoView({ block: "nearest" });
  }
}
