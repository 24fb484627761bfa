-- In: lines from several files. Out: how many basket ids occur in more than one.
SELECT count(*)
FROM (
    SELECT 1
    FROM {{ lines.relation }}
    WHERE TRUE{% for key in range(1, lines.keys + 1) %} AND basket_{{ key }} IS NOT NULL{% endfor +%}
    GROUP BY {{ numbered("basket", lines.keys) }}
    HAVING min(file) < max(file)
) AS shared
