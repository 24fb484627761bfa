-- In: the stored rules. Out: the same, with the measures by which the report chooses among them.
{% from "macros.sql" import ratio %}
SELECT
    r.group_id,
    r.itemset,
    r.antecedent,
    r.consequent,
    r.count,
    whole.length,
    r.count - {{ ratio("r.antecedent_count", "g.transactions") }} * r.consequent_count AS leverage,
    CAST(r.count AS DOUBLE) * g.transactions / (CAST(r.antecedent_count AS DOUBLE) * r.consequent_count) AS lift,
    {{ ratio("r.count", "r.antecedent_count") }} AS confidence
{%- if shape.valued %},
    whole.value
{%- endif +%}
FROM {{ rules }} AS r
JOIN {{ groups }} AS g ON g.group_id = r.group_id
JOIN {{ itemsets }} AS whole ON whole.id = r.itemset
