-- In: the counts of candidates, each an itemset p of L_{{ k - 1 }} and one more item. Out: L_{{ k }}.
{% from "macros.sql" import rows_within %}
-- Numbered before p's columns are added, which would double the cost of the sort.
WITH kept AS (
    SELECT
        CAST({{ first_id - 1 }} + row_number() OVER (ORDER BY c.p, c.item) AS INTEGER) AS id,
        c.*,
        x.value_1 AS new_value
    FROM {{ counts }} AS c
    JOIN {{ singles }} AS x ON x.id = c.item
    JOIN {{ thresholds }} AS t ON t.group_id = x.group_id AND c.n >= t.min_count
{% if kin %}
    -- Never an item with its own ancestor.
    JOIN {{ rows_within(level, "id", span) }} AS p ON p.id = c.p
    WHERE TRUE
{% for i in range(1, k) %}
        AND NOT EXISTS (SELECT 1 FROM {{ kin }} AS r WHERE r.earlier = p.item_{{ i }} AND r.later = c.item)
{% endfor %}
{% endif %}
)
SELECT
    c.id,
    p.group_id,
    c.p AS prefix,
    c.q AS sibling,
    {{ numbered("p.item", k - 1) }},
    c.item AS item_{{ k }},
    -- The new item takes its place among p's values, which are in order already.
{% for i in range(1, k + 1) %}
    CASE
{% if i > 1 %}
        WHEN c.new_value < p.value_{{ i - 1 }} THEN p.value_{{ i - 1 }}
{% endif %}
{% if i < k %}
        WHEN c.new_value > p.value_{{ i }} THEN p.value_{{ i }}
{% endif %}
        ELSE c.new_value
    END AS value_{{ i }},
{% endfor %}
    c.n
FROM kept AS c
JOIN {{ rows_within(level, "id", span) }} AS p ON p.id = c.p
