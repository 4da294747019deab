"""A map's warnings, of which each is given once however many tiles or objects earn it."""

from collections.abc import Iterator


class Doubts:
    def __init__(self) -> None:
        self._subjects: dict[str, dict[str, None]] = {}

    def add(self, subject: str, saying: str = "") -> None:
        """`saying` is the rest of the sentence. With none, the subject is the whole of it."""
        self._subjects.setdefault(saying or subject, {})[subject if saying else ""] = None

    def __iter__(self) -> Iterator[str]:
        for saying, (first, *rest) in self._subjects.items():
            yield f"{first}{f', like {len(rest):,} more,' * bool(rest)} {saying}".lstrip()
