-- In: the kept itemsets, and L_{{ k - 1 }}. Out: the counts of those of length {{ k }} that join two of its itemsets.
WITH known AS (
    SELECT list_sort([{% for i in range(1, k + 1) %}d{{ i }}.id{% if not loop.last %}, {% endif %}{% endfor %}]) AS ids, s.count
    FROM {{ itemsets }} AS s
{% for i in range(1, k + 1) %}
    JOIN {{ singles }} AS d{{ i }} ON d{{ i }}.number = s.items[{{ i }}]
{% endfor %}
    WHERE len(s.items) = {{ k }}
)
SELECT p.id AS p, q.id AS q, c.ids[{{ k }}] AS item, c.count AS n
FROM known AS c
JOIN {{ level }} AS p ON p.item_1 = c.ids[1]{% for i in range(2, k) %} AND p.item_{{ i }} = c.ids[{{ i }}]{% endfor +%}
JOIN {{ level }} AS q ON q.prefix = p.prefix AND q.item_{{ k - 1 }} = c.ids[{{ k }}]
