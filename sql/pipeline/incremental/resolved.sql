-- In: the itemsets, and the true counts of the doubtful ones. Out: those that are above the bound.
SELECT r.items, r.count, r.is_exact
FROM (
{% if counts %}
    SELECT
        s.group_id,
        s.items,
        CASE WHEN d.id IS NULL THEN s.count ELSE coalesce(c.count, 0) END AS count,
        s.is_exact OR d.id IS NOT NULL AS is_exact
    FROM {{ itemsets }} AS s
    LEFT JOIN {{ doubtful }} AS d ON d.id = s.id
    LEFT JOIN {{ counts }} AS c ON c.id = s.id
{% else %}
    SELECT * FROM {{ itemsets }}
{% endif %}
) AS r
JOIN {{ steps }} AS g ON g.group_id = r.group_id
WHERE r.count > g.bound
