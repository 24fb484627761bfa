"""Offers and the holdout test by brute force, straight from the definitions."""

import hashlib
import math
from collections import Counter
from fractions import Fraction

from tests import oracle


class Adviser:
    """`ancestors` maps an item to its ancestors."""

    def __init__(self, data, min_count, min_confidence=0.5, ancestors=None):
        self.ancestors = ancestors or {}
        data = [self.held(basket) for basket in data]
        self.size = len(data)
        self.sales = Counter(item for basket in data for item in basket)
        self.frequent = {
            itemset: count
            for itemset, count in oracle.itemsets(data, min_count).items()
            if not any(set(self.ancestors.get(item, ())) & set(itemset) for item in itemset)
        }
        self.all_rules = oracle.rules(self.frequent, min_confidence)
        self.unsold = {each for some in self.ancestors.values() for each in some}

    def held(self, basket):
        return {each for item in basket for each in (item, *self.ancestors.get(item, ()))}

    def rules(self, basket):
        """[(item, confidence, lift)], best first."""
        best, held = {}, self.held(basket)
        for (left, right), (count, left_count, right_count) in self.all_rules.items():
            lift = Fraction(count * self.size, left_count * right_count)
            score = (Fraction(count, left_count), lift)
            if lift > 1 and set(left) <= held:
                for item in set(right) - held:
                    best[item] = max(best.get(item, score), score)
        ranked = sorted(best.items(), key=lambda pair: (-pair[1][0], -pair[1][1], pair[0]))
        return [(item, float(confidence), float(lift)) for item, (confidence, lift) in ranked]

    def pairs(self, basket):
        """[(item, score)], best first, with every best seller."""
        held, sales = self.held(basket), self.sales
        scores = {
            item: sum(
                round(count / math.sqrt(sales[item] * sales[own]) * 1e12)
                for own in held
                if (count := self.frequent.get(tuple(sorted((item, own)))))
            )
            for item in set(sales) - held
        }
        ranked = sorted(scores, key=lambda item: (-scores[item], -sales[item], item))
        return [(i, scores[i] / 1e12) for i in ranked if scores[i] or i not in self.unsold]

    def bestsellers(self, basket):
        lacking = set(self.sales) - set(basket)
        return [(item,) for item in sorted(lacking, key=lambda item: (-self.sales[item], item))]

    def scores(self, method, baskets, k):
        """Each tested basket's share of hits, and the coverage. `baskets` maps ids to items."""
        scores, covered = [], []
        for tid, basket in baskets.items():
            if len(items := set(basket)) < 2:
                continue
            by_hash = sorted(items, key=lambda i: hashlib.md5(f"{tid} {i}".encode()).hexdigest())
            hits = []
            for hidden in by_hash[:20]:
                offers = getattr(self, method)(items - {hidden})
                sold = [item for item, *_ in offers if item not in self.unsold]
                hits.append(hidden in sold[:k])
                covered.append(bool(sold))
            scores.append(sum(hits) / len(hits))
        return scores, sum(covered) / len(covered)
