-- For each basket of the table that `recommend --table` was given, the items to recommend.
{% from "questions/macros.sql" import recommendations %}
{{ recommendations(ranked, offers, stored, shape, keys) }}
