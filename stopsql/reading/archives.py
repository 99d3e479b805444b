"""zip and tar archives, read as folders. Their files are never unpacked to disk."""

import io
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any

from stopsql.budget import MB
from stopsql.errors import StopsqlError, first_line
from stopsql.messages import Message, option
from stopsql.reading.files import HEAD, VERSIONED_TABLES, File, is_system_file
from stopsql.reading.kinds import ARCHIVES, format_of, kind_of, unread
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Documents, Skip
from stopsql.reading.streams import allowance, decompressed, expands_too_much, opened

Member = tuple[str, int, Callable[[], IO[bytes]] | None]  # its name, its size, and how to open it if it is a file


def read(
    archive: File, options: ReadOptions, skip: Skip, read_member: Callable[[File], Documents]
) -> Iterator[tuple[File, Any]]:
    """Each file's documents, beside the file. Damage may show only as a file is read, so that happens in here."""
    left, asked = allowance(archive), None if options.input_format in ARCHIVES else options.input_format
    try:
        with (opened if archive.format == "zip" else decompressed)(archive, options.budget) as stream:
            members = _zipped(stream) if archive.format == "zip" else _tarred(stream, options)
            for inner, size, opener in members:
                if (left := left - size - tarfile.BLOCKSIZE) < 0:
                    raise expands_too_much(archive)
                inner = inner.removeprefix("./")
                name, format = f"{archive.name}/{inner}", format_of(inner, asked)
                if any(PurePosixPath(inner).match(log) for log, _ in VERSIONED_TABLES.values()):
                    raise StopsqlError(f"{archive.shown}: holds a Delta Lake or Iceberg table; unpack it")
                if not opener:
                    skip("not ordinary files", name)
                elif any(is_system_file(part, partial(_head, opener)) for part in inner.split("/")):
                    skip("hidden or system files", name)
                elif not format or format in ARCHIVES:
                    skip("archives within an archive; unpack the outer one" if format else unread(inner), name)
                else:
                    file = File(
                        archive.path, f"{archive.shown}/{inner}", name, size, format, kind_of(inner)[1], member=opener
                    )
                    yield from ((file, item) for item in read_member(file))
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, NotImplementedError) as error:
        raise StopsqlError(
            f"{archive.shown}: not a whole {archive.format} archive ({first_line(error)}); copy it again"
        ) from None


def refuse_large_office_file(file: File, stream: IO[bytes], limit: int, cure: Message) -> None:
    """xlsx and docx are zip archives that are read whole."""
    if (
        sum(member.file_size for member in zipfile.ZipFile(stream).infolist() if "/media/" not in member.filename)
        > limit
    ):
        raise StopsqlError(
            t"{file.shown}: expands to over {limit // MB} MB, the limit for {file.format} at this {option('memory')}; "
            t"{cure}"
        )
    stream.seek(0)


def _head(opener: Callable[[], IO[bytes]]) -> bytes:
    with opener() as stream:
        return stream.read(HEAD)


def _zipped(stream: IO[bytes]) -> Iterator[Member]:
    archive = zipfile.ZipFile(stream)
    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename.split("/")):
        if entry.flag_bits & 1:
            raise zipfile.BadZipFile("it is locked with a password")
        if not entry.is_dir():
            is_link = entry.external_attr >> 28 == 0xA
            yield entry.filename, entry.file_size, None if is_link else partial(archive.open, entry)


def _tarred(stream: IO[bytes], options: ReadOptions) -> Iterator[Member]:
    archive: Any = tarfile.TarFile(fileobj=stream)
    while entry := archive.next():
        archive.members.clear()  # or it remembers them all
        if entry.isfile() and entry.size <= options.budget.document:
            # Readers may open a file twice, and to go back in a compressed stream is to start it again.
            yield entry.name, entry.size, partial(io.BytesIO, archive.extractfile(entry).read())
        elif not entry.isdir():
            yield entry.name, entry.size, partial(archive.extractfile, entry) if entry.isfile() else None
    # tarfile takes a cut or damaged header for the end. A true end is two blocks of zeros, of which it has read one.
    if stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
        raise tarfile.ReadError("it stops short")
