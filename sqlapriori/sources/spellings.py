"""How people write amounts and dates. Each function looks at one example of a shape."""

import re
from collections.abc import Iterable

# As a cast reads it; and a column typed by several hands, in which no mark parts thousands.
PLAIN, EITHER = "", ".,"
DECIMAL_MARKS = (PLAIN, ".", ",", EITHER)
MINUS = "[-\u2212(]"
ISO = "ISO"

_CURRENCY = (
    r"(?:[A-Z]{0,3}[$¢-¥₠-⃀฿]|USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF"
    r"|BRL|MXN|ZAR|SGD|HKD|AED|TRY|RUB|IDR|RM|Rp|TL|Ft|Kč|zł|lei|円|元|원|(?:[Kk]r|Rs|Fr|\u0440\u0443\u0431)(?:\.(?!\d))?)"
)
_AMOUNT = re.compile(
    rf"(?:{MINUS}|\+)?\s*{_CURRENCY}?\s*{MINUS}?\s*([.,]?[0-9](?:.*[0-9])?)[-)]?\s*{_CURRENCY}?[-)]?"
)
_PLAIN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)
# Thousands, or India's lakhs, between any one mark.
_GROUPED = r"\d*|[1-9]\d{0,2}(?P<m>[\s'\u2019%s])(?:\d\d(?P=m))*\d{3}(?:(?P=m)\d{3})*"
_NUMBERS = {
    ".": re.compile(rf"(?:{_GROUPED % ','})(?:\.\d+)?"),
    ",": re.compile(rf"(?:{_GROUPED % '.'})(?:,\d+)?"),
    EITHER: re.compile(r"\d*(?:\.\d+)?|0,\d+|\d+,(?:\d\d?|\d{4,})"),
}

_NAMES = "january february march april may june july august september october november december"
_MONTHS = {
    **dict.fromkeys(_NAMES.split(), "%B"),
    **{name[:3]: "%b" for name in _NAMES.split()},
    "sept": "%bt",
}
_ISO = re.compile(r"\d{4}([-/])\d\d?\1\d\d?([ T]\d\d?:\d\d.*)?")
_CLOCK = re.compile(r"\d\d?:\d\d(:\d\d(\.\d+)?)?(\s*[AaPp][Mm])?$")
_DAY = re.compile(
    r"(?:(?P<weekday>[A-Za-z]{3,9})(?P<after>,? ))?"
    r"(?P<one>\d+|[A-Za-z]+)([-/., ]+|(?:st|nd|rd|th) )(?P<two>\d+|[A-Za-z]+)"
    r"((?:st|nd|rd|th)?[-/., ]+)(?P<three>\d+)([.,T ]*)"
)


def amount(cell: str, mark: str) -> str | None:
    """The number that a cell holds under this decimal mark."""
    if mark == PLAIN:
        return cell if _PLAIN.fullmatch(cell) else None
    found = _AMOUNT.fullmatch(cell)
    if not (found and _NUMBERS[mark].fullmatch(found[1]) and cell.count("(") == cell.count(")")):
        return None
    number = float(re.sub(rf"[^\d{mark}]", "", found[1]).replace(",", "."))
    return str(-number if re.search(MINUS, cell) else number).removesuffix(".0")


def junk(cells: Iterable[str], mark: str) -> list[str]:
    """What to take out of amounts, in turn, to leave their digits and their decimal mark."""
    parts = {part for cell in cells for part in re.findall(rf"{_CURRENCY}|[^\d{mark}]", cell)}
    return sorted(parts, key=lambda part: (-len(part), part))


def number_in(column: str, cells: str, mark: str | None) -> str:
    """SQL to offer for the number in cells that have words too, such as 1.250,50 kg."""
    if mark == "," or (not mark and re.search(r"\d,\d\d?(?![\d,])", cells)):
        column = f"replace(replace({column}, '.', ''), ',', '.')"
    elif re.search(r"\d,\d", cells):
        column = f"replace({column}, ',', '')"
    if re.search(r"\d \d{3}", cells):
        column = f"replace({column}, ' ', '')"
    return f"TRY_CAST(regexp_extract({column}, '-?[0-9]*[.]?[0-9]+') AS DOUBLE)"


def date_format(cell: str, order: str, *, told: bool) -> str | None:
    """The format for strptime, if the cell can be a date with its numbers in this order."""
    if _ISO.fullmatch(cell):
        return ISO
    if re.fullmatch(r"(19|20)\d{6}", cell):
        return "%Y%m%d"
    day, clock = cell, ""
    if found := _CLOCK.search(cell):
        day = cell[: found.start()]
        clock = "%I:%M" if found[3] else "%H:%M"
        clock += (
            ":%S" * bool(found[1]) + ".%n" * bool(found[2]) + re.sub(r"\w+", "%p", found[3] or "")
        )
    if not (found := _DAY.fullmatch(day)):
        return None if day else clock
    one, two, three = found["one"], found["two"], found["three"]
    if len(one) == 4 and one.isdigit():
        order = "ymd"
    elif one.isalpha() or (two.isalpha() and not told):
        order = "mdy" if one.isalpha() else "dmy"
    elif order == "ymd" and not told and found[4] != "-":
        # A year of two digits comes first only in the manner of ISO.
        return None
    codes = [_code(part, text) for part, text in zip(order, (one, two, three), strict=True)]
    weekday = (
        ("%a" if len(found["weekday"]) == 3 else "%A") + found["after"] if found["weekday"] else ""
    )
    return (
        "".join([weekday, codes[0], found[4], codes[1], found[6], codes[2], found[8], clock])
        if all(codes)
        else None
    )


def _code(part: str, text: str) -> str:
    if text.isalpha():
        return _MONTHS.get(text.lower(), "") if part == "m" else ""
    if part == "y":
        return {2: "%y", 4: "%Y"}.get(len(text), "")
    return f"%{part}" if len(text) <= 2 and 1 <= int(text) <= (12 if part == "m" else 31) else ""


def in_words(format_: str) -> str:
    words = {"d": "day", "y": "year", "Y": "year"}
    return ", ".join(words.get(code, "month") for code in re.findall("%([dmbByY])", format_))
