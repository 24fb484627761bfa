"""Settle what the options' column names stand for: a column, a lookup's, or an expression."""

from dataclasses import replace

from sqlapriori.core.errors import UsageError
from sqlapriori.core.kinds import flag
from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name
from sqlapriori.sources import formulas
from sqlapriori.sources.plan import PARTS
from sqlapriori.sources.readings import NUMBER
from sqlapriori.sources.scope import Formula, Scope

AMOUNTS = ("weight", "value")
# What a text file's column is wanted as, where that is not text.
READ_AS = dict.fromkeys(AMOUNTS, NUMBER) | {"incremental": formulas.ANY}


def plain_names(scope: Scope, options: Options) -> Options:
    """The options with a bare name for every column, and each expression moved to --define."""
    dialect = scope.work.engine.dialect
    for text in options.define:
        if not (found := formulas.definition(text, dialect.name)):
            raise UsageError(f"--define takes EXPRESSION AS name, not {text!r}.")
        _define(scope, *found, "--define")
    declared = set(scope.defined)
    own: dict[str, str] = {}
    # Recorded like expressions, so that other baskets are not searched for these columns.
    looked_up: dict[str, str] = {}

    def bare(text: str, option: str) -> str:
        if text in declared:
            return text
        if not scope.find([text], option) and (found := formulas.definition(text, dialect.name)):
            return _define(scope, *found, option)
        if text in scope.defined and not scope.find([text], option):
            return text
        field = scope.named(text, option)
        name = field.column.name
        qualified = str(dialect.quote(Name(field.input.name, name)))
        if field.input is not scope.source:
            if scope.is_shared(field):
                return _define(scope, qualified, f"{field.input.name}_{name}", option)
            looked_up[name] = qualified
        own[name.casefold()] = option
        return name

    lists = ("transaction",) if scope.source.origin.listed_as else ("transaction", "item")
    changes = {
        **{key: tuple(bare(text, flag(key)) for text in getattr(options, key)) for key in lists},
        **{key: bare(text, flag(key)) for key in PARTS if (text := getattr(options, key))},
    }
    for name in scope.defined:
        if option := own.get(name.casefold()):
            raise UsageError(f"{option} names the column {name}. Give the expression another name.")
    define = tuple(
        f"{sql} AS {dialect.quote(Name(name))}" for name, sql in (scope.defined | looked_up).items()
    )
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
            wants = READ_AS.get(key, formulas.TEXT)
            added[name] = scope.formula(flag(key), scope.defined[name], wants)
        elif (field := scope.named(name, flag(key))).input is not scope.source:
            added[name] = scope.column(flag(key), field)
    return added


def for_other_baskets(
    mined: Options, given: Options, columns: set[str], dialect: str
) -> tuple[Options, set[str]]:
    """`given` with the run's lookups and expressions, as far as these columns allow them.

    Also gives every name that options can then use. All names are in lower case.
    """
    keys = (part.partition("=")[0].strip() for on in mined.on for part in on.split(","))
    if joins := any(key.casefold() in columns or "(" in key for key in keys):
        given = replace(given, join=mined.join, on=mined.on, encoding=mined.encoding)
    define, known = [], set(columns)
    for text in mined.define:
        expression, name = formulas.definition(text, dialect) or ("", "")
        used = (m.parts for m in formulas.mentions(expression, dialect) if not m.nested)
        has_all = all(".".join(parts).casefold() in known for parts in used)
        if has_all or (joins and name.casefold() not in columns):
            define.append(text)
            known.add(name.casefold())
    given = replace(given, decimal=mined.decimal, date_order=mined.date_order)
    return replace(given, define=tuple(define)), known
