// The parts of CodeMirror that the playground uses.

export { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory, undo } from "@codemirror/commands";
export { bracketMatching, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
export { commonLisp } from "@codemirror/legacy-modes/mode/commonlisp";
export { python } from "@codemirror/legacy-modes/mode/python";
export { Compartment, EditorState } from "@codemirror/state";
export { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
export { classHighlighter } from "@lezer/highlight";
