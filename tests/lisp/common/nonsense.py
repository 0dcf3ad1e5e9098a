"""Random forms that use every operator with no regard for what it takes."""

from random import Random

from lisp.common import operator_names
from lisp.common.runtime.operators import FUNCTIONS, MACROS, SPECIAL_FORMS

_ENDLESS = {"SLEEP", "LOOP", "DO", "DO*", "GO", "%WHILE", "QUIT", "EXIT", "BYE"}
_WORDS = r"""0 1 2 -1 3 1/2 0.5 1d300 1e38 99999999999999999999 nil t x y f s :test :key :start :end
    :count :from-end :initial-element :include &optional &rest &key &aux &whole "" "ab" "~A~{~A~}"
    "~v,vF" "~v@T~vR" #\a #() #(1) #2A((1)) 'x '(1) '((1)) 'list 'string #'car #'+ #'f for in from
    collect = with into when and else across being special setf values *standard-output*"""
_ATOMS = _WORDS.split()
_ATOMS += ["'(1 . 2)", "(x . y)", "(x)", "((x 1))", "(make-hash-table)", "(list 1 2)", "`(,x ,@y)"]


def nonsense(seed, count, endless=False):
    random = Random(seed)
    names = [name for names in operator_names().values() for name in names]
    names += [f"system::{x[1:]}" for x in (*FUNCTIONS, *MACROS, *SPECIAL_FORMS) if x[0] == "%"]
    names = [n for n in names if endless or n.replace("system::", "%") not in _ENDLESS]
    syntax = [name for name in names if name not in FUNCTIONS]

    def form(depth):
        if depth == 0 or (depth < 3 and random.random() < 0.65):
            return random.choice(_ATOMS)
        head = random.choice(random.choice([names, names, syntax, _ATOMS]))
        return f"({' '.join([head, *[form(depth - 1) for _ in range(random.randrange(6))]])})"

    for _ in range(count):
        yield random.choice(
            ["{}", "(let ((x '(1)) (y 2)) {})", "((lambda (x y) {}) 1 nil)"]
        ).format(form(3))
