"""One game at the console, from the first board to the position that it ends in."""

import shlex
import sys
from collections.abc import Collection
from typing import Any

from pysearch.cli.games.catalogue import Game
from pysearch.cli.games.opponent import Opponent
from pysearch.cli.games.prompt import ask
from pysearch.cli.screen import show
from pysearch.engine.matches import Record
from pysearch.engine.methods.players import winner
from pysearch.games.notation import IllegalMoveError

WORDS = "hint", "undo", "redo", "quit"
EVERYONE = range(sys.maxsize)


class ConsoleGame:
    """The players in `people` type their moves, and the computer makes the rest and rolls dice."""

    def __init__(
        self, game: Game, record: Record, people: Collection[int], computer: Opponent
    ) -> None:
        self.game, self.record, self.people, self.computer = game, record, people, computer
        self.board, self.notation = game.board, game.notation
        self.undone: list[list[Any]] = []  # what each `undo` took back, the latest last

    @property
    def position(self) -> Any:
        return self.record.position

    def run(self, command: list[str]) -> None:
        """Play until the game ends or somebody leaves, then write it out for the same command."""
        self.introduce()
        try:
            while not self.record.over():
                if self.position.turn() in self.people:
                    self.draw()
                    self.ask()
                elif self.position.turn() < 0:
                    self.announce(" gives ", self.computer.roll(self.record))
                else:
                    self.compute()
            self.draw()
            show(self.board.outcome(self.record), self.remark())
        except EOFError:
            pass
        except KeyboardInterrupt:
            show()
            raise
        finally:
            self.write_out(command)

    def introduce(self) -> None:
        if title := self.board.introduction(self.position):
            show(title)
        if len(self.people) == 1:
            [self.board.near] = self.people
            show("You are ", self.board.side(*self.people), ". ", end="")
        if self.people:
            example = f", such as {self.board.example}" if self.board.example else ""
            show(f"Type a move{example}, or hint, undo, redo or quit.")

    def draw(self) -> None:
        last = self.record.moves[-1] if self.record.moves else None
        show("\n", self.board.draw(self.position, last), "\n")

    def announce(self, verb: str, move: Any) -> None:
        """Make a move that nobody typed."""
        name = self.notation.name(move, self.position)
        show(self.board.side(self.position.turn()), verb, (name, "bold"), ".")
        self.record.play(move)

    def compute(self) -> None:
        """Make the computer's move."""
        # People like to see their own move land while they wait. A transcript can do without.
        if not self.people or (self.record.moves and sys.stdout.isatty()):
            self.draw()
        self.announce(" plays ", self.computer.choose(self.record))

    def ask(self) -> None:
        """Ask until a move is made, taken back or made again. Leaving raises EOFError."""
        names = [self.notation.name(move, self.position) for move in self.position.moves()]
        if names == ["pass"]:
            show("There is no move, so type pass.")
        while True:
            word = ask(self.board.side(self.position.turn()) + " to move: ", [*names, *WORDS])
            try:  # first, since a game may have a move called "quit"
                self.record.play(self.notation.move(self.position, word))
                return self.undone.clear()
            except IllegalMoveError as error:
                complaint = str(error)
            match word.lower():
                case "quit" | "q" | "exit":
                    raise EOFError
                case "hint" | "h":
                    move = self.computer.choose(self.record)
                    show("Hint: ", (self.notation.name(move, self.position), "bold"), ".")
                case "undo" | "u":
                    if self.undo():
                        return None
                    show("There is no move to take back.")
                case "redo" | "r":
                    if self.undone:
                        return self.redo()
                    show("There is no move to play again.")
                case "" | "help" | "?":
                    show(f"Type one of {', '.join(names)}; or hint, undo, redo or quit.")
                case _:
                    show((f"Cannot play {word[:40]!r}: {complaint}.", "yellow"))

    def undo(self) -> bool:
        """Go back to before the last move that a person made, if there is one."""
        for ply in reversed(range(len(self.record.moves))):
            if self.record.positions[ply].turn() in self.people:
                self.undone.append(moves := self.record.rewind(ply))
                show("Took back ", ", ".join(self.notation.names(moves, self.position)), ".")
                return True
        return False

    def redo(self) -> None:
        moves = self.undone.pop()
        show("Played ", ", ".join(self.notation.names(moves, self.position)), " again.")
        for move in moves:
            self.record.play(move)

    def remark(self) -> str:
        """A word to the person who has played the computer."""
        won = len(self.people) == 1 and winner(self.record.result()) in [*self.people]
        return " Well played!" if won else ""

    def write_out(self, command: list[str]) -> None:
        written = self.game.write(self.record)
        if self.record.moves and not self.record.over():
            position = ["--", written] if written.startswith("-") else [written]
            show((f"To resume: {shlex.join([*command, *self.seating(), *position])}", "dim"))
        show("Position: ", written or '""')

    def seating(self) -> list[str]:
        """The options that give the same people the same sides from here."""
        if self.people is EVERYONE or not self.people:
            return ["-2" if self.people else "-0"]
        turn = self.position.turn()
        if [*self.people] == [turn]:
            return []
        if turn in (0, 1) and [*self.people] == [1 - turn]:
            return ["--first", "computer"]
        return [word for player in sorted(self.people) for word in ("--human", str(player))]
