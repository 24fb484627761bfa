-- In: the lines. Out: a copy of several neighbouring slices, for each of them to be read from.
{% from "macros.sql" import in_slice %}
SELECT {{ numbered("basket", lines.keys) }}, {{ columns }}
FROM {{ lines.relation }}
WHERE {{ in_slice(slice) }}
