{# In: a cell, and its value or NULL. Out: the value. A cell that has none and is not missing stops the run. #}
{% from "sources/duckdb/macros.sql" import is_missing %}
coalesce({{ value }}, CASE WHEN NOT {{ is_missing(cell) }} THEN error({{ "sqlapriori: " ~ before }} || {{ cell }} || {{ after }}) END)
