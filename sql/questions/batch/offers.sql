-- In: the stored rules. Out: every item that a rule offers, numbered from the best offer.
{% from "questions/macros.sql" import offers %}
{{ offers(stored, labelled) }}
