"Common Lisp's ways to name a tree, so that a handout's definitions can be pasted into Hy."

(import hy.models [Expression])


(defn call-of? [operators form]
  (and (isinstance form Expression) form (in (.lower (str (get form 0))) operators)))

(defn as-written [form compiler]
  "A form's own text, at its own line and column, since Hy reads some of Lisp's numbers its own way.
  A form that another macro made has no text, and is printed instead."
  (setv lines  (cut (.split (or compiler.source "") "\n") (- form.start-line 1) form.end-line)
        margin (- form.start-column 1))
  (when lines
    (setv (get lines -1) (cut (get lines -1) form.end-column)
          (get lines 0)  (+ (* "\n" (- form.start-line 1)) (* " " margin) (cut (get lines 0) margin None))))
  (setv text (.join "\n" lines))
  (if (reads-as? text form) text (.lstrip (hy.repr form) "'")))

(defn reads-as? [text form]
  (try
    (= (hy.repr (list (hy.read-many text))) (hy.repr [form]))
    (except [SyntaxError] False)))

(defn tree-form [form compiler]
  "Hy code for a value: a quoted tree or a number is read as Lisp, and (list …) builds a node."
  (cond
    (call-of? ["quote" "quasiquote"] form)
      `(hy.I.lisp/literal.parse-tree
         (hy.I.lisp/reader/source.Source ~(as-written (get form 1) compiler) ~(str compiler.filename)))
    (call-of? ["list"] form)
      `[~@(gfor child (cut form 1 None) (tree-form child compiler))]
    (hy.I.re.fullmatch r"'[-+]?\d[\d/.]*" (hy.repr form))
      (tree-form `(quote ~form) compiler)
    True
      form))

(defn definition [name value documentation compiler]
  "Lisp ignores letter case, so the name is bound as written, in lower case and in upper case."
  (when (not (isinstance documentation #(str (type None))))
    (raise (SyntaxError f"the definition of {name} goes on after its value")))
  `(setv ~name ~(tree-form value compiler)
         ~@(gfor spelling [(.lower name) (.upper name)]
                 part [(hy.models.Symbol spelling) name]
                 part)))


(defmacro defconstant [_hy-compiler name value [documentation None]]
  "Name a tree: (defconstant tree22 '((1 2) (3 4)))."
  (definition name value documentation _hy-compiler))

(defmacro defparameter [_hy-compiler name value [documentation None]]
  "The same as defconstant."
  (definition name value documentation _hy-compiler))

(defmacro defvar [_hy-compiler name value [documentation None]]
  "The same as defconstant. Unlike Lisp's, it replaces a value that the name already has."
  (definition name value documentation _hy-compiler))
