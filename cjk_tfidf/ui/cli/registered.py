"""The command of a registered analysis, from the signature of its function."""

from typing import Any, get_args

import click

import cjk_tfidf
from cjk_tfidf.ui.cli import options
from cjk_tfidf.ui.cli.running import Invocation


def command_of(name: str) -> click.Command:
    analysis = getattr(cjk_tfidf, name)

    def run(**chosen: Any) -> None:
        own = {each.name: chosen.pop(each.name) for each in (*analysis.words, *analysis.options)}
        invocation = Invocation(chosen)
        with invocation.job() as job:
            invocation.write(analysis.compute(job=job, **own))

    decorators = [click.argument(each.name) for each in analysis.words]
    for each in analysis.options:
        kind, help = get_args(each.annotation)
        how = {"is_flag": True} if kind is bool else {"type": kind, "default": each.default, "show_default": True}
        decorators.append(click.option(options.flag(each.name), help=help, **how))
    decorators += [options.inputs, options.settings(analysis.settings), options.scheduler, options.output]
    return click.command(name, help=analysis.__doc__.partition(">>>")[0])(options.stacked(*decorators)(run))
