-- In: the lines. Out: a number for each value of the --by column. NULL, if it occurs, is number 1.
SELECT CAST(row_number() OVER (ORDER BY segment NULLS FIRST) AS INTEGER) AS group_id, segment
FROM (
    SELECT DISTINCT segment
    FROM {{ lines.relation }}
    WHERE TRUE{% for key in range(1, lines.keys + 1) %} AND basket_{{ key }} IS NOT NULL{% endfor +%}
) AS segments
