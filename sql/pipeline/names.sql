-- In: the items with their labels, and the frequent itemsets. Out: each frequent item with the name
-- that it goes by in a rule: its label, and the item too where another has that label.
SELECT
    *,
{% if shape.labelled %}
    CASE
        WHEN count(*) OVER (PARTITION BY label) > 1 THEN label || ' (' || CAST(item AS TEXT) || ')'
        ELSE label
    END
{% else %}
    CAST(item AS TEXT)
{% endif %}
    AS name
FROM (
    SELECT DISTINCT item{% if shape.labelled %}, label{% endif %}{% if shape.categorized %}, category{% endif +%}
    FROM {{ items }}
    WHERE item IN (SELECT items[1] FROM {{ itemsets }} WHERE length = 1)
) AS frequent
