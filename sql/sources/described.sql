-- In: the lines, or rows that count theirs.
-- Out: each item with the label and the category that most of its lines give it.
-- Ties go to the first in byte order, which no engine's collation can change.
{% macro commonest(column) -%}
SELECT item, {{ column }}
    FROM (
        SELECT item, {{ column }}, row_number() OVER (
            PARTITION BY item ORDER BY sum(lines) DESC, CAST({{ column }} AS TEXT) COLLATE "C" ASC
        ) AS place
        FROM spellings
        WHERE trim(CAST({{ column }} AS TEXT)) <> ''
        GROUP BY item, {{ column }}
    ) AS ranked
    WHERE place = 1
{%- endmacro %}
WITH spellings AS MATERIALIZED (
    SELECT item, {{ columns }}, {% if counted %}sum(lines){% else %}count(*){% endif %} AS lines
    FROM {{ rows }}
    WHERE item IS NOT NULL
    GROUP BY item, {{ columns }}
)
SELECT i.item, {{ columns }}
FROM (SELECT DISTINCT item FROM spellings) AS i
{% for column in columns %}
LEFT JOIN (
    {{ commonest(column) }}
) AS d{{ loop.index }} ON d{{ loop.index }}.item = i.item
{% endfor %}
