-- In: the rows, and one of their number columns.
-- Out: at most {{ bins }} ranges of about equal weight, ascending: lowest, highest, distinct values.
-- Equal values are never parted: they go to the range in which their middle falls.
{% from "sources/macros.sql" import counted %}
WITH cells AS (
    SELECT CAST({{ number }} AS DOUBLE) AS x, CAST({{ weight or 1 }} AS DOUBLE) AS times
    FROM {{ rows }}
    WHERE {{ counted(origin, marked) }}{% for key in basket %} AND {{ key }} IS NOT NULL{% endfor +%}
),
tallied AS (
    SELECT x, sum(times) AS n
    FROM cells
    WHERE x <> CAST('NaN' AS DOUBLE) AND times > 0
    GROUP BY x
),
placed AS (
    SELECT x, floor((sum(n) OVER (ORDER BY x ASC) - n / 2) * {{ bins }} / sum(n) OVER ()) AS bin
    FROM tallied
)
SELECT min(x), max(x), count(*) FROM placed GROUP BY bin ORDER BY bin ASC
