"""A file's bytes, text and lines, a block at a time."""

import codecs
import gzip
import io
import os
import re
import sys
import tempfile
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache, partial
from typing import IO, Any

import webencodings
import xxhash

from stopsql.budget import MB, Budget
from stopsql.errors import StopsqlError, UndecodableError
from stopsql.messages import RAISE_MEMORY, Message, option
from stopsql.reading.files import File
from stopsql.reading.kinds import format_of, kind_of
from stopsql.reading.multistream import Streams
from stopsql.reading.options import ReadOptions

BLOCK = 2**20
# Text shrinks three to ten times. A file may expand this much, or to this size, whichever is more.
LARGEST_EXPANSION = 200
ALWAYS_ALLOWED = 256 * MB
ENCODING_CURE = t"name its encoding with {option('encoding')}, such as cp1256 or utf-16-le"
SIZE_CURE = t"cut it up with {option('split')}, or {RAISE_MEMORY}"
DECLARATION = re.compile(rb"""(?i)<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?([\w-]+)""")


def fingerprint(file: File) -> str:
    if file.fingerprint is None:
        digest = xxhash.xxh3_128()
        for block in _stored_blocks(file):
            digest.update(block)
        file.fingerprint = digest.hexdigest()
    return file.fingerprint


def byte_blocks(file: File, budget: Budget) -> Iterator[bytes]:
    if file.compression:
        yield from _expanded_blocks(file, budget)
        return
    digest = xxhash.xxh3_128()
    for block in _stored_blocks(file):
        digest.update(block)
        yield block
    file.fingerprint = digest.hexdigest()  # spares a second reading


def text_blocks(file: File, options: ReadOptions) -> Iterator[str]:
    """Decoded strictly: by the byte-order mark, else by --encoding, else as UTF-8."""
    line = 1
    try:
        blocks, _ = webencodings.iter_decode(byte_blocks(file, options.budget), _encoding(options.encoding), "strict")
        for block in blocks:
            if (place := block.find("\0")) >= 0:
                line += block.count("\n", 0, place)
                raise StopsqlError(t"{file.shown}, line {line}: holds NUL; if it is text, {ENCODING_CURE}")
            yield block
            line += block.count("\n")
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        name = options.encoding or error.encoding
        raise UndecodableError(t"{file.shown}, line {line}: not valid {name}; {ENCODING_CURE}") from None


def as_declared(file: File, options: ReadOptions) -> ReadOptions:
    """HTML and XML may name their encoding. Editors save UTF-8 without changing that name, so UTF-8 comes first."""
    declared = DECLARATION.search(next(byte_blocks(file, options.budget), b"")[:4096])
    encoding = declared and webencodings.lookup(declared[1].decode())
    if options.encoding or not encoding or encoding.name.startswith("utf"):
        return options
    try:
        deque(text_blocks(file, options), maxlen=0)
    except UndecodableError:
        return replace(options, encoding=encoding.codec_info.name)
    return options


def whole_text(file: File, options: ReadOptions, cure: Message = SIZE_CURE) -> str:
    blocks, size = [], 0
    for block in text_blocks(file, options):
        blocks.append(block)
        if (size := size + len(block)) > options.budget.document:
            raise StopsqlError(t"{file.shown}: the file {options.too_large}; {cure}")
    return "".join(blocks)


def read_small(path: str | os.PathLike[str], encoding: str | None = None) -> str:
    """A query or a word list, from a file or from `-`."""
    with ExitStack() as cleanup:
        return whole_text(single_file(path, cleanup), ReadOptions(encoding=encoding), cure="is it the right file?")


def single_file(source: str | os.PathLike[str], cleanup: ExitStack, input_format: str | None = None) -> File:
    """A pipe can be read only once, so it is copied to disk."""
    path = shown = os.path.expanduser(source)
    if is_piped := is_pipe(path):
        shown = "stdin" if path == "-" else path
        stream = sys.stdin.buffer if path == "-" else cleanup.enter_context(open(path, "rb"))  # noqa: SIM115
        path = cleanup.enter_context(spooled(iter(lambda: stream.read(BLOCK), b"")))
    elif not os.path.isfile(path):
        raise StopsqlError(f"{shown}: no such file")
    compression = kind_of(shown)[1]
    return File(
        path, shown, shown, os.path.getsize(path), format_of(shown, input_format) or "txt", compression, is_piped
    )


def is_pipe(path: str) -> bool:
    return path == "-" or (os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path))


def lines(file: File, options: ReadOptions) -> Iterator[str]:
    """With their ends as they were written, of whichever kind."""
    unfinished: list[str] = []
    for block in text_blocks(file, options):
        unfinished.append(block)
        if "\n" in block or "\r" in block:
            *finished, last = _lines_of("".join(unfinished))
            yield from finished
            unfinished = [last]
        elif sum(map(len, unfinished)) > options.budget.document:
            raise StopsqlError(t"{file.shown}: a line {options.too_large}; {RAISE_MEMORY}")
    yield from filter(None, _lines_of("".join(unfinished)))


def _lines_of(text: str) -> list[str]:
    if "\r" in text:
        return io.StringIO(text, newline="").readlines()
    *finished, last = text.split("\n")  # three times as fast
    return [line + "\n" for line in finished] + [last]


@contextmanager
def seekable(file: File, budget: Budget) -> Iterator[str]:
    """A path to the file's uncompressed bytes."""
    if file.compression or file.member:
        with spooled(byte_blocks(file, budget)) as path:
            yield path
    else:
        yield file.path


@contextmanager
def opened(file: File, budget: Budget) -> Iterator[IO[bytes]]:
    """The file's uncompressed bytes, to be read in any order."""
    if file.member and not file.compression:
        yield file.member()
        return
    with seekable(file, budget) as path, open(path, "rb") as stream:
        yield stream


@contextmanager
def spooled(blocks: Iterable[bytes]) -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="stopsql-") as folder:
        with open(path := os.path.join(folder, "input"), "wb") as copy:
            copy.writelines(blocks)
        yield path


def allowance(file: File) -> int:
    """The bytes that a file may expand to."""
    return max(ALWAYS_ALLOWED, file.size * LARGEST_EXPANSION)


def expands_too_much(file: File) -> StopsqlError:
    return StopsqlError(
        f"{file.shown}: expands more than {LARGEST_EXPANSION} times, which text does not; "
        "if it is sound, decompress it first"
    )


@contextmanager
def decompressed(file: File, budget: Budget) -> Iterator[IO[bytes]]:
    import bz2
    import lzma
    from compression import zstd

    # zstd holds up to its whole window in memory, and `--long` makes that as large as 2 GB.
    window = {zstd.DecompressionParameter.window_log_max: min(31, (budget.total // 2).bit_length() - 1)}
    openers: dict[str | None, Any] = {
        None: lambda stream: stream,
        "gzip": gzip.open,
        "zstd": partial(zstd.open, options=window),
        "bz2": lambda stream: io.BufferedReader(Streams(stream, bz2.BZ2Decompressor)),
        "xz": lambda stream: io.BufferedReader(Streams(stream, lzma.LZMADecompressor)),
    }
    try:
        with _stored(file) as stored, openers[file.compression](stored) as stream:
            yield stream
    except (EOFError, OSError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
        if getattr(error, "errno", None):  # the disk's own
            raise
        if "too much memory" in str(error):
            raise StopsqlError(
                t"{file.shown}: was compressed with a window too long for this {option('memory')}; raise it to 5GB, "
                t"or pipe it in with `zstd -dc --long=31`"
            ) from None
        raise StopsqlError(f"{file.shown}: not a whole {file.compression} file ({error}); copy it again") from None


def _stored(file: File) -> IO[bytes]:
    return file.member() if file.member else open(file.path, "rb", buffering=0)


def _stored_blocks(file: File) -> Iterator[bytes]:
    with _stored(file) as stream:
        while block := stream.read(min(BLOCK, file.size + 1024)):
            yield block


def _expanded_blocks(file: File, budget: Budget) -> Iterator[bytes]:
    left = allowance(file)
    with decompressed(file, budget) as stream:
        while block := stream.read(BLOCK):
            if (left := left - len(block)) < 0:
                raise expands_too_much(file)
            yield block


@cache
def _encoding(name: str | None) -> webencodings.Encoding:
    # Python's names, not the web's: there `ascii` and `latin1` both mean cp1252.
    return webencodings.Encoding(name or "utf-8", codecs.lookup(name or "utf-8"))
