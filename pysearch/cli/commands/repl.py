"""`pysearch repl`: a Hy prompt, or a Common Lisp one."""

import click


@click.command("repl", epilog="Example: pysearch repl fixtures/cs161.lsp")
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path())
@click.option("--lisp", "common_lisp", is_flag=True, help="Speak Common Lisp instead of Hy.")
def command(files: tuple[str, ...], common_lisp: bool) -> None:
    """Start a Hy prompt, or a Common Lisp one.

    It has MAXIMIN, MINIMAX, defconstant, load, and what each FILE defines.
    Try (maximin '((1 2) (3 4))). Tab completes names, and Ctrl-D or (quit) ends it.
    """
    if common_lisp:
        from pysearch.cli.prompts.lisp_prompt import listen

        listen(files)
    else:
        from pysearch.cli.prompts.hy_prompt import HyPrompt

        prompt = HyPrompt()
        for file in files:
            prompt.load(file)
        prompt.run()
