-- One row for each product of each order that was paid for.
select order_id, product
from {{ ref('order_lines') }}
where status = 'paid'
