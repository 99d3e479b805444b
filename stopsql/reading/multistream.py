"""bz2 and xz files of several streams. The standard readers take a damaged later stream for the file's end."""

import io
from collections.abc import Buffer, Callable
from typing import IO, Any


class Streams(io.RawIOBase):
    """Only zeros may stand between streams, or after the last."""

    def __init__(self, stored: IO[bytes], new_decompressor: Callable[[], Any]) -> None:
        self._stored, self._new = stored, new_decompressor
        self._decompressor, self._position = new_decompressor(), 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def readinto(self, buffer: Buffer) -> int:
        room, text = memoryview(buffer), b""
        while len(room) and not text:
            if self._decompressor.eof:
                packed = self._decompressor.unused_data.lstrip(b"\0")
                while not packed and (block := self._stored.read(io.DEFAULT_BUFFER_SIZE)):
                    packed = block.lstrip(b"\0")
                if not packed:
                    break
                self._decompressor = self._new()
            elif not self._decompressor.needs_input:
                packed = b""
            elif not (packed := self._stored.read(io.DEFAULT_BUFFER_SIZE)):
                raise EOFError("it stops short")
            text = self._decompressor.decompress(packed, len(room))
        room[: len(text)] = text
        self._position += len(text)
        return len(text)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if (wanted := offset + (self._position if whence == io.SEEK_CUR else 0)) < self._position:
            self._stored.seek(0)
            self._decompressor, self._position = self._new(), 0
        while self._position < wanted and self.read(min(wanted - self._position, 2**20)):
            pass
        return self._position
