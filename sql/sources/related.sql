-- In: a taxonomy. Out: the pairs that no itemset may hold: any two values on one of its rows.
SELECT item, ancestor AS other FROM {{ ancestors }}
{% for lower in levels %}
{% for upper in levels[loop.index:] %}
UNION
SELECT
    {{ lower.last ~ "=" }} || CAST({{ lower }} AS TEXT),
    {{ upper.last ~ "=" }} || CAST({{ upper }} AS TEXT)
FROM {{ taxonomy }}
WHERE {{ lower }} IS NOT NULL AND {{ upper }} IS NOT NULL
{% endfor %}
{% endfor %}
