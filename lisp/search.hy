"Minimax with alpha-beta pruning, as two functions that call each other.

Each returns [value leaves]: the tree's value, and how many leaves it read to find it.
A value strictly between alpha and beta is exact. Any other is a bound: the true value
is at least as far outside the window. Either way, it is the value of some leaf."

(import math [inf]
        lisp.tree [NODE children entry leaf])


(defn [entry] maximin [tree [alpha (- inf)] [beta inf]]
  "Search a tree with MAX to move."
  (when (not (isinstance tree NODE))
    (return [(leaf tree) 1]))
  (setv best (- inf)  leaves 0)
  (for [child (children tree)]
    (setv [value read] (minimax child (max alpha best) beta)
          best         (max best value)
          leaves       (+ leaves read))
    (when (>= best beta)  ; MIN has as good a choice above, and will never come here
      (break)))
  [best leaves])


(defn [entry] minimax [tree [alpha (- inf)] [beta inf]]
  "Search a tree with MIN to move."
  (when (not (isinstance tree NODE))
    (return [(leaf tree) 1]))
  (setv best inf  leaves 0)
  (for [child (children tree)]
    (setv [value read] (maximin child alpha (min beta best))
          best         (min best value)
          leaves       (+ leaves read))
    (when (<= best alpha)  ; MAX has as good a choice above, and will never come here
      (break)))
  [best leaves])
