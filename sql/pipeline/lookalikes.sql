-- In: the items of a file or a frame, where people type them.
-- Out: if some look like one item, how many they are, and two of them.
{% set ascii = "0123456789abcdefghijklmnopqrstuvwxyz" %}
{% set full_width = "０１２３４５６７８９ａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ" %}
WITH names AS (
    SELECT DISTINCT CAST(item AS TEXT) AS name FROM {{ items }} WHERE typeof(item) = 'VARCHAR'
),
alike AS (
    SELECT count(*) AS spellings, min(name) AS one, max(name) AS other
    FROM names
    GROUP BY rtrim(lower(CASE
        WHEN strlen(name) = length(name) THEN name
        ELSE translate(lower(name), {{ full_width }}, {{ ascii }})
    END), '.')
    HAVING count(*) > 1
)
SELECT sum(spellings) OVER (), one, other FROM alike ORDER BY one ASC LIMIT 1
