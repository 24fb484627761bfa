-- In: the scored rules. Out: the best of all by one measure, among those of at most `length` items.
SELECT antecedent, consequent, CAST({{ place }} AS INTEGER) AS place
FROM {{ scored }}
{% if length %}
WHERE length <= {{ length }}
{% endif %}
ORDER BY {{ measure }} DESC NULLS LAST, count DESC, length ASC, antecedent ASC, consequent ASC
LIMIT {{ most }}
