-- In: some baskets. Out: how many name more than one customer.
SELECT count(*) FROM {{ baskets }} WHERE other > customer
