"""Data frames: pandas, Polars, Arrow and DuckDB's relations. DuckDB scans them where they lie."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name
from sqlapriori.sources import columns as names
from sqlapriori.sources.columns import about_baskets, is_called, matching
from sqlapriori.sources.formulas import names_in
from sqlapriori.sources.origin import OWN_PREFIX, Origin
from sqlapriori.sources.plan import stated_layout
from sqlapriori.sources.reader import Reader

_DESCRIPTION = "data frame"
_FRAME_CLASSES = {"DataFrame", "LazyFrame", "Table", "RecordBatch", "Dataset", "Scanner"}


def is_frame(data: object) -> bool:
    if _classes(data, "pandas", "polars", "pyarrow") & _FRAME_CLASSES:
        return True
    is_column = _classes(data, "pandas", "polars", "pyarrow") & {"Series", "ChunkedArray"}
    return hasattr(data, "__arrow_c_stream__") and not is_column


def _classes(data: object, *packages: str) -> set[str]:
    # By name, so that no package is imported to learn that it is not in use.
    kinds = type(data).__mro__
    return {kind.__name__ for kind in kinds if kind.__module__.partition(".")[0] in packages}


def frame_origin(reader: Reader, frame: Any) -> Origin:
    if _classes(frame, "pandas"):
        frame = _plain(frame, reader.options)
        if sparse := _sparse_items(frame, reader.options):
            return _sparse_origin(reader, frame, sparse)
        frame = _dense(frame)
    elif "LazyFrame" in _classes(frame, "polars"):
        frame = frame.select(_needed(frame.collect_schema().names(), reader.options)).collect()
    work = reader.work
    name, once = reader.work.engine.files.register(frame)
    columns = work.columns(name)
    needed = _needed([column.name for column in columns], reader.options)
    relation = (work.table if once else work.view)(
        "frame",
        "sources/duckdb/frame",
        frame=name,
        columns=[(Name(column.name), column.type) for column in columns if column.name in needed],
    )
    return Origin(relation, tuple(work.columns(relation)), _DESCRIPTION, stable=once, ordered=True)


def _needed(columns: list[str], options: Options) -> list[str]:
    """The columns that the options name, if they leave nothing to infer. Otherwise all."""
    places = [matching(columns, name) for name in (*about_baskets(options), *options.item)]
    in_sql = options.where or options.join or options.define
    if in_sql or not (options.transaction and options.item and all(places)):
        return columns
    return [columns[place] for place in sorted({place for found in places for place in found})]


def _plain(frame: Any, options: Options) -> Any:
    """A pandas frame with text for names, and as columns the index levels that a run may need."""
    wanted = names_in(options)
    levels = [
        level
        for level in frame.index.names
        if isinstance(level, str)
        and level not in frame.columns
        and (
            options.join
            or matching(wanted, level)
            or is_called(level, names.BASKET_NAMES, names.ITEM_NAMES)
        )
    ]
    # A pivot of one value column leaves that column's name above every item.
    while frame.columns.nlevels > 1 and frame.columns.get_level_values(0).nunique() == 1:
        frame = frame.droplevel(0, axis="columns")
    frame = frame.set_axis([str(name) for name in frame.columns], axis="columns")
    frame = frame.reset_index(levels) if levels else frame
    if not len(frame.columns):
        raise SqlAprioriError("The data frame has no columns.")
    folded = frame.columns.str.lower()
    if folded.has_duplicates:
        alike = ", ".join(frame.columns[folded.duplicated(keep=False)][:10])
        raise SqlAprioriError(f"Columns need names that differ in more than case. Rename: {alike}.")
    return frame[_needed(list(frame.columns), options)]


def _dense(frame: Any) -> Any:
    """The columns in forms that DuckDB scans, and that it need not type from a sample."""
    import pandas

    # pandas.cut makes intervals, and to_period periods.
    unknown_to_duckdb = (pandas.IntervalDtype, pandas.PeriodDtype)
    changed = {}
    for name, dtype in frame.dtypes.items():
        if isinstance(dtype, pandas.SparseDtype):
            changed[name] = frame[name].sparse.to_dense()
        elif pandas.api.types.is_object_dtype(dtype):
            changed[name] = _of_one_type(frame[name])
        elif isinstance(getattr(dtype, "categories", frame[name]).dtype, unknown_to_duckdb):
            changed[name] = frame[name].astype(object).map(str, na_action="ignore")
    if not changed:
        return frame
    return pandas.DataFrame({name: changed.get(name, frame[name]) for name in frame.columns})


def _of_one_type(column: Any) -> Any:
    import pandas

    found = pandas.api.types.infer_dtype(column)
    if found == "mixed-integer-float":
        return column.astype(float)
    if found not in ("mixed", "mixed-integer"):
        return column
    filled = column.dropna()
    if not all(isinstance(cell, Iterable) and not isinstance(cell, str) for cell in filled):
        return column.map(str, na_action="ignore")
    mixed = len({type(item) for cell in filled for item in cell} - {type(None)}) > 1
    return column.map(
        lambda cell: [str(item) for item in cell if pandas.notna(item)] if mixed else list(cell),
        na_action="ignore",
    )


def _sparse_items(frame: Any, options: Options) -> list[str]:
    """The item columns, if the frame is one-hot and they are all sparse."""
    import pandas

    columns = list(frame.columns)
    chosen = [matching(columns, name) for name in options.item]
    if stated_layout(options) not in (None, "onehot") or not all(chosen):
        return []
    sparse = {
        name: dtype
        for name, dtype in frame.dtypes.items()
        if isinstance(dtype, pandas.SparseDtype)
        and dtype.subtype.kind in "biuf"
        and (pandas.isna(dtype.fill_value) or not dtype.fill_value)
    }
    items = [columns[places[0]] for places in chosen] or [
        name
        for name in columns
        if not matching(about_baskets(options), name)
        and (name in sparse or not is_called(name, names.ID_NAMES))
    ]
    if not all(name in sparse for name in items):
        return []
    flags = all(frame[name].array.sp_values.max(initial=0) <= 1 for name in items)
    return items if options.layout or (flags and len(items) > 1) else []


def _sparse_origin(reader: Reader, frame: Any, items: list[str]) -> Origin:
    """Only the true cells are handed over: the dense table may not fit in memory."""
    import numpy
    import pandas

    arrays = (frame[name].array for name in items)
    rows = [array.sp_index.to_int_index().indices[array.sp_values > 0] for array in arrays]
    places = numpy.repeat(numpy.arange(len(items), dtype="int32"), [len(held) for held in rows])
    cells = pandas.DataFrame({"row": numpy.concatenate(rows), "place": places}, copy=False)
    options, is_item = reader.options, set(items)
    wanted = names_in(replace(options, item=()))
    others = [name for name in frame.columns if name not in is_item or matching(wanted, name)]
    dense = _dense(frame[others]).assign(**{f"{OWN_PREFIX}row": numpy.arange(len(frame))})
    relation = reader.work.view(
        "frame",
        "sources/duckdb/sparse",
        frame=reader.work.engine.files.register(dense)[0],
        cells=reader.work.engine.files.register(cells)[0],
        names=items,
        items=Name(f"{OWN_PREFIX}items"),
    )
    return Origin(relation, tuple(reader.work.columns(relation)), _DESCRIPTION, listed_as="onehot")
