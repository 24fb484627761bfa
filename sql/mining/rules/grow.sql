-- In: rules that hold, and the links. Out: the rules that hold with one more item on the right.
-- Moving an item to the right never raises confidence, so only rules that hold can grow
-- (ap-genrules). Items move in ascending order, which makes each rule once.
{% from "macros.sql" import ratio %}
SELECT
    r.group_id,
    r.itemset,
    shrink.subset AS antecedent,
    grow.itemset AS consequent,
    r.count,
    shrink.subset_count AS antecedent_count,
    grow.count AS consequent_count,
    shrink.position
FROM {{ rules }} AS r
JOIN {{ links }} AS shrink ON shrink.itemset = r.antecedent AND shrink.position >= r.position
JOIN {{ links }} AS grow ON grow.subset = r.consequent AND grow.member = shrink.member
WHERE shrink.movable
    AND grow.is_last
    AND {{ ratio("r.count", "shrink.subset_count") }} >= {{ min_confidence }}
{% if slices > 1 %}
    AND (CAST(r.itemset AS BIGINT) + r.antecedent) % {{ slices }} = {{ slice }}
{% endif %}
