"""Settle what the options' column names stand for: a column, a lookup's, or an expression."""

from dataclasses import replace

from sqlapriori.core.errors import UsageError
from sqlapriori.core.options import Options, flag
from sqlapriori.core.templates import Name
from sqlapriori.sources import formulas
from sqlapriori.sources.plan import PARTS
from sqlapriori.sources.readings import NUMBER
from sqlapriori.sources.scope import Formula, Scope

AMOUNTS = ("weight", "value")


def plain_names(scope: Scope, options: Options) -> Options:
    """The options with a bare name for every column, and each expression moved to --define."""
    dialect = scope.work.engine.dialect
    for text in options.define:
        if not (found := formulas.definition(text, dialect.name)):
            raise UsageError(f"--define takes EXPRESSION AS name, not {text!r}.")
        _define(scope, *found, "--define")
    declared = set(scope.defined)
    own: dict[str, str] = {}

    def bare(text: str, option: str) -> str:
        if text in declared:
            return text
        if not scope.find([text], option) and (found := formulas.definition(text, dialect.name)):
            return _define(scope, *found, option)
        if text in scope.defined and not scope.find([text], option):
            return text
        field = scope.named(text, option)
        name = field.column.name
        if field.input is scope.source or not scope.is_shared(field):
            own[name.casefold()] = option
            return name
        qualified = dialect.quote(Name(field.input.name, name))
        return _define(scope, str(qualified), f"{field.input.name}_{name}", option)

    lists = ("transaction",) if scope.source.origin.listed_as else ("transaction", "item")
    changes = {
        **{key: tuple(bare(text, flag(key)) for text in getattr(options, key)) for key in lists},
        **{key: bare(text, flag(key)) for key in PARTS if (text := getattr(options, key))},
    }
    for name in scope.defined:
        if option := own.get(name.casefold()):
            raise UsageError(f"{option} names the column {name}. Give the expression another name.")
    define = tuple(f"{sql} AS {dialect.quote(Name(name))}" for name, sql in scope.defined.items())
    return replace(options, define=define, **changes)  # type: ignore[arg-type]


def _define(scope: Scope, expression: str, name: str, option: str) -> str:
    for other, text in scope.defined.items():
        if other.casefold() == name.casefold() and (other, text) != (name, expression):
            raise UsageError(f"{option}: two expressions are called {name}. Rename one.")
    scope.defined[name] = expression
    return name


def added_columns(scope: Scope, options: Options) -> dict[str, Formula]:
    """The columns that the options name and the source lacks, by their names."""
    items = () if scope.source.origin.listed_as else options.item
    given = [("transaction", name) for name in options.transaction]
    given += [*(("item", name) for name in items), *((key, getattr(options, key)) for key in PARTS)]
    added: dict[str, Formula] = {}
    for key, name in given:
        if not name or name in added:
            continue
        if name in scope.defined:
            wants = NUMBER if key in AMOUNTS else formulas.TEXT
            added[name] = scope.formula(flag(key), scope.defined[name], wants)
        elif (field := scope.named(name, flag(key))).input is not scope.source:
            added[name] = scope.column(flag(key), field)
    return added
