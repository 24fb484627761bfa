"""What every engine promises."""

import pytest

from sqlapriori.core.templates import Name
from sqlapriori.engines import database


@pytest.mark.every_engine
def test_an_engine_tells_which_text_a_column_can_be_compared_with(site):
    site.create("t", {"n": "INTEGER", "day": "DATE", "word": "TEXT"}, [])
    with database(site.db).connect() as engine, engine.snapshot():
        columns = engine.columns("SELECT * FROM t")
        assert [
            [engine.reads_as(text, column.type) for column in columns]
            for text in ("2024-02-29", "o'clock")
        ] == [[False, True, True], [False, False, True]]
        assert engine.reads_as("12", columns[0].type)
        empty = engine.empty_like(Name("t"))
        assert (engine.columns(empty), engine.rows(empty)) == (columns, [])
