-- In: the lines of one set. Out: its baskets, each with the least and the greatest weight on its lines.
{% from "mining/recount/macros.sql" import basket %}
SELECT
    {% if not lines.grouped %}1 AS group_id, {% endif %}{{ basket(lines) }},
    {% if lines.weighted %}min(times){% else %}1{% endif %} AS weight,
    {% if lines.weighted %}max(times){% else %}1{% endif %} AS heaviest
FROM {{ lines.relation }} AS l
GROUP BY {{ basket(lines) }}
