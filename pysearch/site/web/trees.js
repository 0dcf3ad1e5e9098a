// The Tree tab: a text and its picture, kept in step.
//
// A draft is { text, options, name, title, id }. `name` is the chosen one of the text's trees.
// It gets an `id` at the student's first change, and is from then on kept among their own.

const MAX_DRAFTS = 50;
const CONVENTIONS = ["ties", "fail", "order", "deep-cuts", "pruning"];

class TreeTab {
  constructor(section, { python, store, settings }) {
    const find = (selector) => section.querySelector(selector);
    Object.assign(this, { section, find, python, store, settings });
    this.panel = new Panel(find(".output"), store);
    this.panel.modes.edit = new Editing(this.panel, this.edit.bind(this), () => this.editor.undo());
    this.editor = new Editor(find(".editor"), { label: "The tree as text", onEdit: (text) => this.change({ text }) });
    this.options = new Options(find(".options"), (options) => this.update({ options }));
    this.panel.section.addEventListener("mode", ({ detail }) => {
      section.dataset.mode = detail;
      if (this.drawn) store.set("mode", detail);
    });
    find(".library").addEventListener("change", ({ target }) => this.choose(this.library[target.value]));
    find(".names select").addEventListener("change", ({ target }) => this.update({ name: target.value }));
    find(".cases select").addEventListener("change", () => this.show());
    find(".share").addEventListener("click", () => this.share());
    for (const button of find(".save").children) button.addEventListener("click", () => this.save(button.value));
    addEventListener("hashchange", () => this.follow());

    this.panel.load(settings.example, "watch");
    this.open(store.get("draft") ?? { ...settings.library[0].drafts[0], options: settings.conventions });
    this.follow();
  }

  follow() {
    const draft = linked(location.hash);
    if (!draft) return;
    history.replaceState(null, "", location.pathname); // or a reload would undo later changes
    showTab("tree");
    if (draft.error) announce(draft.error);
    else this.open(draft, "watch");
  }

  open(draft, mode) {
    this.editor.open(draft.text);
    this.options.values = draft.options ?? {};
    this.draft = { ...draft, options: this.options.values };
    Object.assign(this, { mode, opened: true });
    this.update();
  }

  // A course's tree or an example is searched by the conventions that the student has picked.
  choose(draft) {
    const picked = Object.entries(this.draft.options).filter(([name]) => CONVENTIONS.includes(name));
    this.open({ ...draft, options: draft.id ? draft.options : { ...Object.fromEntries(picked), ...draft.options } });
  }

  async openFile(file) {
    const { text, error } = await this.python.read(file);
    if (error) announce(error.message);
    else this.choose({ text, title: file.name, id: String(Math.random()) });
  }

  change(changes) {
    this.opened = false;
    this.update({ ...changes, ...(!this.draft.id && { id: String(Math.random()), title: undefined }) });
  }

  update(changes = {}) {
    const draft = (this.draft = { ...this.draft, ...changes });
    const others = (this.store.get("drafts") ?? []).filter(({ id }) => id !== draft.id);
    const drafts = draft.id ? [draft, ...others].slice(0, MAX_DRAFTS) : others;
    this.store.set("draft", draft);
    this.store.set("drafts", drafts);
    this.list(drafts);
    this.drawing ??= this.draw().finally(() => (this.drawing = null));
  }

  list(own) {
    const select = this.find(".library");
    const groups = [{ label: "Yours", drafts: own }, ...this.settings.library];
    const isOpen = ({ id, text }) => id === this.draft.id && text === this.draft.text;
    if (!groups.some(({ drafts }) => drafts.some(isOpen))) groups.unshift({ label: "Opened", drafts: [this.draft] });
    this.library = groups.flatMap(({ drafts }) => drafts);
    select.replaceChildren(...groups.filter(({ drafts }) => drafts.length).map(({ label, drafts }) => {
      const group = Object.assign(document.createElement("optgroup"), { label });
      const nameOf = ({ title, text }) => title || text.slice(0, 40).trim() || "(empty)";
      group.append(...drafts.map((draft) => new Option(nameOf(draft), this.library.indexOf(draft))));
      return group;
    }));
    select.value = this.library.findIndex(isOpen);
  }

  // Only the latest draft is drawn, however many changes came while Python was busy.
  async draw() {
    for (let draft; draft !== this.draft;) {
      draft = this.draft;
      this.response = await this.python.ask("draw", this.request);
    }
    const { error, notices = [], names = [], name, panels, answer = "" } = this.response;
    this.editor.mark(error, this.opened);
    this.find(".answer-line").textContent = answer;
    this.find(".error").textContent = error ? `${error.line ? `Line ${error.line}: ` : ""}${error.message}` : "";
    this.find(".notices").textContent = notices.join("\n");
    this.offer(".names", names, names.indexOf(name));
    this.offer(".cases", panels?.map(({ title }) => title) ?? [], 0);
    this.find(".output").inert = !panels; // the last picture stays, faded
    for (const button of this.section.querySelectorAll(".share, .save button")) button.disabled = !panels;
    if (panels) this.show();
  }

  get request() {
    const { text, options, name = "", title = "" } = this.draft;
    return { text, options, name, title };
  }

  offer(selector, choices, chosen) {
    const select = this.find(`${selector} select`);
    this.find(selector).hidden = choices.length < 2;
    select.replaceChildren(...choices.map((choice) => new Option(choice)));
    select.selectedIndex = chosen;
  }

  show() {
    const { panel, opened } = this;
    const tree = this.response.panels[this.find(".cases select").selectedIndex];
    const touched = panel.section.dataset.mode !== "watch" || panel.modes.watch.position;
    const wanted = this.mode ?? (this.drawn || touched ? panel.section.dataset.mode : this.store.get("mode") ?? "watch");
    const position = tree.id === panel.tree.id ? panel.modes.watch.position : Infinity;
    Object.assign(this, { drawn: true, mode: null, opened: false });
    if (opened && tree.id !== panel.tree.id) panel.viewport.moved = false;
    panel.load(tree, wanted === "edit" && !tree.outline ? "watch" : wanted);
    if (panel.section.dataset.mode === "watch") panel.watch(position);
  }

  async edit(operation, path, value) {
    await this.drawing;
    const { title, ...request } = this.request;
    const { text, options, chosen, error } = await this.python.ask("edit", { ...request, operation, path, value });
    if (error) return error.message;
    if (this.panel.modes.edit.path === path) this.panel.modes.edit.path = chosen;
    this.options.values = this.draft.options = options;
    this.editor.replace(text);
    await this.drawing;
  }

  share() {
    const { shared } = this.response;
    const { branching, levels, ...options } = { ...this.draft.options, ...shared.options };
    const dialog = document.getElementById("link");
    dialog.querySelector("input").value = linkTo({ ...shared, options });
    dialog.showModal();
    dialog.querySelector("input").select();
  }

  async save(format) {
    const { svg, error } = await this.python.ask("picture", { ...this.request, case: this.find(".cases select").selectedIndex });
    if (error) return announce(error.message);
    const name = `${this.response.shared.title || "tree"}.${format}`;
    download(name, format === "svg" ? svg : await rasterised(svg), format === "svg" ? "image/svg+xml" : "image/png");
  }
}

async function rasterised(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const scale = Math.min(2, 16_000 / image.width, Math.sqrt(16e6 / image.width / image.height)); // what a phone's canvas holds
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width * scale, height: image.height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
