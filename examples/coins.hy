"Coins in a row. Players take turns to take one from either end, and the richer wins.
Play it with `pysearch play examples/coins.hy:Coins`."

(import typing [NamedTuple])

(defclass Coins [NamedTuple]
  (setv #^ tuple row #(8 15 3 7 10 2 4 9)
        #^ int lead 0  ; player 0's takings, less player 1's
        #^ int player 0)

  (defn turn [self] self.player)

  (defn moves [self]
    (if self.row ["left" "right"] []))

  (defn play [self end]
    (match end
      "left" (setv [coin #* row] self.row)
      "right" (setv [#* row coin] self.row))
    (Coins (tuple row)
           (if self.player (- self.lead coin) (+ self.lead coin))
           (- 1 self.player)))

  (defn result [self] self.lead)

  (defn __str__ [self]
    f"{(.join " " (map str self.row))}  (lead {self.lead})"))
