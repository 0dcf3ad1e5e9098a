"""Styled text on whatever console there is: with or without colour, in UTF-8 or not."""

from rich.console import Console
from rich.text import Text

ASCII = str.maketrans("┌┬┐├┼┤└┴┘─│·×", "+++++++++-|.x")


def show(*parts: str | Text | tuple[str, str], end: str = "\n") -> None:
    """Print the parts side by side. A pair is a text and its style."""
    console, text = Console(highlight=False, soft_wrap=True), Text.assemble(*parts)
    if console.options.ascii_only:
        text.plain = text.plain.translate(ASCII)
    console.print(text, end=end)


def has_colours() -> bool:
    """Whether the console can paint a board: it has 256 colours, and figures beyond ASCII."""
    console = Console()
    rich_enough = console.color_system in ("256", "truecolor")
    return rich_enough and not console.no_color and not console.options.ascii_only
