"""Text from users, charts and models, made safe to print."""

import re
import unicodedata

# Control codes, marks that hide or reverse text, lone surrogates, and other line breaks.
UNSAFE_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}
NOT_PLAIN = re.compile(r"[^\t\n -~]")


def escape_terminal(text: str) -> str:
    """Text that a terminal can only print: what it would act on is written as an escape."""

    def escape(match: re.Match[str]) -> str:
        return ascii(match[0])[1:-1] if unicodedata.category(match[0]) in UNSAFE_CATEGORIES else match[0]

    return NOT_PLAIN.sub(escape, text)
