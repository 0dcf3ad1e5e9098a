"""Othello endgames against the scores of the Fédération Française d'Othello's test set."""

import pysearch
from pysearch.games import Othello


def test_endgames_1_to_19(data):
    pysearch.engine.prepare(Othello())
    for line in (data / "othello/ffo.txt").read_text().splitlines()[:19]:
        board, score, best = line.rsplit(None, 2)
        position = Othello.parse(board)
        assert pysearch.solve(position, plies=False).value == int(score)
        assert pysearch.solve(position.play(position.move(best))).value == -int(score)
