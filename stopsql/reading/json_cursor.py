"""Walks through JSON of any size, a value at a time. Python's own parser reads each value."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from stopsql.errors import StopsqlError
from stopsql.messages import option


class TooLargeError(StopsqlError, ValueError):
    """A value has not ended within the limit, so it is broken or too large."""


class Number(str):
    """A number as it was written, so that the id 1.10 is not 1.1."""

    @property
    def value(self) -> int | float:
        return int(self) if self.lstrip("-").isdecimal() else float(self)


DECODER = json.JSONDecoder(parse_int=Number, parse_float=Number, parse_constant=lambda _: None, strict=False)
SPACE = re.compile(r"\s*")


class Cursor:
    """Raises ValueError on what is not JSON. For one block of text, `place` is an index into it."""

    def __init__(self, blocks: Iterable[str], largest_value: int) -> None:
        self._blocks, self._largest = iter(blocks), largest_value
        self._text, self.place = "", 0

    def peek(self) -> str:
        """The next character that is not white space; empty at the end."""
        while True:
            self.place = SPACE.match(self._text, self.place).end()  # type: ignore[union-attr]
            if self.place < len(self._text) or not self._read_more():
                return self._text[self.place : self.place + 1]

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self._text, self.place)
            except json.JSONDecodeError as error:
                if len(self._text) - self.place > self._largest:
                    raise TooLargeError(t"{error.msg}, or a record too large for {option('memory')}") from None
                if not self._read_more():
                    raise ValueError(error.msg) from None
            else:
                # A number may go on in the next block.
                if end + 2 < len(self._text) or not self._read_more():
                    self.place = end
                    return value

    def items(self) -> Iterator[Any]:
        for _ in self._members("[", "]"):
            yield self.value()

    def keys(self) -> Iterator[str]:
        """The caller reads each key's value before it asks for the next key."""
        for _ in self._members("{", "}"):
            key = self.value()
            self._take(":")
            yield str(key)

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.peek() != closing:
            yield
            while self.peek() != closing:
                self._take(",")
                yield
        self._take(closing)

    def _take(self, character: str) -> None:
        if self.peek() != character:
            raise ValueError(f"Expecting {character!r}")
        self.place += 1

    def _read_more(self) -> bool:
        """Doubles what is unread, so that a long value is not parsed over and over."""
        more, wanted = [], len(self._text) - self.place
        while wanted >= 0 and (block := next(self._blocks, None)) is not None:
            more.append(block)
            wanted -= len(block)
        if more:
            self._text, self.place = self._text[self.place :] + "".join(more), 0
        return bool(more)
