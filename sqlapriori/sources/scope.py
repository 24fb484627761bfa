"""The columns that options may name, and the user's SQL rewritten to reach them in their types."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, islice

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name, Sql
from sqlapriori.engines.base import Column
from sqlapriori.sources import formulas, spellings
from sqlapriori.sources.columns import matching, named
from sqlapriori.sources.formulas import ANY, SORTED, TEXT, VALUE, Mention
from sqlapriori.sources.lookups import Input
from sqlapriori.sources.origin import OWN_PREFIX
from sqlapriori.sources.readings import DATE, NUMBER, Reading, guesses, reading_of, survey

_MOST_TYPINGS = 256


@dataclass(frozen=True)
class Field:
    """A column of the source or of a lookup."""

    input: Input
    column: Column

    @property
    def untyped(self) -> bool:
        return self.input.origin.untyped and self.column.kind == "text"


@dataclass(eq=False)
class Formula:
    option: str
    text: str
    mentions: list[Mention] = field(default_factory=list)
    fields: dict[Mention, Field] = field(default_factory=dict)
    # The source's columns that it may need, even in a subquery.
    own: set[str] = field(default_factory=set)
    # The text as it runs, once it is compiled.
    sql: str = ""

    @property
    def is_column(self) -> bool:
        return [(m.start, m.end) for m in self.fields] == [(0, len(self.text))]


class Scope:
    def __init__(self, source: Input, options: Options) -> None:
        self.source, self.options, self.work = source, options, source.work
        self.inputs = [source]
        # For each lookup, what its copy must hold: the names there, by their values.
        self.needed: dict[Input, dict[Sql | Name, Name]] = {}
        # The expression for each name that the user gave one.
        self.defined: dict[str, str] = {}
        # What was inferred, to be printed.
        self.said: dict[str, None] = {}
        # Why a lookup could not be joined again, for when one of its columns is asked for.
        self.lacking: SqlAprioriError | None = None
        # The source's columns that are read as their first rows suggest, sparing a survey.
        self.guessed: dict[str, Reading] = {}

    def find(self, parts: Sequence[str], option: str) -> Field | None:
        """The source's own column wins. Between lookups, the name must say which."""
        *qualifier, name = parts
        found = [
            Field(one, one.origin.columns[place])
            for one in self.inputs
            if not qualifier or qualifier[-1].casefold() == one.name.casefold()
            for place in matching([column.name for column in one.origin.columns], name)[:1]
        ]
        found = [one for one in found if qualifier or one.column not in one.input.keys]
        found = [one for one in found if one.column.name.casefold() == name.casefold()] or found
        if len(found) > 1 and found[0].input is not self.source:
            ways = " or ".join(f"{one.input.name}.{one.column.name}" for one in found)
            raise SqlAprioriError(f"{option}: several lookups have a column {name}. Write {ways}.")
        if len(found) > 1:
            other = f"{found[1].input.name}.{found[1].column.name}"
            self.said[f"Using the source's own {name}. The lookup's is {other}"] = None
        return next(iter(found), None)

    def named(self, name: str, option: str) -> Field:
        if found := self.find([name], option) or self.find(name.rsplit(".", 1), option):
            return found
        if self.lacking:
            raise self.lacking
        if re.search(r" as \w+$", name, re.IGNORECASE):
            raise SqlAprioriError(f"{option}: {name!r} is no column, and not valid SQL either.")
        if re.search(r"[(*+]| [-/]+ |\|\||::| as ", name, re.IGNORECASE):
            option += ', which takes a column or "EXPRESSION AS name"'
        columns = [c for one in self.inputs for c in one.origin.columns if c not in one.keys]
        untyped = any(one.origin.untyped for one in self.inputs)
        return Field(self.source, named(columns, name, option, types=not untyped))

    def is_shared(self, found: Field) -> bool:
        """Whether its name alone would not say which column is meant."""
        name = found.column.name.casefold()
        columns = (c for one in self.inputs for c in one.origin.columns if c not in one.keys)
        return (
            found.column in found.input.keys or sum(c.name.casefold() == name for c in columns) > 1
        )

    def formula(self, option: str, text: str, wants: str = TEXT) -> Formula:
        dialect = self.work.engine.dialect.name
        if not (self.options.join or self.defined or self.source.origin.untyped):
            return Formula(option, text)
        text = self._inlined(text, self.defined)
        mentions = formulas.mentions(text, dialect, wants)
        fields = {
            m: found for m in mentions if not m.nested and (found := self.find(m.parts, option))
        }
        names = {part.casefold() for m in mentions if m not in fields for part in m.parts}
        own = {c.name for c in self.source.origin.columns if c.name.casefold() in names}
        own |= {found.column.name for found in fields.values() if found.input is self.source}
        return Formula(option, text, mentions, fields, own)

    def _inlined(self, text: str, defined: Mapping[str, str]) -> str:
        """The text with expressions in the place of their names. As in SQL, a column wins."""
        columns = {c.name.casefold() for one in self.inputs for c in one.origin.columns}
        expressions = {
            mention: self._inlined(sql, {key: defined[key] for key in defined if key != name})
            for mention in formulas.mentions(text, self.work.engine.dialect.name)
            for name, sql in defined.items()
            if ".".join(mention.parts).casefold() == name.casefold() not in columns
            and not mention.nested
        }
        return formulas.spliced(text, {m: f"(\n{sql}\n)" for m, sql in expressions.items()})

    def column(self, option: str, found: Field, wants: str = TEXT) -> Formula:
        """The formula that is just this column."""
        mention = Mention(0, 0, (found.column.name,), wants, lenient=False, nested=False)
        own = {found.column.name} if found.input is self.source else set()
        return Formula(option, "", [mention], {mention: found}, own)

    def compile(self, given: Sequence[Formula], *, guess: bool = False) -> None:
        uses = [(m, f) for one in given for m, f in one.fields.items() if m.wants != TEXT]
        kinds = {f.column.name: m.wants for m, f in uses if f.untyped and m.wants in (NUMBER, DATE)}
        # Under TRY_CAST a wrong guess would go unnoticed.
        sure = all(kinds.get(f.column.name) == m.wants and not m.lenient for m, f in uses)
        if guess and kinds and sure and self.work.engine.files.survives_errors():
            self.guessed = guesses(self.work, self.source.origin, kinds, self.options)
        self._survey([f for _, f in uses if f.column.name not in self.guessed])
        for formula in given:
            sql = {
                mention: self._sql(formula, mention, reading)
                for mention, reading in self._typing(formula).items()
            }
            formula.sql = formulas.spliced(formula.text, sql)

    def _survey(self, fields: Sequence[Field]) -> None:
        for one in self.inputs:
            names = (f.column.name for f in fields if f.input is one and f.untyped)
            if new := [name for name in dict.fromkeys(names) if name not in one.shapes]:
                # Telling totals and repeated headers from data takes most of a pass, and matters
                # only where a cell does not fit.
                hasty = replace(one.origin, has_blanks=False)
                shapes = survey(one.work, hasty.relation, new, origin=hasty)
                mixed = [n for n in new if 0 < reading_of(shapes[n], None, self.options).share < 1]
                if mixed and one.origin.has_blanks:
                    shapes |= survey(one.work, hasty.relation, mixed, origin=one.origin)
                one.shapes |= shapes

    def reading(self, found: Field, wants: str) -> Reading:
        if found.column.name in self.guessed:
            return self.guessed[found.column.name]
        self._survey([found])
        kind = wants if wants in (NUMBER, DATE) else None
        return reading_of(found.input.shapes[found.column.name], kind, self.options)

    def _likeliest(self, option: str, found: Field, wants: str) -> Reading | None:
        """How to read a column for one use, or None to leave it as it is."""
        if not found.untyped or wants == TEXT:
            return None
        reading = self.reading(found, wants)
        if wants == SORTED and reading.inferred and reading.share > 0.5:
            plain = "2024-12-25" if reading.kind == DATE else "1250.5"
            raise SqlAprioriError(
                f"{option} would sort {found.column.name} as text, though it holds "
                f"{reading.kind}s. Compare it with one that is written as {plain}."
            )
        typed = {
            SORTED: reading.type == "TIME",
            VALUE: reading.share > 0.5,
            ANY: reading.share == 1 and not reading.padded,
        }
        return reading if typed.get(wants, True) else None

    def _typing(self, formula: Formula) -> dict[Mention, Reading | None]:
        """The likeliest readings, or the nearest to them that DuckDB accepts."""
        fields = formula.fields
        likeliest = {m: self._likeliest(formula.option, f, m.wants) for m, f in fields.items()}
        unsure = [m for m, f in fields.items() if f.untyped and m.wants not in (NUMBER, DATE)]
        if not (unsure and formula.text and self.work.engine.has.files):
            return likeliest
        changes = (some for count in range(len(unsure) + 1) for some in combinations(unsure, count))
        for changed in islice(changes, _MOST_TYPINGS):
            typing = likeliest | {
                m: None if likeliest[m] else self.reading(fields[m], ANY) for m in changed
            }
            nulls = {m: f"CAST(NULL AS {(typing[m] or fields[m].column).type})" for m in typing}
            if self.work.engine.files.binds(
                f"SELECT (\n{formulas.spliced(formula.text, nulls)}\n)"
            ):
                return typing
        return likeliest

    def reach(self, found: Field, reading: Reading | None = None) -> Sql | Name:
        """A column, or its value in a reading, as the joined rows have it."""
        work, name = found.input.work, found.column.name
        self.said |= dict.fromkeys(reading.accepted(name) if reading else ())
        value = reading.sql(work, name) if reading else Name(name)
        if found.input is self.source:
            return value
        needed = self.needed.setdefault(found.input, {})
        place = f"{OWN_PREFIX}{self.inputs.index(found.input)}_{len(needed)}"
        return needed.setdefault(value, Name(place))

    def _sql(self, formula: Formula, mention: Mention, reading: Reading | None) -> str:
        found, engine = formula.fields[mention], self.work.engine
        value = engine.dialect.quote(self.reach(found, reading))
        # Only a date can have a fitting shape and still be none, as 31/02/2024 does.
        may_fail = reading and (reading.stray or reading.kind == DATE or self.guessed)
        if not (reading and may_fail) or mention.lenient:
            return str(value)
        before, after = f"Column {found.column.name} holds '", f"', which is no {reading.kind}"
        if engine.has.files:
            # Only a row that --where has let through so far can stop the run.
            after += self._advice(formula, found, reading)
            parts = {"value": value, "cell": self.reach(found), "before": before, "after": after}
            return self.work.render("sources/duckdb/required", **parts)
        if reading.stray:
            raise SqlAprioriError(f"{before}{reading.stray}{after}. Correct it.")
        return str(value)

    def _advice(self, formula: Formula, found: Field, reading: Reading) -> str:
        parts = [found.input.name] * (found.input is not self.source) + [found.column.name]
        column = ".".join(map(formulas.typed_name, parts))
        if reading.share:
            type_ = "DOUBLE" if reading.kind == NUMBER else reading.type
            where = f"TRY_CAST({column} AS {type_}) IS NOT NULL"
            where += f" AND ({self.options.where})" if self.options.where else ""
            return f" like its others. Correct it, or leave such rows out: --where {_typed(where)}"
        cells = " ".join(shape.example for shape in found.input.shapes[found.column.name])
        way = spellings.number_in(column, cells, self.options.decimal)
        if reading.kind == DATE:
            way = f"strptime({column}, '%d/%m/%Y')"
            if re.fullmatch(r"\d{5}(\.\d+)?", reading.stray or ""):
                # A spreadsheet's count of days.
                way = f"DATE '1899-12-30' + CAST(floor({column}) AS INTEGER)"
        elif formula.option in ("--value", "--weight") and not formula.text:
            return f". Take the number out of it: {formula.option} {_typed(f'{way} AS number')}"
        return f". Say how to read it, as in {way}."


def _typed(sql: str) -> str:
    """As one word for a shell."""
    return shlex.quote(sql) if re.search(r'["$`\\!]', sql) else f'"{sql}"'
