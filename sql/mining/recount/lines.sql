-- In: the lines, and the run's groups. Out: the lines of a basket in one of those groups.
SELECT *
FROM (
    SELECT
        l.*,
{% if lines.grouped %}
        CASE
            WHEN l.segment IS NULL THEN (SELECT min(group_id) FROM {{ groups }} WHERE segment IS NULL)
            ELSE g.group_id
        END AS group_id,
{% else %}
        1 AS group_id,
{% endif %}
        {% if lines.weighted %}CAST(l.weight AS BIGINT){% else %}1{% endif %} AS times
    FROM {{ lines.relation }} AS l
{% if lines.grouped %}
    LEFT JOIN {{ groups }} AS g ON g.segment = l.segment
{% endif %}
) AS grouped
WHERE group_id IS NOT NULL{% for key in range(1, lines.keys + 1) %} AND basket_{{ key }} IS NOT NULL{% endfor +%}
