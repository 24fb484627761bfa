-- In: the items sold in some baskets, and a tier of units.
-- Out: for each set of a unit's slots that baskets hold, their amount `under` each subset of it.
{% from "mining/recount/macros.sql" import projected %}
WITH {{ projected(baskets, plan, tier) }},
marked AS (
    SELECT
        p.unit,
        p.mask,
{% for slot in range(1, tier.width + 1) %}
        {% if slot > 1 %}| {% endif %}(CASE WHEN list_contains(p.under, u.codes[{{ slot }}]) THEN CAST({{ 2 ** (63 - slot) }} AS BIGINT) ELSE 0 END)
{% endfor %}
        AS under,
        p.amount
    FROM projected AS p
    JOIN {{ plan.units }} AS u ON u.unit = p.unit
)
SELECT unit, mask, under, sum(amount) AS amount FROM marked WHERE under <> 0 GROUP BY unit, mask, under
