-- In: text columns. Out: for each, by its place, the commonest shapes of its filled cells, each
-- with an example and a count. A number that is too large for a month makes a shape of its own.
{% from "sources/macros.sql" import counted %}
{% from "sources/duckdb/macros.sql" import is_missing, shape %}
-- Materialized, or the test for missing values would be put to every row.
WITH cells AS MATERIALIZED (
    SELECT
        CASE{% for column in columns %} WHEN grouping({{ column }}) = 0 THEN {{ loop.index0 }}{% endfor %} END AS place,
        coalesce({{ columns }}) AS cell,
        count(*) AS n
    FROM {% if first %}(SELECT {{ columns }} FROM {{ rows }} LIMIT {{ first }}){% else %}{{ rows }}{% endif +%}
    WHERE {{ counted(origin, marked) }}
    GROUP BY GROUPING SETS ({{ columns }})
)
SELECT place, {{ shape("cell" | safe) }} AS pattern, max(cell) AS example, CAST(sum(n) AS BIGINT) AS filled
FROM cells
WHERE NOT {{ is_missing("cell" | safe) }}
GROUP BY
    place,
    pattern,
    regexp_matches(cell, '^(\D+ )?(1[3-9]|[2-9]\d)[-/. ]'),
    regexp_matches(cell, '^(\D+ )?\d\d?[-/. ](1[3-9]|[2-9]\d)[-/. ]')
QUALIFY row_number() OVER (PARTITION BY place ORDER BY filled DESC, example) <= {{ most }}
ORDER BY filled DESC, example
