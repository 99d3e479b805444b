"""JSON Lines, and JSON that holds an array of records."""

import json
from collections.abc import Iterator
from itertools import chain, groupby, islice
from typing import Any

from stopsql.errors import StopsqlError, first_line
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Columns, Documents, Skip, folded
from stopsql.reading.streams import lines, text_blocks

Values = Iterator[tuple[int, Any]]
# Numbers stay as they were written, so the id 1.10 is not 1.1.
_decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False).decode


def read_lines(file: File, options: ReadOptions, skip: Skip) -> Documents:
    return records(_line_values(file, options, skip), options, file.shown)


def read(file: File, options: ReadOptions, skip: Skip) -> Documents:
    return records(_streamed_values(file, options), options, file.shown)


def records(values: Values, options: ReadOptions, where: str) -> Documents:
    """Writers leave out null fields, so a record may lack any key, and the first one is no header."""
    objects: Values = (
        (number, value if isinstance(value, dict) else _bare(value, options)) for number, value in values
    )
    head = list(_first_few(objects))
    if not head:
        return
    keys = list({folded(str(key)): str(key) for _, fields in head for key in fields}.values())
    text = [keys[place] for place in Columns.of(keys, options, where).text]
    wanted = [options.id_column or "id", options.label_column or "label", *text]
    columns = Columns(tuple(range(2, len(wanted))), 0, 1)
    for shape, alike in groupby(chain(head, objects), key=lambda item: tuple(item[1])):
        spelling = {folded(str(key)): key for key in shape}
        own = [name if name in shape else spelling.get(folded(name)) for name in wanted]
        yield from columns.records(((number, [*map(fields.get, own)]) for number, fields in alike), where)


def _first_few(objects: Values) -> Values:
    size = 0
    for number, fields in islice(objects, 1000):
        yield number, fields
        if (size := size + len(str(fields))) > 10**6:
            return


def _bare(value: object, options: ReadOptions) -> dict[str, object]:
    return {(options.text_column or ["text"])[0]: value}


def _line_values(file: File, options: ReadOptions, skip: Skip) -> Values:
    for number, line in enumerate(lines(file, options), 1):
        try:
            yield number, _decode(line)
        except (json.JSONDecodeError, RecursionError) as error:
            if not line.isspace():
                raise StopsqlError(
                    f"{file.shown}, row {number}: not JSON ({getattr(error, 'msg', 'nested too deep')}); "
                    "mend the row, or use --as json if a record spans lines"
                ) from None
            skip("empty rows", f"{file.name}:{number}")


def _streamed_values(file: File, options: ReadOptions) -> Values:
    import ijson

    number, unfinished, found = 0, 0, ijson.sendable_list()
    try:
        parser = ijson.items_coro(found, _records_path(file, options), multiple_values=True)
        for block in chain(text_blocks(file, options), [""]):
            parser.send(block.encode()) if block else parser.close()
            unfinished = 0 if found else unfinished + len(block)
            if unfinished > options.budget.document:
                raise StopsqlError(f"{file.shown}, row {number + 1}: the record {options.too_large}; raise --memory")
            for value in found:
                yield (number := number + 1), value
            found.clear()
    except (ijson.JSONError, UnicodeDecodeError) as error:
        raise StopsqlError(
            f"{file.shown}, row {number + len(found) + 1}: not JSON ({first_line(error)}); mend the file"
        ) from None


def _records_path(file: File, options: ReadOptions) -> str:
    """Where the records are: in a top-level array, in an array such as {"data": [...]}, or at the top."""
    import ijson

    text = {folded(name) for name in options.text_column or ["text"]}
    events = ijson.sendable_list()
    arrays: dict[str, bool] = {}  # and whether their records have the text column
    ijson.parse_coro(events, multiple_values=True).send(next(text_blocks(file, options), " ").encode())
    for path, event, value in events:
        if path == "" and event == "start_array":
            return "item"
        if path == "" and event == "map_key" and folded(value) in text:
            return ""
        if event == "map_key" and path.partition(".")[2] == "item":
            arrays[path] = arrays.get(path, False) or folded(value) in text
    with_text = [path for path in arrays if arrays[path]] or list(arrays)
    if len(with_text) > 1:
        raise StopsqlError(f"{file.shown}: holds several arrays of records; save each as a file of its own")
    return str(with_text[0]) if with_text else ""
