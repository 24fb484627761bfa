-- In: the stored items. Out: those that are shown by more than their label.
SELECT DISTINCT item, name FROM {{ items }} WHERE name <> label
