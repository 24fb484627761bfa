-- In: the stored rules. Out: what each left side offers, numbered from the best offer.
-- An offer is left out if the left side less one item makes a better one: a basket would meet that too.
{% from "mining/rules/macros.sql" import subsets %}
{% from "questions/macros.sql" import offers %}
WITH {{ offers(offering) }},
best AS (
    SELECT antecedent, item, min(offer) AS offer FROM offers GROUP BY antecedent, item
),
left_sides AS (
    SELECT * FROM {{ offering.stored.itemsets }} WHERE id IN (SELECT antecedent FROM best)
),
outdone AS (
    SELECT own.offer
    FROM best AS own
    JOIN ({{ subsets("left_sides" | safe) }}) AS l ON l.itemset = own.antecedent
    JOIN best AS simpler ON simpler.antecedent = l.subset AND simpler.item = own.item
    WHERE simpler.offer < own.offer
)
SELECT * FROM offers WHERE offer IN (SELECT offer FROM best EXCEPT SELECT offer FROM outdone)
