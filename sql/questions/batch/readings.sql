-- In: lines whose items have another type than the result's.
-- Out: each of their items, with its text and that text as a value of the result's type, if it is one.
{% from "questions/macros.sql" import unrounded %}
SELECT item, spelling, CASE WHEN {{ unrounded("spelling", "value") }} THEN value END AS value
FROM (
    SELECT item, spelling, {% if column.kind == "text" %}spelling{% else %}TRY_CAST(spelling AS {{ column.type | safe }}){% endif %} AS value
    FROM (SELECT DISTINCT item, CAST(item AS TEXT) AS spelling FROM {{ lines.relation }}) AS spelled
) AS converted
