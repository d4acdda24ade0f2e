"""Writes a workbook's number as its cell shows it, where the bare value would be another answer: 7%, 1/3 or 3.14."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

from voice_blurt.decks.sheet import Unclear

DATE = Unclear("was turned into a date or a time. Format the cell as text and type it again")
BUILT_IN = {**BUILTIN_FORMATS, **dict.fromkeys((*range(27, 37), *range(50, 59)), "y")}  # and East Asia's dates
LONGEST_CODE = 255  # as in Excel
DECORATION = re.compile(r'"[^"]*"|\[[^]]*]|[_*].|\\[^ ]')  # words, currencies, colours and padding
FRACTION = re.compile(r"(?P<whole>[#0]\\? +)?[#0?]+/(?:(?P<fixed>[1-9]\d{0,5})|(?P<digits>[#0?]{1,6}))")
DECIMALS = re.compile(r"[#0?](?:\.([#0?]*))?[^#0?]*$")
WIDE_ENOUGH = Context(prec=1000, rounding=ROUND_HALF_UP)


def shown(value: float, code: str) -> str:
    """`code` is the cell's number format. Currencies, thousands' marks and needless zeros are left out."""
    code = code[:LONGEST_CODE]
    if is_date_format(code):
        return DATE
    pattern = DECORATION.sub("", code).partition(";")[0]
    if not math.isfinite(value):
        return str(value)
    if fraction := FRACTION.search(pattern):
        return "-" * (value < 0) + _fraction(abs(value), fraction)
    percent = "%" * ("%" in pattern)
    number = Decimal(f"{value:.15g}").scaleb(2 * len(percent))
    if (decimals := DECIMALS.search(pattern)) and "e" not in pattern.lower():
        number = number.quantize(Decimal(1).scaleb(-len(decimals[1] or "")), context=WIDE_ENOUGH)
    if 1e-9 <= abs(number) < 1:  # which Python would write with an exponent sooner than a spreadsheet
        return f"{number.normalize():f}{percent}"
    return f"{float(number) + 0:.15g}{percent}"  # Adding 0 turns -0 into 0.


def _fraction(value: float, pattern: re.Match[str]) -> str:
    if pattern["fixed"]:
        size = int(pattern["fixed"])
        parts = round(Fraction(value) * size)
    else:
        parts, size = Fraction(value).limit_denominator(10 ** len(pattern["digits"]) - 1).as_integer_ratio()
    whole, parts = divmod(parts, size) if pattern["whole"] else (0, parts)
    return " ".join([str(whole)] * bool(whole) + [f"{parts}/{size}"] * bool(parts)) or "0"
