-- A table and its result as format 1 stored them in PostgreSQL, by pg_dump.
CREATE TABLE miner.sales (
    tid integer,
    item text,
    name text
);
CREATE TABLE miner.sales__groups (
    group_id integer,
    transactions bigint,
    min_count bigint,
    itemsets bigint
);
COMMENT ON TABLE miner.sales__groups IS 'sqlapriori: _groups of the result sales';
CREATE TABLE miner.sales__items (
    group_id integer,
    item text,
    label text,
    count bigint,
    eligible boolean
);
COMMENT ON TABLE miner.sales__items IS 'sqlapriori: _items of the result sales';
CREATE TABLE miner.sales__itemsets (
    id integer,
    group_id integer,
    length integer,
    items text[],
    labels text[],
    count bigint
);
COMMENT ON TABLE miner.sales__itemsets IS 'sqlapriori: _itemsets of the result sales';
CREATE TABLE miner.sales__rules (
    group_id integer,
    itemset integer,
    antecedent integer,
    consequent integer,
    count bigint,
    antecedent_count bigint,
    consequent_count bigint
);
COMMENT ON TABLE miner.sales__rules IS 'sqlapriori: _rules of the result sales';
CREATE VIEW miner.sales_closed AS
 WITH links AS (
         SELECT m.id AS itemset,
            m.group_id,
            m.length,
            m.count,
            m.item,
            m."position",
            s.id AS subset,
            s.count AS subset_count
           FROM (( SELECT spread.id,
                    spread.group_id,
                    spread.length,
                    spread.count,
                    spread.item,
                    spread."position",
                    array_remove(spread.items, spread.item) AS rest
                   FROM ( SELECT sales__itemsets.id,
                            sales__itemsets.group_id,
                            sales__itemsets.length,
                            sales__itemsets.count,
                            sales__itemsets.items,
                            unnest(sales__itemsets.items) AS item,
                            generate_subscripts(sales__itemsets.items, 1) AS "position"
                           FROM miner.sales__itemsets
                          WHERE (sales__itemsets.length > 1)) spread) m
             JOIN miner.sales__itemsets s ON (((s.group_id = m.group_id) AND (s.items = m.rest))))
        )
 SELECT i.items,
    i.length,
    i.count,
    ((i.count)::double precision / (g.transactions)::double precision) AS support,
    i.labels
   FROM (miner.sales__itemsets i
     JOIN miner.sales__groups g ON ((g.group_id = i.group_id)))
  WHERE (NOT (EXISTS ( SELECT 1
           FROM links l
          WHERE ((l.subset = i.id) AND (l.count = l.subset_count)))));
COMMENT ON VIEW miner.sales_closed IS 'sqlapriori: closed of the result sales';
CREATE VIEW miner.sales_generators AS
 WITH links AS (
         SELECT m.id AS itemset,
            m.group_id,
            m.length,
            m.count,
            m.item,
            m."position",
            s.id AS subset,
            s.count AS subset_count
           FROM (( SELECT spread.id,
                    spread.group_id,
                    spread.length,
                    spread.count,
                    spread.item,
                    spread."position",
                    array_remove(spread.items, spread.item) AS rest
                   FROM ( SELECT sales__itemsets.id,
                            sales__itemsets.group_id,
                            sales__itemsets.length,
                            sales__itemsets.count,
                            sales__itemsets.items,
                            unnest(sales__itemsets.items) AS item,
                            generate_subscripts(sales__itemsets.items, 1) AS "position"
                           FROM miner.sales__itemsets
                          WHERE (sales__itemsets.length > 1)) spread) m
             JOIN miner.sales__itemsets s ON (((s.group_id = m.group_id) AND (s.items = m.rest))))
        )
 SELECT i.items,
    i.length,
    i.count,
    ((i.count)::double precision / (g.transactions)::double precision) AS support,
    i.labels
   FROM (miner.sales__itemsets i
     JOIN miner.sales__groups g ON ((g.group_id = i.group_id)))
  WHERE ((i.count < g.transactions) AND (NOT (EXISTS ( SELECT 1
           FROM links l
          WHERE ((l.itemset = i.id) AND (l.count = l.subset_count))))));
COMMENT ON VIEW miner.sales_generators IS 'sqlapriori: generators of the result sales';
CREATE VIEW miner.sales_items AS
 SELECT i.item,
    i.count,
    ((i.count)::double precision / (g.transactions)::double precision) AS support,
    i.label
   FROM (miner.sales__items i
     JOIN miner.sales__groups g ON ((g.group_id = i.group_id)));
COMMENT ON VIEW miner.sales_items IS 'sqlapriori: items of the result sales';
CREATE VIEW miner.sales_itemsets AS
 SELECT i.items,
    i.length,
    i.count,
    ((i.count)::double precision / (g.transactions)::double precision) AS support,
    i.labels
   FROM (miner.sales__itemsets i
     JOIN miner.sales__groups g ON ((g.group_id = i.group_id)));
COMMENT ON VIEW miner.sales_itemsets IS 'sqlapriori: itemsets of the result sales';
CREATE VIEW miner.sales_l1 AS
 SELECT i.items[1] AS item_1,
    i.count,
    ((i.count)::double precision / (g.transactions)::double precision) AS support
   FROM (miner.sales__itemsets i
     JOIN miner.sales__groups g ON ((g.group_id = i.group_id)))
  WHERE (i.length = 1);
COMMENT ON VIEW miner.sales_l1 IS 'sqlapriori: l1 of the result sales';
CREATE VIEW miner.sales_l2 AS
 SELECT i.items[1] AS item_1,
    i.items[2] AS item_2,
    i.count,
    ((i.count)::double precision / (g.transactions)::double precision) AS support
   FROM (miner.sales__itemsets i
     JOIN miner.sales__groups g ON ((g.group_id = i.group_id)))
  WHERE (i.length = 2);
COMMENT ON VIEW miner.sales_l2 IS 'sqlapriori: l2 of the result sales';
CREATE VIEW miner.sales_l3 AS
 SELECT i.items[1] AS item_1,
    i.items[2] AS item_2,
    i.items[3] AS item_3,
    i.count,
    ((i.count)::double precision / (g.transactions)::double precision) AS support
   FROM (miner.sales__itemsets i
     JOIN miner.sales__groups g ON ((g.group_id = i.group_id)))
  WHERE (i.length = 3);
COMMENT ON VIEW miner.sales_l3 IS 'sqlapriori: l3 of the result sales';
CREATE VIEW miner.sales_maximal AS
 WITH links AS (
         SELECT m.id AS itemset,
            m.group_id,
            m.length,
            m.count,
            m.item,
            m."position",
            s.id AS subset,
            s.count AS subset_count
           FROM (( SELECT spread.id,
                    spread.group_id,
                    spread.length,
                    spread.count,
                    spread.item,
                    spread."position",
                    array_remove(spread.items, spread.item) AS rest
                   FROM ( SELECT sales__itemsets.id,
                            sales__itemsets.group_id,
                            sales__itemsets.length,
                            sales__itemsets.count,
                            sales__itemsets.items,
                            unnest(sales__itemsets.items) AS item,
                            generate_subscripts(sales__itemsets.items, 1) AS "position"
                           FROM miner.sales__itemsets
                          WHERE (sales__itemsets.length > 1)) spread) m
             JOIN miner.sales__itemsets s ON (((s.group_id = m.group_id) AND (s.items = m.rest))))
        )
 SELECT i.items,
    i.length,
    i.count,
    ((i.count)::double precision / (g.transactions)::double precision) AS support,
    i.labels
   FROM (miner.sales__itemsets i
     JOIN miner.sales__groups g ON ((g.group_id = i.group_id)))
  WHERE (NOT (EXISTS ( SELECT 1
           FROM links l
          WHERE (l.subset = i.id))));
COMMENT ON VIEW miner.sales_maximal IS 'sqlapriori: maximal of the result sales';
CREATE VIEW miner.sales_negative_border AS
 WITH singles AS (
         SELECT i.group_id,
            ARRAY[i.item] AS items,
            (i.count >= g_1.min_count) AS is_frequent
           FROM (miner.sales__items i
             JOIN miner.sales__groups g_1 ON ((g_1.group_id = i.group_id)))
          WHERE i.eligible
        ), frequent AS (
         SELECT singles.group_id,
            singles.items,
            1 AS length
           FROM singles
          WHERE singles.is_frequent
        UNION ALL
         SELECT sales__itemsets.group_id,
            sales__itemsets.items,
            sales__itemsets.length
           FROM miner.sales__itemsets
          WHERE (sales__itemsets.length > 1)
        ), parents AS (
         SELECT frequent.group_id,
            frequent.items,
            frequent.length,
            frequent.items[:(frequent.length - 1)] AS prefix,
            frequent.items[frequent.length] AS last_item
           FROM frequent
        ), joined AS (
         SELECT p.group_id,
            array_append(p.items, q.last_item) AS items,
            (p.length + 1) AS length
           FROM (parents p
             JOIN parents q ON (((q.group_id = p.group_id) AND (q.prefix = p.prefix) AND (q.last_item > p.last_item))))
        ), infrequent AS (
         SELECT c.group_id,
            c.items,
            c.length
           FROM joined c
          WHERE (NOT (EXISTS ( SELECT 1
                   FROM frequent f
                  WHERE ((f.group_id = c.group_id) AND (f.items = c.items)))))
        ), subsets AS (
         SELECT spread.group_id,
            spread.items,
            array_remove(spread.items, spread.item) AS rest
           FROM ( SELECT infrequent.group_id,
                    infrequent.items,
                    unnest(infrequent.items[:(infrequent.length - 2)]) AS item
                   FROM infrequent) spread
        ), pruned AS (
         SELECT s.group_id,
            s.items
           FROM subsets s
          WHERE (NOT (EXISTS ( SELECT 1
                   FROM frequent f
                  WHERE ((f.group_id = s.group_id) AND (f.items = s.rest)))))
        ), border AS (
         SELECT singles.group_id,
            singles.items,
            1 AS length
           FROM singles
          WHERE (NOT singles.is_frequent)
        UNION ALL
         SELECT c.group_id,
            c.items,
            c.length
           FROM infrequent c
          WHERE (NOT (EXISTS ( SELECT 1
                   FROM pruned p
                  WHERE ((p.group_id = c.group_id) AND (p.items = c.items)))))
        )
 SELECT b.items,
    b.length
   FROM (border b
     JOIN miner.sales__groups g ON ((g.group_id = b.group_id)));
COMMENT ON VIEW miner.sales_negative_border IS 'sqlapriori: negative_border of the result sales';
CREATE TABLE miner.sales_passes (
    k integer,
    candidates bigint,
    frequent bigint,
    seconds double precision,
    method text
);
COMMENT ON TABLE miner.sales_passes IS 'sqlapriori: passes of the result sales';
CREATE VIEW miner.sales_rules AS
 WITH counted AS (
         SELECT r_1.group_id,
            r_1.itemset,
            r_1.antecedent,
            r_1.consequent,
            r_1.count,
            r_1.antecedent_count,
            r_1.consequent_count,
            (r_1.count)::double precision AS x,
            (r_1.antecedent_count)::double precision AS a,
            (r_1.consequent_count)::double precision AS c,
            (g.transactions)::double precision AS n,
            (((r_1.count)::double precision * (g.transactions)::double precision) - ((r_1.antecedent_count)::double precision * (r_1.consequent_count)::double precision)) AS excess
           FROM (miner.sales__rules r_1
             JOIN miner.sales__groups g ON ((g.group_id = r_1.group_id)))
        ), sides AS (
         SELECT sales__itemsets.id,
            sales__itemsets.group_id,
            sales__itemsets.length,
            sales__itemsets.items,
            sales__itemsets.labels,
            sales__itemsets.count,
            (('{'::text || array_to_string(sales__itemsets.labels, ', '::text)) || '}'::text) AS words
           FROM miner.sales__itemsets
        )
 SELECT lhs.items AS antecedent,
    rhs.items AS consequent,
    r.count,
    r.antecedent_count,
    r.consequent_count,
    (r.x / r.n) AS support,
    (r.x / r.a) AS confidence,
    ((r.x * r.n) / (r.a * r.c)) AS lift,
    (r.excess / (r.n * r.n)) AS leverage,
        CASE
            WHEN (r.x < r.a) THEN ((r.a * (r.n - r.c)) / (r.n * (r.a - r.x)))
            WHEN (r.c < r.n) THEN 'Infinity'::double precision
            ELSE NULL::double precision
        END AS conviction,
    (r.x / ((r.a + r.c) - r.x)) AS jaccard,
    (r.x / sqrt((r.a * r.c))) AS cosine,
    (((r.x / r.a) + (r.x / r.c)) / (2)::double precision) AS kulczynski,
    (abs((r.a - r.c)) / ((r.a + r.c) - r.x)) AS imbalance,
    (r.excess / NULLIF((r.a * (r.n - r.c)), (0)::double precision)) AS certainty,
    (r.excess / NULLIF(GREATEST((r.x * (r.n - r.a)), (r.a * (r.c - r.x))), (0)::double precision)) AS zhangs_metric,
    (((r.n * r.excess) * r.excess) / NULLIF((((r.a * r.c) * (r.n - r.a)) * (r.n - r.c)), (0)::double precision)) AS chi_square,
    lhs.labels AS antecedent_labels,
    rhs.labels AS consequent_labels,
    ((lhs.words || ' => '::text) || rhs.words) AS rule
   FROM ((counted r
     JOIN sides lhs ON ((lhs.id = r.antecedent)))
     JOIN sides rhs ON ((rhs.id = r.consequent)));
COMMENT ON VIEW miner.sales_rules IS 'sqlapriori: rules of the result sales';
CREATE TABLE miner.sales_run (
    format_version integer,
    run_id text,
    sqlapriori_version text,
    finished_at timestamp without time zone,
    seconds double precision,
    source text,
    transactions bigint,
    min_count bigint,
    itemset_count bigint,
    rule_count bigint,
    rows_ignored bigint,
    files text[],
    notes text[],
    rule_notes text[],
    tables text[],
    "table" text,
    query text,
    "where" text,
    transaction text[],
    item text[],
    layout text,
    label text,
    item_separator text,
    bins bigint,
    encoding text,
    delimiter text,
    header boolean,
    sheet text,
    min_support double precision,
    min_count_option bigint,
    top_k bigint,
    max_length bigint,
    exclude text[],
    rules boolean,
    min_confidence double precision,
    min_lift double precision,
    max_consequent bigint,
    antecedent text[],
    consequent text[],
    containing text[],
    non_redundant boolean,
    significant double precision,
    by text,
    weight text,
    value text,
    taxonomy text,
    "into" text,
    algorithm text,
    memory_limit bigint,
    threads bigint,
    temp_dir text,
    max_results bigint
);
COMMENT ON TABLE miner.sales_run IS 'sqlapriori: run of the result sales';
INSERT INTO miner.sales VALUES
	(1, 'a', 'A'),
	(1, 'b', 'B'),
	(1, 'c', 'C'),
	(2, 'a', 'A'),
	(2, 'b', 'B'),
	(2, 'c', 'C'),
	(3, 'a', 'A'),
	(3, 'b', 'B'),
	(4, 'a', 'A'),
	(4, 'd', 'D');
INSERT INTO miner.sales__groups VALUES
	(1, 4, 2, 7);
INSERT INTO miner.sales__items VALUES
	(1, 'a', 'A', 4, true),
	(1, 'b', 'B', 3, true),
	(1, 'c', 'C', 2, true),
	(1, 'd', 'D', 1, true);
INSERT INTO miner.sales__itemsets VALUES
	(2, 1, 1, '{a}', '{A}', 4),
	(1, 1, 1, '{b}', '{B}', 3),
	(0, 1, 1, '{c}', '{C}', 2),
	(3, 1, 2, '{b,c}', '{B,C}', 2),
	(4, 1, 2, '{a,c}', '{A,C}', 2),
	(5, 1, 2, '{a,b}', '{A,B}', 3),
	(6, 1, 3, '{a,b,c}', '{A,B,C}', 2);
INSERT INTO miner.sales__rules VALUES
	(1, 3, 0, 1, 2, 2, 3),
	(1, 3, 1, 0, 2, 3, 2),
	(1, 4, 0, 2, 2, 2, 4),
	(1, 4, 2, 0, 2, 4, 2),
	(1, 5, 1, 2, 3, 3, 4),
	(1, 5, 2, 1, 3, 4, 3),
	(1, 6, 3, 2, 2, 2, 4),
	(1, 6, 4, 1, 2, 2, 3),
	(1, 6, 5, 0, 2, 3, 2),
	(1, 6, 0, 5, 2, 2, 3),
	(1, 6, 1, 4, 2, 3, 2),
	(1, 6, 2, 3, 2, 4, 2);
INSERT INTO miner.sales_passes VALUES
	(1, 4, 3, 0.11851961899992602, 'scan'),
	(2, 3, 3, 0.05720249699993474, 'packed'),
	(3, 1, 1, 0.09066319399994427, 'packed');
INSERT INTO miner.sales_run VALUES
	(1, '2e6d8ae3-d891-4325-885b-e31237357096', '0.1.0', '2027-01-04 11:37:59', 0.4021532299998398, 'table sales', 4, 2, 7, 12, 0, '{}', '{}', '{}', '{sales__groups,sales__items,sales__itemsets,sales_items,sales_itemsets,sales_l1,sales_l2,sales_l3,sales_closed,sales_maximal,sales_generators,sales_negative_border,sales_passes,sales__rules,sales_rules,sales_run}', 'sales', NULL, NULL, '{tid}', '{item}', 'long', 'name', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, '{}', true, 0.5, NULL, NULL, '{}', '{}', '{}', false, NULL, NULL, NULL, NULL, NULL, NULL, 'packed', NULL, NULL, NULL, 20000000);
