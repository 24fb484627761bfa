-- In: one slice of the gathered baskets, and L_1.
-- Out: the baskets that hold two or more frequent items, as lists of those items' codes.
-- `base + code` numbers an item across all groups.
WITH cut AS (
    SELECT
{% if grouped %}
        w.base,
{% if head %}
        g.head & (9223372036854775807 >> (63 - least(w.width, 63))) AS head,
{% endif %}
        list_filter(g.items, lambda code: code < w.width) AS items,
{% else %}
        0 AS base,
{% if head %}
        g.head & {{ 2 ** ([width, head] | min) - 1 }} AS head,
{% endif %}
{% if width > head %}
        list_filter(g.items, lambda code: code < {{ width }}) AS items,
{% else %}
        CAST(NULL AS {{ code_type }}[]) AS items,
{% endif %}
{% endif %}
        g.weight
    FROM {{ gathered }} AS g
{% if grouped %}
    JOIN (
        SELECT group_id, min(root - code) AS base, max(code) + 1 AS width
        FROM {{ singles }}
        GROUP BY group_id
    ) AS w ON w.group_id = g.group_id
{% endif %}
    WHERE g.part = {{ part }} AND g.size > 1 AND g.weight > 0
),
sorted AS (
    SELECT base, {% if head %}head, {% endif %}{% if merge %}list_sort(items) AS {% endif %}items, weight
    FROM cut
    -- Without the cast, this test is pushed down and computes each list a second time.
    WHERE CAST(coalesce(len(items), 0){% if head %} + bit_count(head){% endif %} AS INTEGER) > 1
),
merged AS (
{% if merge %}
    -- In ascending order, equal baskets are equal lists, and become one weighted row.
    SELECT base, {% if head %}head, {% endif %}items, sum(weight) AS weight
    FROM sorted
    GROUP BY base, {% if head %}head, {% endif %}items
{% else %}
    SELECT * FROM sorted
{% endif %}
),
listed AS (
    SELECT
        base,
{% if head %}
        list_concat(
            list_filter(
                CAST([{{ range([width, head] | min) | list }}] AS {{ code_type }}[]),
                lambda code: ((head >> code) & 1) = 1
            ),
            coalesce(items, CAST([] AS {{ code_type }}[]))
        ) AS items,
{% else %}
        items,
{% endif %}
        CAST(weight AS BIGINT) AS weight
    FROM merged
)
SELECT base, items, CAST(len(items) AS INTEGER) AS size, weight FROM listed
