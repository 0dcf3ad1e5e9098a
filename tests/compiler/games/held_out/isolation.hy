"Knights' isolation in Hy: each square can be visited once, and whoever cannot move loses."

(setv SIZE 7
      LEAPS (lfor x [-2 -1 1 2] y [-2 -1 1 2] :if (!= (abs x) (abs y)) #(x y)))

(defmacro on-board? [#* coordinates]
  `(and ~@(gfor c coordinates `(<= 0 ~c (- SIZE 1)))))

(defclass Isolation []
  (defn __init__ [self [visited None] [knights #(#(2 2) #(4 3))] [player 0]]
    (setv self.visited (or visited (lfor x (range SIZE) (lfor y (range SIZE) (in #(x y) knights))))
          self.knights knights
          self.player player))

  (defn turn [self]
    self.player)

  (defn leaps [self player]
    (setv [x y] (get self.knights player))
    (lfor [dx dy] LEAPS
          :setv [i j] #((+ x dx) (+ y dy))
          :if (and (on-board? i j) (not (get self.visited i j)))
          #(i j)))

  (defn moves [self]
    (.leaps self self.player))

  (defn play [self square]
    (setv visited (list (map list self.visited))
          (get visited (get square 0) (get square 1)) True)
    (Isolation visited
               (if self.player #((get self.knights 0) square) #(square (get self.knights 1)))
               (- 1 self.player)))

  (defn result [self]
    (if self.player 1 -1))

  (defn estimate [self]
    (- (len (.leaps self 0)) (len (.leaps self 1)))))
