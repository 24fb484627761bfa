-- In: the outcomes of each group. Out: the same over all groups.
SELECT turns, {% for method in methods %}{{ method | safe }}, {% endfor %}sum(baskets)
FROM {{ scores }}
GROUP BY turns{% for method in methods %}, {{ method | safe }}{% endfor +%}
