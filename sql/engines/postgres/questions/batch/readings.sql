-- As the common file. There is no cast here that may fail, so only text and numbers are converted.
SELECT
    item,
    spelling,
{% if column.kind == "text" %}
    CAST(spelling AS {{ ("bpchar" if column.type == "character" else column.type) | safe }})
{% elif column.kind in ("integer", "fraction") %}
    CASE WHEN spelling ~ '^ *[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+) *$' THEN CAST(spelling AS numeric) END
{% else %}
    CAST(NULL AS {{ column.type | safe }})
{% endif %}
    AS value
FROM (SELECT DISTINCT item, CAST(item AS TEXT) AS spelling FROM {{ lines.relation }}) AS spelled
