"""A builder's own words."""

import csv
import re
from pathlib import Path

from dialogue.errors import InputError
from dialogue.storage.files import reading


def read_words(path: Path) -> list[str]:
    """The first column of each line, so a plain list works, and so does the CSV of a MeCab or Sudachi dictionary."""
    if path.suffix.lower() in (".dic", ".xlsx", ".yml", ".yaml", ".json"):
        raise InputError(f"{path} is not a list of words. Give a text file with a word on each line, or a MeCab CSV.")
    with reading(path) as codec:
        text = path.read_text(encoding=codec)
    lines = [] if "\0" in text else text.splitlines()
    # Each line is parsed alone, so that a stray quote cannot swallow the next.
    cells = (next(csv.reader([re.split("[\t;]", line.strip())[0]])) for line in lines)
    words = [word for row in cells if row and (word := row[0].strip()) and not word.startswith("#")]
    if not words:
        raise InputError(f"{path} holds no words. Save it as UTF-8 text, with a word on each line.")
    return words
