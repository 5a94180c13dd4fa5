"""Lets a tour that is written in English find its buttons and answers in another language."""

import re
from functools import cache

from bot.words import catalogue

VALUE = re.compile(r"\{[^}]*\}")
LONGEST_LABEL = 25


@cache
def _translations(locale):
    entries = catalogue.read(catalogue.code_for(locale)).forms
    return [(english, form) for (_, english), forms in entries.items() for form in forms]


@cache
def labels(locale, english):
    """Patterns for a button's label, if it starts so in English. The closest come first."""
    found = [(len(text), form) for text, form in _translations(locale) if text.startswith(english)]
    starts = [_pattern(form) for length, form in sorted(found) if length <= LONGEST_LABEL]
    # Whole labels come first, since one label may start with another.
    return [*(f"{start}$" for start in starts), *starts, re.escape(english)]


def _pattern(form):
    return ".+".join(map(re.escape, VALUE.split(form)))


@cache
def _phrases(locale, english):
    forms = [form for text, form in _translations(locale) if english in text]
    return [VALUE.split(english)[0], *(max(VALUE.split(form), key=len) for form in forms)]


def has(locale, text, english):
    """Whether a text has a sentence that has these words in English."""
    return any(phrase in text for phrase in _phrases(locale, english))
