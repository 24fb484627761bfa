"""Which columns the options may use."""

from collections.abc import Sequence

from sqlapriori.core.options import Options
from sqlapriori.sources.columns import about_baskets, plain


def mentioned(columns: Sequence[str], options: Options) -> list[str]:
    """Those whose names occur in an option: all that it uses, and perhaps a few more."""
    given = (*about_baskets(options), *options.on, *options.define, options.where or "")
    texts = [plain(text) for text in given]
    return [name for name in columns if any(plain(name) in text for text in texts if text)]
