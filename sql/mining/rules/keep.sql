-- In: rules that hold. Out: those that also meet the conditions that cannot prune their growth.
{% from "mining/rules/macros.sql" import holding %}
SELECT r.group_id, r.itemset, r.antecedent, r.consequent, r.count, r.antecedent_count, r.consequent_count
FROM {{ rules }} AS r
{% if min_lift %}
JOIN {{ groups }} AS g ON g.group_id = r.group_id
    AND CAST(r.count AS DOUBLE) * g.transactions
        / (CAST(r.antecedent_count AS DOUBLE) * r.consequent_count) >= {{ min_lift }}
{% endif %}
WHERE TRUE
{% if antecedent %}
    AND NOT EXISTS (
        SELECT 1 FROM ({{ holding(itemsets, antecedent, other=true) }}) AS barred WHERE barred.id = r.antecedent
    )
{% endif %}
{% if containing %}
    AND r.itemset IN ({{ holding(itemsets, containing) }})
{% endif %}
