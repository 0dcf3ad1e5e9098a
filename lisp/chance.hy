"Expectiminimax: alpha-beta, in a tree where chance moves too.

It returns [value leaves], and promises what the pair in search.hy does. A chance node is worth
the average of its outcomes. Given the range of the leaves, it prunes as well (Ballard's Star1)."

(import math [inf]
        lisp.preparation [checked-range for-two]
        lisp.tree [window])


(defn search [node alpha beta limits]
  (cond
    (not node.children)    [node.value 1]
    (= node.kind "chance") (average node alpha beta limits)
    True                   (choose node alpha beta limits)))


(defn choose [node alpha beta limits]
  "Search a node of MAX's or of MIN's."
  (setv max? (= node.kind "max")  best (if max? (- inf) inf)  leaves 0)
  (for [child node.children]
    (setv [value read] (if max?
                         (search child (max alpha best) beta limits)
                         (search child alpha (min beta best) limits))
          best         ((if max? max min) best value)
          leaves       (+ leaves read))
    (when (if max? (>= best beta) (<= best alpha))
      (break)))
  [best leaves])


(defn average [node alpha beta limits]
  "Search a chance node. The outcomes not yet searched have the odds that are left."
  (setv total 0  left 1  leaves 0)
  (for [child node.children]
    (setv needed [(- inf) inf])
    (when limits
      (setv [low high] limits
            least      (+ total (* left low))
            most       (+ total (* left high)))
      (when (<= most alpha) (return [most leaves]))  ; even the best luck is too little for MAX
      (when (>= least beta) (return [least leaves]))  ; even the worst is too much for MIN
      (when child.odds  ; outside this window, the child settles the matter alone
        (setv needed [(max low (- high (/ (- most (max alpha least)) child.odds)))
                      (min high (+ low (/ (- (min beta most) least) child.odds)))])))
    (setv [value read] (search child #* needed limits)
          total        (+ total (* child.odds value))
          left         (- left child.odds)
          leaves       (+ leaves read)))
  [total leaves])


(defn expectiminimax [tree [alpha (- inf)] [beta inf] * [first "max"] [range None]]
  "Search a tree such as '((chance 2 4) (chance :p (1/4 3/4) 8 0)). A range is [low high]."
  (setv ready          (for-two tree first range)
        [value leaves] (search ready.tree
                               #* (ready.inward (window alpha beta))
                               (ready.inward (checked-range range))))
  [(ready.outward value) leaves])
