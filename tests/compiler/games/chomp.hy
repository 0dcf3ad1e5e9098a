"Chomp in Hy: the bar is a tuple of row lengths, and whoever must eat the last square loses."

(defclass Chomp []
  (defn __init__ [self [rows #(7 7 7 7 7)] [player 0]]
    (setv self.rows rows
          self.player player))

  (defn turn [self]
    self.player)

  (defn moves [self]
    (lfor [row length] (enumerate self.rows)
          column (range length)
          :if (or row column)
          #(row column)))

  (defn play [self move]
    (let [[row column] move]
      (Chomp (+ (cut self.rows row)
                (tuple (gfor length (cut self.rows row None) (min length column))))
             (- 1 self.player))))

  (defn result [self]
    (if self.player 1 -1))

  (defn estimate [self]
    (* (.result self) (% (sum self.rows) 2))))
