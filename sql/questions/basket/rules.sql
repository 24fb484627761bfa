-- In: one basket's items, as text. Out: the items that its rules offer, ranked in each group.
{% from "questions/macros.sql" import held, offers, recommendations %}
{% set stored = offering.stored %}
WITH {% block named %}named AS (
    SELECT unnest(CAST([{{ names }}] AS TEXT[])) AS name
){% endblock %},
{{ held(stored) }},
met AS (
    SELECT m.id
    FROM (SELECT id, length, unnest(items) AS item FROM {{ stored.itemsets }}) AS m
    JOIN held ON held.name = CAST(m.item AS TEXT)
    GROUP BY m.id, m.length
    HAVING count(*) = m.length
),
{{ offers(offering, for_basket=true, lateral=lateral is defined) }},
ranked AS (
    SELECT min(offer) AS offer, row_number() OVER (PARTITION BY group_id ORDER BY min(offer) ASC) AS rank
    FROM offers
    GROUP BY group_id, item
)
{{ recommendations("ranked" | safe, "offers" | safe, stored, offering.shape) }}
ORDER BY o.group_id ASC, r.rank ASC
