"""From text to forms and back: the grammar, its parser, and handouts with Lisp among the prose."""
