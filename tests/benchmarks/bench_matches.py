"""How well the four big games are played, at 0.1 s a move on one thread.

Set PYSEARCH_FULL for 100 games a match, and PYSEARCH_RELEASE to a checkout of release 0.1.0 to play
against it. `python -m tests.benchmarks.bench_matches GAMES NAME…` plays only some of the matches.
PYSEARCH_SEED picks other openings.
"""

import os
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import fmean

import pysearch
from pysearch.cli.games.catalogue import load_game
from pysearch.engine.matches import MatchResult
from tests.benchmarks.opponents import FULL
from tests.benchmarks.rivals import SECONDS, ChessEngine, FairyMax, GRhino, MonteCarlo, Release
from tests.benchmarks.timing import DATA, Fact

SEED = int(os.environ.get("PYSEARCH_SEED", "2027"))  # which no tuning used


def stockfish(elo):
    return partial(ChessEngine, "stockfish", UCI_LimitStrength=True, UCI_Elo=elo)


# Each match's game, rival and target.
MATCHES = {
    **{f"mcts-{n}": (n, partial(MonteCarlo, n), 0.95) for n in ("gomoku", "othello", "checkers")},
    # GRhino has no clock. This level takes about 0.1 s a move, and the next one four times that.
    "grhino-7": ("othello", partial(GRhino, 7, 16), 0.5),
    "sunfish": ("chess", partial(ChessEngine, "sunfish-uci"), 0.9),
    "fairymax": ("chess", FairyMax, 0.9),
    "stockfish-2300": ("chess", stockfish(2300), 0.5),
    "stockfish-2200": ("chess", stockfish(2200), None),
}
if (RELEASE := os.environ.get("PYSEARCH_RELEASE")) and DATA:
    for file in Path(RELEASE, "examples/kalah.py"), DATA / "cases/games/othello_plain.py":
        name = file.stem.partition("_")[0]
        rival = partial(Release, RELEASE, file, name.title())
        MATCHES[f"release-{name}"] = f"{file}:{name.title()}", rival, 0.65


def play(name, games, seed=SEED, watch=None):
    game, make_rival, target = MATCHES[name]
    with closing(make_rival()) as rival:
        start, ours = load_game(game, None).start, {"seconds": SECONDS}
        result = pysearch.match(start, ours, rival, games, seed=seed, threads=1, watch=watch)
        if isinstance(rival, MonteCarlo):
            drawn = [rival.has_drawn(game.moves) for game in result.games]
            pairs = zip(result.games, drawn, strict=True)
            result = MatchResult(
                [g._replace(points=0.5) if is_drawn else g for g, is_drawn in pairs]
            )
    verdict = f" (target {target:.0%}{', MISSED' * (result.score < target)})" if target else ""
    return Fact(name, f"{result}{verdict}; the rival took {fmean(rival.times):.3f} s a move")


def run():
    for name in MATCHES:
        yield play(name, 100 if FULL else 2)


if __name__ == "__main__":
    for name in sys.argv[2:]:
        progress = partial(print, name, file=sys.stderr, flush=True)
        print(*play(name, int(sys.argv[1]), watch=progress), sep=": ", flush=True)
