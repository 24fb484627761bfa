-- In: lines, and the run's groups. Out: the lines of a basket, each with its group if the run has it.
{% from "questions/macros.sql" import has_basket %}
SELECT
    l.*,
{% if lines.grouped %}
    CASE
        WHEN l.segment IS NULL THEN (SELECT min(group_id) FROM {{ groups }} WHERE segment IS NULL)
        ELSE g.group_id
    END AS group_id
FROM {{ lines.relation }} AS l
LEFT JOIN {{ groups }} AS g
    ON {% if as_text %}CAST(g.segment AS TEXT) = CAST(l.segment AS TEXT){% else %}g.segment = l.segment{% endif +%}
{% else %}
    1 AS group_id
FROM {{ lines.relation }} AS l
{% endif %}
WHERE {{ has_basket(lines) }}
