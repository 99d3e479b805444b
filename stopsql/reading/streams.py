"""A file's bytes, text and lines, a block at a time."""

import codecs
import gzip
import io
import os
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

import webencodings
import xxhash

from stopsql.budget import MB
from stopsql.errors import StopsqlError
from stopsql.reading.files import File, kind_of
from stopsql.reading.options import ReadOptions

BLOCK = 2**20
# Text shrinks three to ten times. A file may expand this much, or to this size, whichever is more.
LARGEST_EXPANSION = 200
ALWAYS_ALLOWED = 256 * MB
ENCODING_CURE = "name its encoding with --encoding, such as cp1256 or utf-16-le"


def fingerprint(file: File) -> str:
    if file.fingerprint is None:
        digest = xxhash.xxh3_128()
        for block in _stored_blocks(file):
            digest.update(block)
        file.fingerprint = digest.hexdigest()
    return file.fingerprint


def byte_blocks(file: File) -> Iterator[bytes]:
    if file.compression:
        yield from _expanded_blocks(file)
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
        for block in webencodings.iter_decode(byte_blocks(file), _encoding(options.encoding), "strict")[0]:
            if (place := block.find("\0")) >= 0:
                line += block.count("\n", 0, place)
                raise StopsqlError(f"{file.shown}, line {line}: holds NUL; if it is text, {ENCODING_CURE}")
            yield block
            line += block.count("\n")
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        name = options.encoding or error.encoding
        raise StopsqlError(f"{file.shown}, line {line}: not valid {name}; {ENCODING_CURE}") from None


def whole_text(file: File, options: ReadOptions, cure: str = "cut it up with --split, or raise --memory") -> str:
    blocks, size = [], 0
    for block in text_blocks(file, options):
        blocks.append(block)
        if (size := size + len(block)) > options.budget.document:
            raise StopsqlError(f"{file.shown}: the file {options.too_large}; {cure}")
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
    format, compression = kind_of(shown)
    return File(path, shown, shown, os.path.getsize(path), input_format or format or "txt", compression, is_piped)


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
            raise StopsqlError(f"{file.shown}: a line {options.too_large}; raise --memory")
    yield from filter(None, _lines_of("".join(unfinished)))


def _lines_of(text: str) -> list[str]:
    if "\r" in text:
        return io.StringIO(text, newline="").readlines()
    *finished, last = text.split("\n")  # three times as fast
    return [line + "\n" for line in finished] + [last]


@contextmanager
def seekable(file: File) -> Iterator[str]:
    """A path to the file's uncompressed bytes."""
    if file.compression:
        with spooled(byte_blocks(file)) as path:
            yield path
    else:
        yield file.path


@contextmanager
def spooled(blocks: Iterable[bytes]) -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="stopsql-") as folder:
        with open(path := os.path.join(folder, "input"), "wb") as copy:
            copy.writelines(blocks)
        yield path


def _stored_blocks(file: File) -> Iterator[bytes]:
    with open(file.path, "rb", buffering=0) as stream:
        while block := stream.read(min(BLOCK, file.size + 1024)):
            yield block


def _expanded_blocks(file: File) -> Iterator[bytes]:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    allowance = max(ALWAYS_ALLOWED, file.size * LARGEST_EXPANSION)
    try:
        with gzip.open(file.path) if file.compression == "gzip" else zstd.open(file.path) as stream:
            while block := stream.read(BLOCK):
                if (allowance := allowance - len(block)) < 0:
                    raise StopsqlError(
                        f"{file.shown}: expands more than {LARGEST_EXPANSION} times, which text does not; "
                        "if it is sound, decompress it first"
                    )
                yield block
    except (EOFError, gzip.BadGzipFile, zlib.error, zstd.ZstdError) as error:
        raise StopsqlError(f"{file.shown}: not a whole {file.compression} file ({error}); copy it again") from None


@cache
def _encoding(name: str | None) -> webencodings.Encoding:
    # Python's names, not the web's: there `ascii` and `latin1` both mean cp1252.
    return webencodings.Encoding(name or "utf-8", codecs.lookup(name or "utf-8"))
