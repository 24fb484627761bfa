-- In: a range of the stored rules, and the counts. Out: each rule's three counts in each set.
{% from "macros.sql" import rows_within %}
SELECT
    CAST(r.antecedent AS BIGINT) * {{ 2 ** 31 }} + r.consequent AS id,
    r.group_id,
    r.antecedent,
    r.consequent,
    whole.count_a,
    whole.count_b,
    lhs.count_a AS antecedent_count_a,
    lhs.count_b AS antecedent_count_b,
    rhs.count_a AS consequent_count_a,
    rhs.count_b AS consequent_count_b
FROM {{ rows_within(rules, "itemset", span) }} AS r
JOIN {{ counts }} AS whole ON whole.id = r.itemset
JOIN {{ counts }} AS lhs ON lhs.id = r.antecedent
JOIN {{ counts }} AS rhs ON rhs.id = r.consequent
