"""The command of a registered analysis, from the signature of its function."""

from collections.abc import Callable, Iterator
from inspect import Parameter, cleandoc
from typing import TYPE_CHECKING, Any

import click

import cjk_tfidf
from cjk_tfidf.analyses import REGISTERED
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.write import write_page
from cjk_tfidf.results import Table
from cjk_tfidf.ui.cli import options
from cjk_tfidf.ui.cli.running import Invocation

if TYPE_CHECKING:
    from cjk_tfidf.analyses.analysis import Option


class _StandIn(click.Command):
    """Stands in the help for an analysis, which is imported only to run."""

    def __init__(self, name: str, analysis: str) -> None:
        super().__init__(name, short_help=REGISTERED[analysis][1])
        self.analysis = analysis


class Lazy(click.Group):
    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        return name, command_of(command.analysis) if isinstance(command, _StandIn) else command, rest


def listed() -> Iterator[click.Command]:
    for name, (_, summary) in REGISTERED.items():
        verb, _, noun = name.partition("_")
        yield Lazy(noun, [_StandIn(verb, name)], help=summary) if noun else _StandIn(name, name)


def command_of(name: str) -> click.Command:
    analysis = getattr(cjk_tfidf, name)

    def run(**chosen: Any) -> None:
        own = {each.name: chosen.pop(each.name) for each in (*analysis.words, *analysis.options)}
        if own["question"] and chosen["text"]:
            raise InputError("--text joins columns, and --question analyses each by itself. Choose one.")
        if "order" in own:
            own["order"] = options.listed_groups(own["order"])
        writer = (
            analysis.writers.get(chosen["output"].suffix.lower()) if chosen["output"] and not chosen["format"] else None
        )
        invocation = Invocation({key: value for key, value in chosen.items() if not (writer and key == "format")})
        form = None if writer else invocation.format
        invocation.check_language(form)
        with invocation.job() as job:
            blocks = analysis.blocks(job, **own)
            if writer:
                write_page(writer(Table.concat(blocks)), chosen["output"])
            elif form == "html":
                from cjk_tfidf.ui.pages.results import page_of

                invocation.write_page(page_of(name, blocks, job, chosen["language"] or "en", analysis.settings, own))
            else:
                invocation.write(blocks, job.keep)

    decorators = [*(click.argument(each.name) for each in analysis.words), *map(_declared, analysis.options)]
    decorators += [options.inputs, options.settings(analysis.settings), options.scheduler, options.output]
    help = cleandoc(analysis.__doc__).partition(">>>")[0].replace("`", "")
    return click.command(name, help=help)(options.stacked(*decorators, options.page_language)(run))


def _declared(option: "Option") -> Callable[[Any], Any]:
    if option.kind is bool:
        return click.option(options.flag(option.name), is_flag=True, help=option.help)
    required = option.default is Parameter.empty
    shown = "" if required or option.default in (None, ()) else f"  [default: {option.default}]"
    return click.option(
        options.flag(option.name),
        type=option.kind,
        multiple=True,
        callback=None if option.repeats else options.only_once,
        required=required,
        metavar=option.metavar or "|".join(option.choices) or "N",
        help=option.help + shown,
    )
