import math
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import NamedTuple

import pytest

import pysearch
from pysearch.engine import GameError, GameOverError, LimitError
from pysearch.engine.matches import MatchResult, PlayedGame, Record
from pysearch.engine.matches.openings import random_openings
from pysearch.games import Chess, Othello, TicTacToe

PERFECT = {"depth": 9, "interpret": True}


def first(position):
    return position.moves()[0]


def last(position):
    return position.moves()[-1]


class Auction(NamedTuple):
    """Each player names a number, after a die is rolled if there is one. Their payoff is both."""

    players: int
    named: tuple = ()
    die: int | None = 0

    def turn(self):
        return pysearch.CHANCE if self.die is None else len(self.named) % self.players

    def moves(self):
        return [] if len(self.named) == self.players else [1, 2, 3]

    def play(self, move):
        if self.die is None:
            return self._replace(die=move)
        return self._replace(named=(*self.named, move))

    def result(self):
        payoffs = tuple(number + self.die for number in self.named)
        return payoffs if self.players > 1 else payoffs[0]


class DiceAuction(Auction):
    def odds(self):
        return [0.75, 0.25, 0]


def result(wins, draws, losses):
    points = [1] * wins + [0.5] * draws + [0] * losses
    return MatchResult([PlayedGame([], (0,), 0, each) for each in points])


def share(rating):
    return 1 / (1 + 10 ** (-rating / 400))


def test_the_interval_is_wilsons():
    # Newcombe's examples, from "Two-sided confidence intervals for the single proportion", 1998.
    assert [*map(share, result(81, 0, 182).interval)] == pytest.approx([0.2553, 0.3662], abs=5e-5)
    assert [*map(share, result(0, 0, 20).interval)] == pytest.approx([0, 0.1611], abs=5e-5)
    assert result(70, 10, 20).elo == pytest.approx(190.85, abs=0.01)
    assert result(3, 0, 0).elo == result(3, 0, 0).interval[1] == math.inf
    assert str(result(1, 2, 1)).startswith("50.0% of 4 games (1 won, 2 drawn, 1 lost), Elo +0 (")


def test_each_opening_is_played_from_both_sides():
    played = pysearch.match(Othello(), first, last, 20, seed=1, threads=1)
    assert [game.seats for game in played.games] == [(0,), (1,)] * 10
    openings = [tuple(game.moves[:2]) for game in played.games]
    assert openings[::2] == openings[1::2]
    assert len({*openings}) == 10
    for game in played.games:
        record = Record(Othello(), game.moves)
        assert game.result == record.position.result()
        assert game.points == (game.result * (-1) ** game.seats[0] > 0) + (game.result == 0) / 2
        for position, move in [*zip(record.positions, game.moves, strict=False)][2:]:
            assert move == (first if position.turn() in game.seats else last)(position)


def test_openings_are_no_longer_than_they_need_be():
    assert {len(line) for line in random_openings(Chess(), 50, Random(0))} == {2}
    assert len(random_openings(TicTacToe.parse("XOX/XO./O.."), 5, Random(0))) == 5


def test_cores_and_executors_change_nothing():
    players = {"depth": 2, "interpret": True}, lambda position: position.moves()[0]
    alone = pysearch.match(TicTacToe(), *players, 6, seed=3, threads=1)
    assert pysearch.match(TicTacToe(), *players, 6, seed=3) == alone
    with ThreadPoolExecutor(3) as pool:
        assert pysearch.match(TicTacToe(), *players, 6, seed=3, executor=pool) == alone


def test_perfect_play_never_loses_and_progress_is_told():
    seen = []
    played = pysearch.match(TicTacToe(), PERFECT, first, 4, openings=[[]], watch=seen.append)
    assert (played.losses, [len(so_far.games) for so_far in seen]) == (0, [1, 2, 3, 4])
    assert played.wins > 0


def test_a_third_occurrence_draws_and_a_function_may_see_the_past():
    def shuffle(position, history):
        return position.move(["Nf3", "Nf6", "Ng1", "Ng8"][len(history) % 4])

    [game] = pysearch.match(Chess(), shuffle, shuffle, 1, openings=[[]]).games
    assert (len(game.moves), game.points) == (8, 0.5)
    [game] = pysearch.match(Chess(), shuffle, shuffle, 1, openings=[[]], max_plies=5).games
    assert (len(game.moves), game.points) == (5, 0.5)


@pytest.mark.parametrize("players", [1, 2, 3])
def test_dice_and_any_number_of_players(players):
    played = pysearch.match(DiceAuction(players, die=None), last, first, 200, seed=0, threads=1)
    dice = [game.moves[0] for game in played.games]
    assert played.wins == 200
    assert 3 not in dice
    assert 125 < dice.count(1) < 175
    assert players == 1 or dice[::2] == dice[1::2]
    if players == 3:
        assert [game.seats for game in played.games[:4]] == [(0,), (1, 2), (1,), (0, 2)]


@pytest.mark.parametrize(
    ("player", "options", "error", "message"),
    [
        ({"dept": 3}, {}, LimitError, "player a has no option dept; the options are depth"),
        ("depth=3", {}, LimitError, "player a must be search options"),
        ({"depth": 0, "interpret": True}, {}, LimitError, "depth must be"),
        (lambda position: 99, {}, GameError, "player a chose 99, which is not legal"),
        (lambda position: 1 / 0, {}, ZeroDivisionError, "division"),
        (first, {"games": 0}, LimitError, "games must be"),
        (first, {"threads": 0}, LimitError, "threads must be"),
        (first, {"openings": []}, LimitError, "at least one opening"),
        (first, {"openings": [[0, 0]]}, GameError, "0 is not legal in the opening"),
    ],
)
def test_mistakes(player, options, error, message):
    with pytest.raises(error, match=message):
        pysearch.match(TicTacToe(), player, first, **options)


def test_a_finished_game_or_a_class_is_refused():
    with pytest.raises(GameOverError):
        pysearch.match(TicTacToe.parse("XXX/OO./..."), first, first)
    with pytest.raises(GameError, match="is a class"):
        pysearch.match(TicTacToe, first, first)


@pytest.mark.skipif(sys.platform != "linux" or os.cpu_count() < 2, reason="it needs to fork")
def test_an_interrupted_match_does_not_wait_for_its_games():
    def slow(position):
        time.sleep(0.5 * (position.owner(3, 2) is None))  # so that only one opening is quick
        return first(position)

    def interrupt(_):
        raise KeyboardInterrupt

    openings, started = [[19], [44], [44]], time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        pysearch.match(Othello(), slow, slow, 6, openings=openings, watch=interrupt)
    assert time.monotonic() - started < 4


def test_the_word_random_is_a_player_whom_the_seed_fixes():
    first, again, other = (
        pysearch.match(TicTacToe(), "random", "random", 6, openings=[[]], seed=seed, threads=1)
        for seed in (0, 0, 1)
    )
    assert first.games == again.games != other.games
