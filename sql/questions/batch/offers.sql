-- In: the stored rules. Out: each left side's best offer of each item, numbered from the best of all.
{% from "questions/macros.sql" import offers %}
WITH {{ offers(offering) }}
SELECT * FROM offers WHERE offer IN (SELECT min(offer) FROM offers GROUP BY antecedent, item)
