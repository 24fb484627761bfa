-- In: one basket, as a list of items or labels. Out: the items to recommend, ranked in each group.
{% from "questions/macros.sql" import offers, recommendations %}
WITH given AS (
    SELECT name
    FROM (SELECT unnest(CAST({% if names is none %}basket{% else %}[{{ names }}]{% endif %} AS TEXT[])) AS name) AS listed
    WHERE name IS NOT NULL
),
named AS (
    SELECT name FROM given
{% if shape.labelled %}
    UNION ALL
    -- A name that is no item stands for every item with that label.
    SELECT CAST(i.item AS TEXT)
    FROM {{ stored.all_items }} AS i
    JOIN given ON given.name = i.label
    WHERE NOT EXISTS (SELECT 1 FROM {{ stored.all_items }} AS same WHERE CAST(same.item AS TEXT) = given.name)
{% endif %}
),
held AS (
    SELECT DISTINCT name FROM named
{% if stored.ancestors %}
    UNION
    SELECT a.other FROM {{ stored.ancestors }} AS a JOIN named ON named.name = a.item
{% endif %}
),
met AS (
    SELECT m.id
    FROM (SELECT id, length, unnest(items) AS item FROM {{ stored.itemsets }}) AS m
    JOIN held ON held.name = CAST(m.item AS TEXT)
    GROUP BY m.id, m.length
    HAVING count(*) = m.length
),
offers AS (
    {{ offers(stored, shape.labelled, "met") }}
),
ranked AS (
    SELECT min(o.offer) AS offer, row_number() OVER (PARTITION BY o.group_id ORDER BY min(o.offer) ASC) AS rank
    FROM offers AS o
    WHERE NOT EXISTS (SELECT 1 FROM held WHERE held.name = CAST(o.item AS TEXT))
    GROUP BY o.group_id, o.item
)
{{ recommendations("ranked" | safe, "offers" | safe, stored, shape) }}
ORDER BY o.group_id ASC, r.rank ASC
