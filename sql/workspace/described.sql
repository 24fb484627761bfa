-- In: a table of items, and what the source says of each. Out: the items with that beside them.
SELECT
    i.*
{%- if lines.labelled %}, coalesce(d.label, CAST(i.item AS TEXT)) AS label{% endif %}
{%- if lines.categorized %}, d.category{% endif +%}
FROM {{ items }} AS i
LEFT JOIN {{ lines.described }} AS d ON d.item = i.item
