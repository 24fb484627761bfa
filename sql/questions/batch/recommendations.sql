-- For each of many baskets, the items to recommend.
{% from "questions/macros.sql" import recommendations, scored_items %}
{{ (recommendations if method == "rules" else scored_items)(ranked, offers, stored, shape, keys) }}
