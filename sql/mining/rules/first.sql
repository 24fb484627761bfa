-- In: the links. Out: the rules that hold with one item on the right.
{% from "macros.sql" import ratio %}
{% from "mining/rules/macros.sql" import holding %}
SELECT
    group_id,
    itemset,
    subset AS antecedent,
    member AS consequent,
    count,
    subset_count AS antecedent_count,
    member_count AS consequent_count,
    position
FROM {{ links }}
WHERE movable AND {{ ratio("count", "subset_count") }} >= {{ min_confidence }}
{% if min_customers %}
    AND itemset IN (SELECT id FROM {{ itemsets }} WHERE customers >= {{ min_customers }})
{% endif %}
{% if containing %}
    AND itemset IN ({{ holding(itemsets, containing) }})
{% endif %}
