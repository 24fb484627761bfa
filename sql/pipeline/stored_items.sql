-- In: the coded items. Out: every item with its count, and whether the run could use it.
SELECT group_id, item, {% if labelled %}label, {% endif %}n AS count, eligible FROM {{ items }} WHERE n > 0
