-- In: the steps. Out: their sum, which stops growing once they take all the slack.
SELECT sum(step) FROM {{ steps }}
