-- In: the same rows in the same order, each table with the items of some of the columns.
-- Out: the rows with all their items. Only an engine with a memory budget reads columns in turns.
SELECT p1.* REPLACE (flatten([{% for part in parts %}p{{ loop.index }}.items{% if not loop.last %}, {% endif %}{% endfor %}]) AS items)
{% for part in parts %}
{% if loop.first %}FROM{% else %}POSITIONAL JOIN{% endif %} {{ part }} AS p{{ loop.index }}
{% endfor %}
