"""One game at the console, from the first board to the position that it ends in."""

import shlex
import sys
from collections.abc import Callable, Collection
from itertools import accumulate
from typing import Any

from pysearch.cli.games.catalogue import Game
from pysearch.cli.screen import show
from pysearch.games.notation import IllegalMoveError

Player = Callable[[Any, int], Any]
"""A function from a position, and the plies played, to a move."""


class Match:
    """The moves so far. The players in `people` type theirs, and the computer makes the rest."""

    def __init__(
        self, game: Game, moves: list[Any], people: Collection[int], computer: Player
    ) -> None:
        self.game, self.moves, self.people, self.computer = game, moves, people, computer
        self.board, self.notation = game.board, game.notation
        self.positions = [*accumulate(moves, lambda at, move: at.play(move), initial=game.start)]

    @property
    def position(self) -> Any:
        return self.positions[-1]

    def run(self, command: list[str]) -> None:
        """Play until the game ends or somebody leaves, then write it out for the same command."""
        self.introduce()
        try:
            while self.position.moves():
                if self.position.turn() in self.people:
                    self.draw()
                    self.ask()
                else:
                    self.compute()
            self.draw()
            show(self.board.standing(self.position), self.remark())
        except EOFError:
            pass
        except KeyboardInterrupt:
            show()
            raise
        finally:
            self.write_out(command)

    def introduce(self) -> None:
        if self.board.title:
            show(self.board.title)
        if len(self.people) == 1:
            show("You are ", self.board.side(*self.people), ". ", end="")
        if self.people:
            example = f", such as {self.board.example}" if self.board.example else ""
            show(f"Type a move{example}, or hint, undo or quit.")

    def draw(self) -> None:
        show("\n", self.board.draw(self.position, self.moves[-1] if self.moves else None), "\n")

    def play(self, move: Any) -> None:
        self.positions.append(self.position.play(move))
        self.moves.append(move)

    def compute(self) -> None:
        """Make the computer's move."""
        # People like to see their own move land while they wait. A transcript can do without.
        if not self.people or (self.moves and sys.stdout.isatty()):
            self.draw()
        side = self.board.side(self.position.turn())
        self.play(move := self.computer(self.position, len(self.moves)))
        show(side, " plays ", (self.notation.name(move), "bold"), ".")

    def ask(self) -> None:
        """Ask until a move is made or taken back. Leaving raises EOFError."""
        while True:
            word = self.read_line()
            try:  # first, since a game may have a move called "quit"
                return self.play(self.notation.move(self.position, word))
            except IllegalMoveError as error:
                complaint = str(error)
            match word.lower():
                case "quit" | "q" | "exit":
                    raise EOFError
                case "hint" | "h":
                    move = self.computer(self.position, len(self.moves))
                    show("Hint: ", (self.notation.name(move), "bold"), ".")
                case "undo" | "u":
                    if self.undo():
                        return None
                    show("There is no move to take back.")
                case "" | "help" | "?":
                    names = ", ".join(map(self.notation.name, self.position.moves()))
                    show(f"Type one of {names}; or hint, undo or quit.")
                case _:
                    show((f"Cannot play {word[:40]!r}: {complaint}.", "yellow"))

    def read_line(self) -> str:
        show(self.board.side(self.position.turn()), " to move: ", end="")
        if not (line := sys.stdin.readline()):
            show()
            raise EOFError
        word = line.strip().lstrip("\ufeff")
        if not sys.stdin.isatty():  # echo it, as a terminal would
            show("".join(filter(str.isprintable, word[:40])))
        return word

    def undo(self) -> bool:
        """Go back to before the last move that a person made, if there is one."""
        for ply in reversed(range(len(self.moves))):
            if self.positions[ply].turn() in self.people:
                show("Took back ", ", ".join(map(self.notation.name, self.moves[ply:])), ".")
                del self.moves[ply:], self.positions[ply + 1 :]
                return True
        return False

    def remark(self) -> str:
        """A word to the person who has played the computer."""
        result = self.position.result()
        won = result != 0 and [*self.people] == [0 if result > 0 else 1]
        return " Well played!" if won else ""

    def write_out(self, command: list[str]) -> None:
        written = self.notation.write(self.moves)
        if self.moves and self.position.moves():
            waiting = self.people and self.position.turn() not in self.people
            first = ["--first", "computer"] if waiting else []
            position = ["--", written] if written.startswith("-") else [written]
            show((f"To resume: {shlex.join([*command, *first, *position])}", "dim"))
        show("Position: ", written or '""')
