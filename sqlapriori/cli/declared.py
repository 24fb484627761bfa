"""Give a command the options that `core/options.py` declares, and refuse one given twice."""

import inspect
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from sqlapriori.core.kinds import flag
from sqlapriori.core.options import OPTIONS

Command = Callable[..., None]


def taking(*names: str) -> Callable[[Command], Command]:
    """Put these options in place of a command's `**options`. One that is not given is None."""

    def extend(command: Command) -> Command:
        *own, _ = inspect.signature(command).parameters.values()
        own = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in own]
        # The help's sections come in the order of their first options.
        plain = [parameter for parameter in own if not _panel(parameter)]
        signature = inspect.Signature([*plain, *map(_parameter, names), *filter(_panel, own)])
        command.__signature__ = signature  # type: ignore[attr-defined]
        command.__annotations__ = {name: p.annotation for name, p in signature.parameters.items()}
        return command

    return extend


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _panel(parameter: inspect.Parameter) -> object:
    return parameter.annotation.__metadata__[0].rich_help_panel


def _parameter(name: str) -> inspect.Parameter:
    option, spelled = OPTIONS[name], flag(name)
    if option.kind.typed_as is bool and option.default is not False:
        spelled += "/" + flag(f"no_{name}")
    declared = typer.Option(
        spelled, metavar=option.metavar, help=option.help, rich_help_panel=option.panel.title
    )
    annotation: Any = Annotated[option.kind.typed_as | None, declared]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


class NoRepeats(TyperCommand):
    """Left to itself, the parser keeps the last value of an option that takes only one."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, in_order = self.make_parser(ctx).parse_args(args=list(args))
        for option, times in Counter(in_order).items():
            if times > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                ctx.fail(f"{' or '.join(option.opts)} takes one value, and was given {times}.")
        return super().parse_args(ctx, args)
