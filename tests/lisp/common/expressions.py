"""Random well-formed Lisp expressions. Most are well typed, and a few of each kind are not."""

from random import Random

# In a pattern, a capital stands for an expression of that kind: Integer, List, Test, Any, Rational,
# String, Float, or a Procedure of one integer. `@` is a variable in scope and `$` is a new one,
# which is in scope after the first `|`. A `!` makes RETURN-FROM possible from there on.
PATTERNS = {
    "I": """(+ I I); (- I I I); (* I I); (- I); (1+ I); (abs I); (max I I I); (min I I); (mod I I)
        (rem I I); (floor R I); (ceiling R); (round R I); (truncate I I); (length L); (signum I)
        (gcd I I); (if T I I); (cond (T I) (T I) (t I)); (progn A I); (prog1 I A); (setq @ I)
        (incf @ I); (decf @); (let (($ I)) | A I); (let* (($ I) | ($ I)) I); (funcall P I)
        (apply #'+ L); (reduce #'- L :initial-value I); (count I L); (count-if #'oddp L)
        (case I (0 I) ((1 2) I) (t I)); (block out ! A I); (catch 'ball A I); (or (car L) I)
        (unwind-protect I A); (let ((*special* I)) A (dynamic)); *special*
        (setq *special* I)
        (dotimes ($ 3 7) | (progn A)); (loop for $ in L | sum I)
        (loop for $ from 0 to 2 | maximize I)
        (flet ((f ($) | I)) (+ (f 1) (f 2))); (nth-value 1 (floor I I)); (princ I); (length S)
        (multiple-value-bind (q r) (floor I 3) (- q r)); (aref (vector I I) (mod I 2))
        (do ((n 0 (1+ n)) ($ I (+ n 2))) | ((> n 1) I) (progn A))
        (let ((v (vector 1 2))) (incf (aref v 1) I))
        (let ((h (make-hash-table :test 'equal))) (setf (gethash L h) I) (gethash L h 0))""",
    "L": """(list I I); (list I I I I); (cons I L); (cdr L); (cddr L); (append L L); (reverse L)
        (mapcar P L); (mapcar #'+ L L); (remove I L); (remove-if #'evenp L); (member I L)
        (remove-if-not #'plusp L :count 1); (last L); (butlast L); (nthcdr I L); (subseq L 1)
        (sort (copy-list L) #'<); (sort (copy-list L) #'>= :key #'abs); (remove-duplicates L)
        (if T L L); (when T L); (let (($ I)) | L); (loop for $ in L | when T collect I)
        (loop for $ from 3 above 0 | append L); (loop for $ in L | while T collect I)
        (mapcan (lambda ($) | (list I)) L); `(1 ,I ,@L 2); (substitute I I L); (union L L)
        (intersection L L); (set-difference L L); (adjoin I L); (multiple-value-list (round I I))
        (let ((l (copy-list L))) (push I l) (setf (car l) I) (pop l) l); (map 'list P L)
        (mapcar #'funcall (loop for n below 2 collect (let (($ n)) | (lambda () I))))
        (let ((l (list I I I))) (rotatef (car l) (third l)) (nreverse l))
        (delete I (copy-list L))""",
    "T": """(< I I); (<= I I I); (> R R); (= R R); (/= I I); (zerop I); (evenp I); (plusp R)
        (null L); (not T); (and T T); (or T T); (atom A); (consp A); (listp A); (numberp A)
        (eql A I); (equal A A); (equalp A A); (member I L); (every P L); (some #'oddp L)
        (string< S S); (string-equal S S); (position I L); (find-if #'minusp L); (< F F)
        (subsetp L L); (dolist ($ L) | (when T (return I))); (symbolp A); (stringp A)""",
    "R": "I; I; (/ R R); (+ R R); (- R R); (* R R); (expt R (mod I 3)); (max R R); (mod R R)",
    "F": "(+ F F); (- F F); (* F F); (/ F F); (float R); (abs F); (max F F); (+ F 1); (/ F 3)",
    "S": """(concatenate 'string S S); (string-upcase S); (reverse S); (subseq S 1)
        (princ-to-string A); (prin1-to-string A); (format nil "~A|~5D|~S" A I A)
        (format nil "~{~A~^,~}" L); (format nil "~,2F ~$ ~7,1F ~F" F F R F); (string-trim "a" S)
        (format nil "~:[n~:P~;y~4@A~]" T I); (remove #\\a S)""",
    "P": "(lambda ($) | I); (lambda ($ &optional (o 1)) | (+ o I)); #'1+; #'-; 'abs",
    "A": "I; I; L; L; T; R; S; F; (car L); (cadr L); (nth I L); (cons A A); (values A A); (values)",
}
LEAVES = {
    "I": ["0", "1", "2", "3", "-1", "-7", "12", "99999999999"],
    "L": ["nil", "'(1)", "'(3 1 2)", "'(2 -2 0 2 5)"],
    "T": ["t", "nil", "0"],
    "R": ["1/2", "-7/3", "2"],
    "F": ["0.5", "-2.25", "0.1", "1e10", "3.14159", "7.0"],
    "S": ['""', '"a"', '"Banana"'],
    "P": ["#'1-"],
    "A": ["'x", "#\\c", "t", "'(a (b) . c)", ":k"],
}
PRELUDE = ["(defvar *special* 0)", "(defun dynamic () *special*)"]


def _expression(random, kind, depth, names, can_leave):
    if random.random() < 0.01:
        kind = random.choice("ILTS")
    if kind == "I" and random.random() < 0.04:
        return "(return-from out 5)" if can_leave else "(catch 'ball (throw 'ball 6))"
    if depth == 0 or random.random() < 0.1:
        return random.choice(names if kind == "I" and random.random() < 0.5 else LEAVES[kind])
    pattern = random.choice(PATTERNS[kind].replace("\n", "; ").split("; ")).strip()
    text, fresh, in_string = "", [], False
    for char in pattern:
        in_string ^= char == '"'
        if in_string:
            text += char
        elif char in PATTERNS:
            text += _expression(random, char, depth - 1, names, can_leave)
        elif char == "@" and not text.endswith(","):
            text += random.choice([name for name in names if not name.startswith("i")])
        elif char == "$":
            # A loop's own variable is never assigned, so that every loop ends.
            is_counter = pattern.startswith(("(loop", "(dotimes"))
            fresh.append(random.choice("ab") if not is_counter else f"i{depth}")
            text += fresh[-1]
        elif char == "|":
            names = names + fresh
        elif char == "!":
            can_leave = True
        else:
            text += char
    return text


def expressions(seed, count):
    """Half are in a function, which is compiled, and half at top level, where many are not."""
    random = Random(seed)
    for index in range(count):
        body = _expression(
            random, random.choice("IILLTSA"), random.randint(1, 4), ["a", "b"], False
        )
        yield f"(let ((a 4) (b -2)) {body})" if index % 2 else f"((lambda (a b) {body}) 4 -2)"
