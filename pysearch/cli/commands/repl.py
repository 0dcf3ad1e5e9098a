"""`pysearch repl`: a Hy prompt, or a Common Lisp one."""

import click

from pysearch.cli.prompts.session import environment, lisp_options


@click.command("repl", epilog="Example: pysearch repl fixtures/cs161.lsp")
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path())
@click.option("--lisp", "common_lisp", is_flag=True, help="Speak Common Lisp instead of Hy.")
@lisp_options
def command(
    files: tuple[str, ...], common_lisp: bool, pair: bool | None, write: str | None, force: bool
) -> None:
    """Start a Hy prompt, or a Common Lisp one.

    It has defconstant, load, and what each FILE defines. It has MAXIMIN and MINIMAX too, unless a
    file defines a function.
    Try (maximin '((1 2) (3 4))). Tab completes names, and Ctrl-D or (quit) ends it.
    """
    env = environment(files, pair, write, force)
    if common_lisp:
        from pysearch.cli.prompts.lisp_prompt import listen

        listen(env, files)
    else:
        from pysearch.cli.prompts.hy_prompt import HyPrompt

        prompt = HyPrompt(env)
        for file in files:
            prompt.load(file)
        prompt.run()
