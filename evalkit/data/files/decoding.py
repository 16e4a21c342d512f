"""Bytes to text, for files of scores and for rosters."""

from charset_normalizer import from_bytes

_USUAL = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decoded(content: bytes, encoding: str | None) -> str | None:
    """None if it is not text in that encoding or, with none named, in a usual one."""
    try:
        text = (
            content.decode(encoding)
            if encoding
            # The default threshold refuses text with a few accents or symbols.
            else from_bytes(content, cp_isolation=_USUAL, threshold=0.5).best()
        )
    except (UnicodeError, LookupError):
        return None
    return None if text is None else str(text).strip("\ufeff\x1a")  # a BOM, and DOS's end of file
