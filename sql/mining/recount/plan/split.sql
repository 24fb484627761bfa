-- In: itemsets as codes. Out: those that are in no unit yet, split by their item number {{ depth }}.
-- Each part is named after its first itemset.
SELECT id, min(id) OVER (PARTITION BY unit, codes[{{ depth }}]) AS unit, codes
FROM {{ paths }} AS p
{% if units %}
WHERE NOT EXISTS (SELECT 1 FROM {{ units }} AS u WHERE u.unit = p.unit)
{% endif %}
