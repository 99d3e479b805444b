"""The kinds of file. A new one is a reader, and an entry here."""

from stopsql.messages import Message, Wording, option, worded

# A format's reader, and then its endings. Readers go by name, so that each is imported only when it is needed.
FORMATS = {
    "txt": ("prose:read_text", "", "txt", "text"),
    "md": ("prose:read_markdown", "md", "markdown"),
    "html": ("prose:read_html", "html", "htm", "xhtml"),
    "pdf": ("pdf:read", "pdf"),
    "docx": ("docx:read", "docx"),
    "xml": ("xml:read", "xml", "tei", "sgm", "sgml"),
    "csv": ("delimited:read", "csv"),
    "tsv": ("delimited:read", "tsv", "tab"),
    "json": ("jsons:read", "json"),
    "jsonl": ("jsons:read_lines", "jsonl", "ndjson"),
    "parquet": ("frames:read_parquet", "parquet", "pq"),
    "arrow": ("frames:read_arrow", "arrow", "arrows", "feather", "ipc"),
    "xlsx": ("excel:read", "xlsx", "xlsm"),
    "database": ("databases:read", "db", "sqlite", "sqlite3", "duckdb", "ddb"),
}
ARCHIVES = ("zip", "tar")  # which are read as folders
FORMAT_OF_EXTENSION = {extension: name for name, (_, *extensions) in FORMATS.items() for extension in extensions}
FORMAT_OF_EXTENSION |= {name: name for name in ARCHIVES}
COMPRESSIONS = {"gz": "gzip", "gzip": "gzip", "zst": "zstd", "zstd": "zstd", "bz2": "bz2", "xz": "xz"}
SHORT_FOR = {"tgz": "tar.gz", "tbz2": "tar.bz2", "txz": "tar.xz"}
CURES: dict[str, Message] = {
    **dict.fromkeys(["doc", "odt", "rtf", "pages"], "save it as docx"),
    **dict.fromkeys(["xls", "xlsb", "ods", "numbers"], "save it as xlsx"),
    **dict.fromkeys(["ppt", "pptx", "odp", "djvu"], "save it as PDF"),
    **dict.fromkeys(["epub", "tex", "rst"], "convert it with `pandoc -t plain`"),
    **dict.fromkeys(["7z", "rar"], "unpack it"),
    **dict.fromkeys(["png", "jpg", "jpeg", "tif", "tiff"], "run OCR on it"),
}


def kind_of(name: str) -> tuple[str | None, str | None]:
    """The format and the compression that a file's name promises."""
    extensions = name.rpartition("/")[2].lower().split(".")[1:]
    if extensions and extensions[-1] in SHORT_FOR:
        extensions = SHORT_FOR[extensions[-1]].split(".")
    compression = COMPRESSIONS[extensions.pop()] if extensions and extensions[-1] in COMPRESSIONS else None
    return FORMAT_OF_EXTENSION.get(extensions[-1] if extensions else ""), compression


def format_of(name: str, asked: str | None) -> str | None:
    """--as is for the files in an archive, not for the archive."""
    format = kind_of(name)[0]
    return format if format in ARCHIVES else asked or format


def unread(name: str) -> Wording:
    cure = CURES.get(
        name.rpartition(".")[2].lower(), t"if it is one of the formats of {option('input_format')}, say which"
    )
    return worded(t"not a kind that stopsql reads; {cure}")
