-- In: the lines, and the run's groups. Out: the lines of a basket in one of those groups.
{% from "mining/recount/macros.sql" import with_group %}
SELECT *, {% if lines.weighted %}CAST(weight AS BIGINT){% else %}1{% endif %} AS times
FROM (
{{ with_group(lines, groups) }}
) AS grouped
WHERE group_id IS NOT NULL
