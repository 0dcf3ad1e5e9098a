"Max-n: minimax for any number of players, each of whom wants the most for themselves.

It returns [payoffs leaves]. Of equally good moves, a player takes the first. Given the most that
a leaf's payoffs can sum to, it prunes (Korf's shallow pruning)."

(import math [inf]
        lisp.preparation [checked-sum for-players])


(defn search [node taken total]
  "The player above can already get what is taken, and so will leave this one the rest at most."
  (cond
    (not node.children)    [node.value 1]
    (= node.kind "chance") (average node total)
    True                   (choose node taken total)))


(defn choose [node taken total]
  (setv me node.kind  best None  leaves 0)
  (for [child node.children]
    (setv mine           (if (and best (!= child.kind me)) (get best me) 0)
          [payoffs read] (search child mine total)
          best           (max (or best payoffs) payoffs :key (fn [choice] (get choice me)))
          leaves         (+ leaves read))
    (when (>= (+ (get best me) taken) total)  ; too little is left to tempt the player above
      (break)))
  [best leaves])


(defn average [node total]
  (setv [outcomes reads] (zip #* (lfor child node.children (search child 0 total))))
  [(tuple (gfor payoffs (zip #* outcomes)
                (sum (gfor [child payoff] (zip node.children payoffs) (* child.odds payoff)))))
   (sum reads)])


(defn maxn [tree [players None] * [first 1] [sum None]]
  "Search a tree whose innermost lists are payoffs, such as '(((1 2 6) (4 2 3)) (6 1 2))."
  (setv ready            (for-players tree players sum first)
        [payoffs leaves] (search ready.tree 0 (ready.inward (or (checked-sum sum) inf))))
  [(ready.outward payoffs) leaves])
