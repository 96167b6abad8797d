"""Class names cut to fit under a small photo, and still all different."""

import functools
import re
import unicodedata

ROOM = 325  # A tile on the narrowest phone, in hundredths of the type's size.
WIDTHS = {"ijlI.,'’ ": 22, "ftr-": 31, "acekszvxyéèà": 45, "bdghnopqu0123456789": 51, "mwMW": 80}
WORD = re.compile(r"[^\s_,./()-]+")
LITTLE = 3  # A word of no more letters, such as "des" or "the", seldom tells much.


@functools.cache
def short_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """Each name if it fits, or else the first of three abbreviations that no other class has."""
    shorts = [name if width(name) <= ROOM else cut(telling(name, names)) for name in names]
    for at in twins(shorts):
        shorts[at] = squeezed(names[at])
    while alike := twins(shorts):  # Once every name has its number they all differ, so this ends.
        for at in alike:
            shorts[at] = cut(f"{at + 1} {names[at]}")
    return tuple(shorts)


def twins(shorts: list[str]) -> list[int]:
    return [at for at, short in enumerate(shorts) if shorts.count(short) > 1]


def telling(name: str, names: tuple[str, ...]) -> str:
    """A word that, even when cut, begins no word of another name. Failing that, the whole name."""
    others = [word.casefold() for one in names if one != name for word in WORD.findall(one)]
    own: list[str] = WORD.findall(name)
    for word in sorted(own, key=lambda word: len(word) <= LITTLE):
        stem = cut(word).removesuffix(".").casefold()
        if not any(other.startswith(stem) for other in others):
            return word
    return name


def squeezed(name: str) -> str:
    """The initials of several words, or the end of one."""
    if len(words := WORD.findall(name)) > 1:
        return cut("".join(word[0] for word in words).upper())
    endings = (name, *(f"-{name[start:]}" for start in range(1, len(name))))
    return next(one for one in endings if width(one) <= ROOM)


def cut(word: str) -> str:
    tries = (word, *(f"{word[:length].rstrip()}." for length in range(16, 0, -1)))
    return next(one for one in tries if width(one) <= ROOM)


def width(words: str) -> int:
    def of(letter: str) -> int:
        usual = 96 if unicodedata.east_asian_width(letter) in "WF" else 60
        return next((size for letters, size in WIDTHS.items() if letter in letters), usual)

    return sum(map(of, words))
