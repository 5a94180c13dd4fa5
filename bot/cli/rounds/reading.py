"""From a file on disk to its lines."""

from io import BytesIO, TextIOWrapper
from pathlib import Path

from charset_normalizer import from_bytes

from bot.fairness.roundfile import MAX_LINE_BYTES
from bot.words.refusal import Refusal

MAX_FILE_BYTES = 64_000_000
MAX_LINES = 250_000


def numbered_lines(path: Path) -> list[tuple[int, bytes]]:
    """The lines that are not blank, as UTF-8."""
    with path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)  # a pipe has no size to ask for
    if len(content) > MAX_FILE_BYTES:
        raise Refusal(f"{path} is larger than {MAX_FILE_BYTES // 1_000_000} MB. Split it into smaller files.")

    lines = []
    for number, line in enumerate(TextIOWrapper(BytesIO(content), _encoding(path, content)), 1):
        if number > MAX_LINES:
            raise Refusal(f"{path} has more than {MAX_LINES:,} lines. Split it into smaller files.")
        if text := _tidy(line):
            lines.append((number, text))
    if not lines:
        raise Refusal(f"{path} holds no rounds. Download yours with /history.")
    return lines


def _tidy(line: str) -> bytes:
    if len(line) > MAX_LINE_BYTES:
        return line[: MAX_LINE_BYTES + 1].encode()  # enough to be refused for its length, without a copy of it all
    # Files that were joined keep a byte order mark at each seam.
    return line.removeprefix("\N{BYTE ORDER MARK}").encode().strip()


def _encoding(path: Path, content: bytes) -> str:
    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"], threshold=1e9).best()
    if match is None:
        raise Refusal(f"{path} is not a text file. Save it as UTF-8.")
    return match.encoding
