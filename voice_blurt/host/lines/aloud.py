"""Rewrites what synthesisers drop or misread, so that it comes out as a person would read it.

Plain numbers, ordinals and percentages are left to the voice, as all of them read those well.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence

from voice_blurt.referee.readings import COUNTED, RULERS

SIGNS = {
    "<": "is less than",
    ">": "is greater than",
    "≤": "is less than or equal to",
    "≥": "is greater than or equal to",
    "<=": "is less than or equal to",
    ">=": "is greater than or equal to",
    "=": "equals",
    "≠": "does not equal",
    "≈": "is about",
    "+": "plus",
    "\N{MINUS SIGN}": "minus",
    "\N{MULTIPLICATION SIGN}": "times",
    "÷": "divided by",
    "^": "to the power of",
    "√": "the square root of",
    "&": "and",
}
BETWEEN_NUMBERS = {"-": "minus", "\N{EN DASH}": "minus", "x": "times", "*": "times", "/": "divided by"}
PARTS = {2: "half", 3: "third", 4: "quarter", 5: "fifth", 6: "sixth", 7: "seventh", 8: "eighth", 9: "ninth"}
PARTS |= {10: "tenth", 12: "twelfth", 16: "sixteenth", 20: "twentieth", 100: "hundredth", 1000: "thousandth"}
DECADES = ["hundreds", "tens", "twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties"]
DECADES += ["nineties"]
MONEY = {"$": ("dollar", "dollars"), "£": ("pound", "pounds"), "€": ("euro", "euros"), "¥": ("yen", "yen")}
MONEY |= {"₹": ("rupee", "rupees"), "₩": ("won", "won"), "₽": ("rouble", "roubles"), "¢": ("cent", "cents")}
COINS = {"$": MONEY["¢"], "€": MONEY["¢"], "£": ("penny", "pence")}  # a hundredth of each
UNITS = {"km": "kilometre", "cm": "centimetre", "mm": "millimetre", "kg": "kilogram", "mg": "milligram"}
UNITS |= {"ml": "millilitre", "ft": "foot", "lb": "pound", "lbs": "pound", "oz": "ounce", "°": "degree"}
SPEEDS = {"km/h": "kilometres an hour", "kph": "kilometres an hour", "mph": "miles an hour", "m/s": "metres a second"}
MULTIPLES = {"k": "thousand", "m": "million", "bn": "billion"}
SAID_AS_A_PAIR = (("24", "7"), ("50", "50"), ("20", "20"), ("9", "11"))
# Before one of these, 1760 is no year and 12 - 14 is no sum.
MEASURES = re.compile(
    r"(?:(?:kilo|centi)?met(?:re|er)s|yards|miles|feet|inches|(?:kilo)?grams|pounds|tons|bytes|pieces|pages|steps|points"
    r"|years|months|weeks|days|hours|minutes|seconds|degrees|dollars|euros|calories|players|words|km|kg|cm|mm|ml|ft)\W*"
)
# After one of these, 9-5 is a span or a score.
BEFORE_A_SPAN = re.compile(r"an?|the|from|age[sd]?|pages|open|works?|won|wins?|lost|loses?|drew|beat|leads?", re.I)
BEFORE_A_DATE = re.compile(r"on|since|until|till|before|after|born|dated?:?", re.I)
ABOUT_FRACTIONS = re.compile(r"fraction|decimal|per ?cent|%|simplif|lowest terms|numerator|denominator", re.I)
BEFORE_A_PHONE_NUMBER = re.compile(r"call|dial|ring|phone", re.I)
SCALES = {"°C": "Celsius", "°F": "Fahrenheit"}
ROMAN = re.compile(r"M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}

_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_SIGNS_OF_MONEY = "".join(MONEY)
_MONEY = f"[{_SIGNS_OF_MONEY}]"
_ALONE = rf"(?<![\w.,/{_SIGNS_OF_MONEY}]){{}}(?![\w/%°{_SIGNS_OF_MONEY}]|[.,]\d)"
_DASH = r"[-\N{EN DASH}]"
_SUM = re.compile(r"[=+\N{MULTIPLICATION SIGN}÷]|\bwhat(?: is|['\u2019]s) \d", re.I)
_ODD_FORMS = re.compile(r"[\u2160-\u216f\uff01-\uff5e]")  # Roman numerals as one character, and full-width ones
_OPERAND = re.compile(rf"[(\[]?(?:[-{_SIGNS_OF_MONEY}√]?[\d¼-¾⅐-⅞].*|[b-zB-HJ-Z][²³]?\W*|_+\W*|\?)")


def as_read(words: Sequence[str]) -> list[str]:
    """What to say for each of these written words, which may be several words or none."""
    padded = ["", "", *(_ODD_FORMS.sub(lambda it: unicodedata.normalize("NFKC", it[0]), w) for w in words), "", ""]
    line = " ".join(padded)
    is_sum, of_fractions = bool(_SUM.search(line)), bool(ABOUT_FRACTIONS.search(line))
    return [_word(padded[place : place + 5], is_sum, of_fractions) for place in range(len(words))]


def _word(neighbourhood: Sequence[str], is_sum: bool, of_fractions: bool) -> str:
    """The middle one of five words. The flags tell whether its line looks like arithmetic, or speaks of fractions."""
    earlier, before, word, after, later = neighbourhood
    if BEFORE_A_PHONE_NUMBER.fullmatch(before) and re.fullmatch(r"\d[\d-]{2,}\W*", word):
        return re.sub(r"(?<=\d)(-?)(?=\d)", lambda it: ", " if it[1] else " ", word)
    if word in BETWEEN_NUMBERS and _OPERAND.fullmatch(before) and _OPERAND.fullmatch(after):
        of_years = _is_year(before) and _is_year(after) and before < after
        of_things = not is_sum and (BEFORE_A_SPAN.fullmatch(earlier) or MEASURES.fullmatch(later))
        is_span = re.fullmatch(_DASH, word) and (of_years or of_things)
        if is_span or re.search(r"\d", before + after):
            return "to" if is_span else BETWEEN_NUMBERS[word]
    word = re.sub(rf"(?<![^\W\d])(?:{'|'.join(SPEEDS)})\b", lambda it: f" {SPEEDS[it[0]]}", word)
    if re.fullmatch(_NUMBER, before) and (unit := re.match(r"°[CF]|[a-z]+", word)) and unit[0] in UNITS | SCALES:
        return _unit(before, unit[0]) + word[unit.end() :]
    if re.fullmatch(_MONEY + _NUMBER, before) and (many := re.match(r"[mb]illion|thousand", word)):
        return f"{many[0]} {MONEY[before[0]][1]}{word[many.end() :]}"
    if re.fullmatch(_MONEY + _NUMBER, word) and re.match(r"[mb]illion|thousand", after):
        return word[1:]
    if word == "?" and before in SIGNS:
        return "what?"
    opens_sentence = not earlier or earlier.endswith((".", "!", "?", ":"))
    word = re.sub(r"(?<![\w.-])[IVXLCDM]+(?![\w-]|\.\w)", lambda it: _roman(it[0], before, opens_sentence), word)
    if not (is_sum or of_fractions or after == "of" or {before, after} & SIGNS.keys()):
        word = re.sub(_ALONE.format(r"(\d\d?)/(\d\d?)"), lambda it: _date(it, before, after), word)
    word = re.sub(r"[¼-¾⅐-⅞]", lambda it: " " + unicodedata.normalize("NFKC", it[0]).replace("\u2044", "/"), word)
    whole = re.fullmatch(r"\d+", before) or re.match(r"\d+ ", word)
    word = re.sub(_ALONE.format(r"(\d{1,4})/(\d{1,4})"), lambda it: _fraction(it[1], it[2], bool(whole)), word)
    pair = rf"(?<![\w.-])(\d{{1,3}}){_DASH}(\d{{1,4}})\b(?![-=+<>])"
    word = re.sub(pair, lambda it: _pair(it[1], it[2], before, after, is_sum), word)
    in_a_sum = any(sign in before + word + after for sign in {*SIGNS, "*"} - {"&"})
    measures = MEASURES.fullmatch(after) and word[-1:].isdigit() and before.lower() not in ("in", "by", "since")
    if not (in_a_sum or measures):  # There, 1865 is no year.
        word = _years(word)
    for pattern, reading in _REWRITES:
        word = re.sub(pattern, reading, word)
    return " ".join(word.split())


def _is_year(word: str) -> bool:
    return bool(re.fullmatch(r"\W*(1\d|20)\d\d\W*", word))


def _years(word: str) -> str:
    """In two halves, as in 18 65. A span too: 1914-18."""
    word = re.sub(r"\b((?:1\d|20)\d\d)[-\N{EN DASH}](?=\d\d(\d\d)?\b)", r"\1 to ", word)
    word = re.sub(r"\b(1\d|20)?(\d)0'?s\b", _decade, word)
    return re.sub(_ALONE.format(r"(1\d|20)(\d\d)"), _year, word)


def _year(year: re.Match[str]) -> str:
    century, rest = year.groups()
    if century in ("10", "20") and rest < "10":
        return year[0]
    return f"{century} {'hundred' if rest == '00' else f'oh {rest[1]}' if rest < '10' else rest}"


def _decade(decade: re.Match[str]) -> str:
    return "2 thousands" if decade[0].startswith("2000") else f"{decade[1] or ''} {DECADES[int(decade[2])]}"


def _date(pair: re.Match[str], before: str, after: str) -> str:
    """As its two numbers, for the month may be the answer. What is likelier to be a fraction is left as it is."""
    first, second = int(pair[1]), int(pair[2])
    if not (1 <= min(first, second) <= 12 and max(first, second) <= 31):
        return pair[0]
    everyday_fraction = first < second and second in PARTS
    if BEFORE_A_DATE.fullmatch(before):
        is_date = not (everyday_fraction and after and pair.end() == len(pair.string))  # after 1/2 an hour
    else:
        is_date = second > 12 and not (everyday_fraction or before.isdecimal())
    return f"{first} {second}" if is_date else pair[0]


def _fraction(top: str, bottom: str, after_a_whole: bool) -> str:
    if (top, bottom) in SAID_AS_A_PAIR:
        return f"{top} {bottom}"
    if int(bottom) not in PARTS or int(top) >= int(bottom):
        return f"{top} over {bottom}"
    part = PARTS[int(bottom)]
    if top == "1":
        return f"and {'an' if part == 'eighth' else 'a'} {part}" if after_a_whole else f"one {part}"
    return f"{'and ' * after_a_whole}{top} {part}s"


def _roman(numeral: str, before: str, before_opens_sentence: bool) -> str:
    """By itself it is spelled, for a clue may be asking what it stands for."""
    plainly_one = len(numeral) > 1 and {*numeral} <= {*"IVX"}  # unlike I, DC and MIX
    if not ROMAN.fullmatch(numeral):
        return numeral
    digits = [ROMAN_DIGITS[letter] for letter in numeral]
    value = sum(-digit if digit < after else digit for digit, after in zip(digits, [*digits[1:], 0], strict=True))
    if RULERS.fullmatch(before.title() if plainly_one else before) and value < 40:
        return f"the {value}{'th' if value % 10 > 3 or value // 10 == 1 else ('th', 'st', 'nd', 'rd')[value % 10]}"
    counted = COUNTED.fullmatch(before) and (plainly_one or (before.istitle() and numeral not in "LCDM"))
    if counted or (plainly_one and before.istitle() and before.isalpha() and not before_opens_sentence):
        return str(value)
    return ", ".join(numeral) if plainly_one else numeral


def _pair(first: str, second: str, before: str, after: str, is_sum: bool) -> str:
    """Two numbers with a dash between them."""
    if not is_sum and (first, second) in SAID_AS_A_PAIR[:3]:
        return f"{first} {second}"
    is_span = BEFORE_A_SPAN.fullmatch(before) or MEASURES.fullmatch(after) or (int(first) < int(second) and not is_sum)
    return f"{first} {'to' if is_span else 'minus'} {second}"


def _power(raised: re.Match[str]) -> str:
    power = unicodedata.normalize("NFKC", raised[0])
    return {"2": " squared", "3": " cubed"}.get(power, f" to the power of {power}")


def _money(sign: str, amount: str) -> str:
    whole, _, decimals = amount.partition(".")
    if sign not in COINS or len(decimals) > 2:
        return f" {amount} {MONEY[sign][amount != '1']}"
    coins = int(decimals.ljust(2, "0"))
    if coins and not whole.strip("0"):
        return f" {coins} {COINS[sign][coins != 1]}"
    return f" {whole or 0} {MONEY[sign][whole != '1']}{f' {coins}' if coins else ''}"


def _gaps(word: re.Match[str]) -> str:
    """A word with letters missing is spelled: b_t. Not so whole words that are joined or stressed: snake_case, _so_."""
    text = word[0]
    is_prose = re.fullmatch(r"[^_]{3,}(_[^_]{3,})+|_[^_]{2,}_", text)
    if is_prose or "_" not in text or not text.strip("_") or re.search(r"___|^__|__$", text):
        return text
    return ", ".join("blank" if letter == "_" else letter.upper() for letter in text)


def _unit(number: str, unit: str) -> str:
    name = UNITS.get(unit, "degree")
    plural = name if number == "1" else "feet" if name == "foot" else f"{name}s"
    return f"{plural} {SCALES.get(unit, '')}".strip()


_REWRITES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\b[^\W\d]+\b", _gaps),
    (r"_{2,}|^_(?=\W*$)|^(?:-{4,}|\*{3,})(?=\W*$)", " blank "),
    (r"_", " "),
    (r"</?[A-Za-z]+ ?/?>", lambda tag: f" {tag[0].strip('</> ')} "),  # not "less than"
    (r"<?[-=]+>|→", ", "),
    (rf"({_MONEY})({_NUMBER})(k|m|bn)\b", lambda it: f" {it[2]} {MULTIPLES[it[3]]} {MONEY[it[1]][1]}"),
    (r"\b(\d)['\u2019\u2032](\d\d?)[\"\u201d\u2033]", r"\1 foot \2"),
    (r"\b([A-G])#", r"\1 sharp"),
    (rf"({_MONEY})({_NUMBER}|\.\d+)(?![\w.]\w|\w)", lambda it: _money(it[1], it[2])),
    (rf"(?<![\w.,])({_NUMBER})({_MONEY})(?!\w)", lambda it: _money(it[2], it[1])),
    (rf"({_NUMBER})({'|'.join([*SCALES, *UNITS])})(?!\w)", lambda it: f"{it[1]} {_unit(it[1], it[2])}"),
    (r"(?<![\w-])-(?=\d)", "minus "),
    (r"(?<=\d)-(?=\d+[=+<>])", " minus "),
    (r"(?<=\d)[x*](?=\d)", " times "),
    (r"⁻?[⁰¹²³⁴-⁹]+", _power),
    (r"\^2\b", " squared"),
    (r"\^3\b", " cubed"),
    (r"(?<==)\?", " what?"),
    ("|".join(map(re.escape, sorted(SIGNS, key=len, reverse=True))), lambda sign: f" {SIGNS[sign[0]]} "),
    (r" (?=[.,;:!?]+$)", ""),
)
