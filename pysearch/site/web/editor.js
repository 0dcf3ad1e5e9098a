// A CodeMirror editor that can mark an error. `cm` is the vendored bundle.

const LANGUAGES = { lsp: cm.commonLisp, hy: cm.commonLisp, py: cm.python };

class Editor {
  marks = new cm.Compartment();

  // `keys` maps CodeMirror's key names to functions. In `code`, Tab indents.
  constructor(parent, { label, onEdit, code = false, keys = {} }) {
    this.extensions = [
      cm.history(),
      cm.bracketMatching(),
      cm.syntaxHighlighting(cm.classHighlighter),
      code ? [cm.lineNumbers(), cm.keymap.of([cm.indentWithTab])] : cm.EditorView.lineWrapping,
      cm.keymap.of(Object.entries(keys).map(([key, action]) => ({ key, run: () => (action(), true) }))),
      cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap]),
      cm.EditorView.contentAttributes.of({ "aria-label": label }),
      cm.EditorView.domEventHandlers({ drop: ({ dataTransfer }) => dataTransfer.files.length > 0 }), // the page opens files
      cm.EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit(this.text)),
      this.marks.of([]),
    ];
    this.view = new cm.EditorView({ parent });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  // Begin on another text, with nothing to undo.
  open(doc, suffix = "lsp") {
    const language = [cm.StreamLanguage.define(LANGUAGES[suffix]), cm.indentUnit.of(suffix === "py" ? "    " : "  ")];
    this.view.setState(cm.EditorState.create({ doc, extensions: [this.extensions, language] }));
  }

  // Change the whole text, as one edit that can be undone.
  replace(insert) {
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({ changes, annotations: cm.isolateHistory.of("full"), effects: this.marks.reconfigure([]) });
  }

  undo() {
    cm.undo(this.view);
  }

  // Mark a line and, if there is one, a column, which Python counts in code points. Or mark nothing.
  mark({ line, column } = {}, reveal = false) {
    const { doc } = this.view.state;
    if (!line || line > doc.lines) return this.view.dispatch({ effects: this.marks.reconfigure([]) });
    const { from, to, text } = doc.line(line);
    const at = from + [...text].slice(0, (column ?? 1) - 1).join("").length;
    const marks = [cm.Decoration.line({ class: "faulty" }).range(from)];
    if (column && at < to) marks.push(cm.Decoration.mark({ class: "fault" }).range(at, at + 1));
    // They hold for this text only, and go at the next edit.
    const shown = cm.EditorView.decorations.of((view) => cm.Decoration.set(view.state.doc === doc ? marks : []));
    this.view.dispatch({ effects: [this.marks.reconfigure(shown), ...(reveal ? [cm.EditorView.scrollIntoView(at)] : [])] });
  }
}
