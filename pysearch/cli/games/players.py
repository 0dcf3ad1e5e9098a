"""A match's player as it is typed: `depth=4,method=mcts`, `random` or `my.py:name`."""

import re
from collections.abc import Callable
from typing import Any

import click

from pysearch.cli.games.catalogue import blaming, game_file, load_function
from pysearch.engine import MAX_PLIES, METHODS
from pysearch.engine.matches.playing import Player
from pysearch.engine.matches.record import random_move
from pysearch.errors import Error

OPTIONS: dict[str, Any] = {
    "depth": click.IntRange(1, MAX_PLIES),
    "seconds": click.FloatRange(0, min_open=True),
    "method": click.Choice(METHODS, case_sensitive=False),
    "simulations": click.IntRange(1),
    "estimate": click.STRING,
}


def read_player(flag: str, text: str) -> Player:
    """Search options, or a function of a position."""
    if text.strip().lower() == "random":
        return random_move
    if "=" not in text and game_file(text):
        return _function(text, "chooses a move")
    options: dict[str, Any] = {}
    for part in re.split(r"[,\s]+(?=[a-z]+\s*=)", text.strip(), flags=re.I):
        name, equals, value = map(str.strip, part.partition("="))
        if not equals or (name := name.lower()) not in OPTIONS or name in options:
            forms = f"random, my_player.py:name, or options from {', '.join(OPTIONS)}"
            raise Error(f"{flag} {text!r} is no player; give {forms}, as in depth=4,seconds=1")
        try:
            options[name] = OPTIONS[name].convert(value, None, None)
        except click.BadParameter as error:
            raise Error(f"{flag} {name}: {error.message}") from None
    if "estimate" in options:
        options["estimate"] = _function(options["estimate"], "estimates a position")
    return options


def _function(name: str, purpose: str) -> Callable[..., Any]:
    if game_file(name) is None:
        raise Error(f"{name!r} should name a function that {purpose}, as in my_file.py:name")
    with blaming(name):
        return load_function(name, purpose)
