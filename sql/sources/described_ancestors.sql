-- In: the items' labels and categories, and their ancestors. Out: the same with the items as text.
-- An ancestor has a category if all the items under it have that one.
SELECT CAST(item AS TEXT) AS item{% if lines.labelled %}, label{% endif %}{% if lines.categorized %}, category{% endif +%}
FROM {{ lines.described }}
{% if lines.categorized %}
UNION ALL
SELECT a.ancestor, {% if lines.labelled %}a.ancestor, {% endif %}min(d.category)
FROM {{ lines.described }} AS d
JOIN {{ ancestors }} AS a ON a.item = CAST(d.item AS TEXT)
GROUP BY a.ancestor
HAVING count(DISTINCT d.category) = 1
{% endif %}
