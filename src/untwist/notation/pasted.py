"""What comes along when moves are pasted: odd characters, quotes, timers' columns and links.

Whatever is not moves is overwritten with spaces, so errors still point at the user's own text.
"""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from untwist.input_error import InputError
from untwist.limits import MAX_TEXT_LENGTH
from untwist.notation.cubes import size_in_name

_LOOK_ALIKES = {
    **dict.fromkeys("’‘′‵´`ʼʻʹˈˊˋ‛՚׳ꞌ＇｀\u0301\u0300", "'"),
    **dict.fromkeys("“”„‟«»″ʺ", '"'),
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("→⇒·•、", " "),
    "×": "*",
    "ⁱ": "i",
}
_TIME = r"(?:[0-9]{1,3}:){0,2}[0-9]{1,4}[.,][0-9]{1,3}"
_COMMENT = re.compile(r"(?://|#)[^\r\n]*|/\*(?:.*?\*/|(?P<open>.*))", re.DOTALL)
_NUMBER = r"[0-9]{1,9}"
_NUMBERING = rf"E?{_NUMBER}[.):](?![0-9])|\({_NUMBER}\)(?=\s++\S)|{_NUMBER}\ -(?=\ )"
# After "#7" comes a scramble, or else the rest of a comment.
_HASH_NUMBER = (
    rf"\#{_NUMBER}[.):]?(?=\s++(?:[-(\[0-9]|[URFDLBMESxyzurfdlb]w?(?![A-Za-z])|\w{{24}}))"
)
_NUMBERING_AND_TIME = re.compile(
    rf"""\s*+(?:(?:{_NUMBERING}|{_HASH_NUMBER})\s*+)?
    (?:\(?(?:DNF\({_TIME}\)|DN[FS]\b|{_TIME}\+?)(?:=[0-9.:+]++)?\)?(?:\[[^\]\n]{{0,200}}\])?\s++)?
    (?:(?i:scramble|solution|setup|moves|alg|cube|state|facelets)\ ?\#?[0-9]{{0,9}}\ ?[:=])?""",
    re.VERBOSE,
)
_DATE = re.compile(r"@ ?[0-9]{4}-[0-9]{2}-[0-9]{2}[ T0-9:]{0,12}\s*+\Z")
_LENGTH = re.compile(
    r"\([0-9]{1,4} ?(?:[fqsh]|(?i:[hqse]tm|moves?))?\*?(?:, ?[0-9]+[fqs]\*?)*\)\s*+\Z"
)
_QUOTED_ITEM = r"""(?:"[^"]*+"|'[^,"\])]*')"""
_QUOTED_LIST = re.compile(
    rf"\s*+[\[(]?(?:\s*+{_QUOTED_ITEM}\s*+(?:,|(?=[\])]|\Z)))++\s*+[\])]?\s*+"
)
_CODE_FENCE = re.compile(r"\s*+'{3}(.*)'{3}\s*+", re.DOTALL)
_LINK = re.compile(r"\s*+<?(?:https?://|(?:www\.|alpha\.)?(?:alg\.cubing|twizzle)\.net)", re.I)


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    """The keyboard's own character for this one; empty if it is invisible."""
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    if unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""
    plain = unicodedata.normalize("NFKC", character)
    return _LOOK_ALIKES.get(plain, plain) if len(plain) == 1 else character


def plain_characters(text: str) -> str:
    return text.replace("`", "'") if text.isascii() else "".join(map(_plain_character, text))


def place(text: str, index: int) -> str:
    """Where in `text` the character at `index` of `plain_characters(text)` stands."""
    visible = (at for at, character in enumerate(text) if _plain_character(character))
    origin = next((at for count, at in enumerate(visible) if count == index), len(text))
    lines = (text[:origin] + "?").splitlines()
    column = f"column {len(lines[-1])}"
    return f"line {len(lines)}, {column}" if len(text.splitlines()) > 1 else column


def check_length(text: str) -> None:
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"the text has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}")


def _blank(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]


def without_comments(text: str) -> str:
    """An unclosed `/*` is left in place, for the parser to refuse."""
    return _COMMENT.sub(lambda m: m[0] if m["open"] is not None else " " * len(m[0]), text)


def without_numbering(text: str) -> str:
    """Blank the number, time and label that timers and lists put around a scramble."""
    if date := _DATE.search(text):
        text = _blank(text, *date.span())
    prefix = _NUMBERING_AND_TIME.match(text)
    return _blank(text, *prefix.span()) if prefix else text


def _without_quotes(text: str) -> str:
    if fenced := _CODE_FENCE.fullmatch(text):
        return " " * fenced.start(1) + fenced[1]
    if _QUOTED_LIST.fullmatch(text):
        pieces, done = [], 0
        for item in re.finditer(_QUOTED_ITEM, text):
            inside = item[0][1:-1].replace("\\'", "' ")
            pieces += [" " * (item.start() + 1 - done), inside]
            done = item.end() - 1
        return "".join(pieces)
    inside = text.strip()
    if len(inside) > 1 and inside[0] == inside[-1] and inside[0] in "'\"":
        start = text.index(inside[0])
        return " " * (start + 1) + inside[1:-1]
    return text


def only_moves(text: str) -> str:
    """The text in plain characters, with all that surrounds the moves blanked."""
    text = without_numbering(_without_quotes(plain_characters(text)))
    text = _without_quotes(without_comments(text))
    length = _LENGTH.search(text)
    return _blank(text, *length.span()) if length else text


def is_link(text: str) -> bool:
    return bool(_LINK.match(plain_characters(text[:200]).lstrip("\"' ")))


def moves_in_link(text: str, puzzle: str) -> str:
    """The set-up and then the moves of an alg.cubing.net or Twizzle link, which is not opened."""
    from urllib.parse import parse_qsl

    address, _, query = text.strip().strip("<>\"'").partition("?")
    host = re.sub(r"^\W*https?://", "", address.lower()).split("/")[0]
    if host.removeprefix("www.") not in ("alg.cubing.net", "twizzle.net", "alpha.twizzle.net"):
        raise InputError("only alg.cubing.net and Twizzle links can be read; paste the moves")
    fields = dict(parse_qsl(query.partition("#")[0].replace("&amp;", "&"), keep_blank_values=True))
    if not fields.keys() & {"setup", "setup-alg", "alg"}:
        raise InputError("the link holds no moves: it has no alg or setup part")
    named = fields.get("puzzle", puzzle)
    if named != puzzle and (size_in_name(named) or 0) != size_in_name(puzzle):
        raise InputError(f"the link is for the puzzle {named!r}, not a {puzzle}: name that puzzle")
    moves = f"{fields.get('setup', fields.get('setup-alg', ''))}\n{fields.get('alg', '')}"
    if "cubing" in host:
        moves = moves.replace("_", " ").replace("-", "'").replace("&#45;", "-")
        moves = moves.replace("&#95;", "_").replace("&#2b;", "+")
    return moves
