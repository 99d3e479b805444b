"""JSON Lines, and JSON that holds an array of records."""

import json
from collections.abc import Iterator
from itertools import chain, groupby, islice
from typing import Any

from stopsql.errors import StopsqlError, first_line
from stopsql.reading.files import File
from stopsql.reading.json_cursor import DECODER, Cursor
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Columns, Documents, Skip, folded, ignore, text_names
from stopsql.reading.streams import lines, text_blocks

Values = Iterator[tuple[int, Any]]


def read_lines(file: File, options: ReadOptions, skip: Skip) -> Documents:
    return records(_line_values(file, options, skip), options, file.shown)


def read(file: File, options: ReadOptions, skip: Skip) -> Documents:
    return records(_streamed_values(file, options, skip), options, file.shown)


def records(values: Values, options: ReadOptions, where: str) -> Documents:
    """Writers leave out null fields, so a record may lack any key, and the first one is no header."""
    objects = _objects(values, options)
    head = list(_first_few(objects))
    if not head:
        return
    text = _text_keys(head, options, where)
    wanted = [options.id_column or "id", options.label_column or "label", *text]
    columns = Columns(tuple(range(2, len(wanted))), 0, 1)
    for shape, alike in groupby(chain(head, objects), key=lambda item: tuple(item[1])):
        spelling = {folded(str(key)): key for key in shape}
        own = [name if name in shape else spelling.get(folded(name)) for name in wanted]
        yield from columns.records(((number, [*map(fields.get, own)]) for number, fields in alike), where)


def text_keys(file: File, options: ReadOptions) -> list[str]:
    """Of a JSON Lines file."""
    head = list(_first_few(_objects(_line_values(file, options, ignore), options)))
    return _text_keys(head, options, file.shown) if head else []


def _text_keys(head: list[tuple[int, Any]], options: ReadOptions, where: str) -> list[str]:
    keys = list({folded(str(key)): str(key) for _, fields in head for key in fields}.values())
    return [keys[place] for place in Columns.of(keys, options, where).text]


def _objects(values: Values, options: ReadOptions) -> Values:
    """A bare string, or list of tokens, is a record that has only its text."""
    key = (options.text_column or ["text"])[0]
    return ((number, value if isinstance(value, dict) else {key: value}) for number, value in values)


def _first_few(objects: Values) -> Values:
    size = 0
    for number, fields in islice(objects, 1000):
        yield number, fields
        if (size := size + len(str(fields))) > 10**6:
            return


def _line_values(file: File, options: ReadOptions, skip: Skip) -> Values:
    for number, line in enumerate(lines(file, options), 1):
        try:
            yield number, DECODER.decode(line)
        except (json.JSONDecodeError, RecursionError) as error:
            if not line.isspace():
                raise StopsqlError(
                    f"{file.shown}, row {number}: not JSON ({getattr(error, 'msg', 'nested too deep')}); "
                    "mend the row, or use --as json if a record spans lines"
                ) from None
            skip("empty rows", f"{file.name}:{number}")


def _streamed_values(file: File, options: ReadOptions, skip: Skip) -> Values:
    cursor, number = Cursor(text_blocks(file, options), options.budget.document), 0
    try:
        while start := cursor.peek():
            values = _unwrapped(cursor, file, options, skip) if start == "{" else cursor.items()
            for value in values:
                yield (number := number + 1), value
    except (ValueError, RecursionError) as error:
        raise StopsqlError(f"{file.shown}, row {number + 1}: not JSON ({first_line(error)}); mend the file") from None


def _unwrapped(cursor: Cursor, file: File, options: ReadOptions, skip: Skip) -> Iterator[Any]:
    """An object is one record, unless it holds arrays of records, as {"train": [...], "test": [...]} does."""
    text = text_names(options)
    fields: dict[str, Any] = {}
    is_wrapper = False
    for key in cursor.keys():  # noqa: SIM118
        if cursor.peek() != "[" or text & set(map(folded, fields)):
            fields[key] = cursor.value()
            continue
        items = cursor.items()
        head = list(islice(items, 100))
        if any(isinstance(item, dict) and text & set(map(folded, item)) for item in head):
            is_wrapper = True
            yield from chain(head, items)
        else:
            fields[key] = [*head, *items]
    values = list(fields.values())
    if is_wrapper:
        for key in (key for key in fields if isinstance(fields[key], list) or folded(key) in text):
            skip("keys beside the records", f"{file.name}:{key}")
    elif len(values) == 1 and isinstance(values[0], list) and not text & set(map(folded, fields)):
        yield from values[0]
    elif values and all(isinstance(column, dict) and column.keys() == values[0].keys() for column in values):
        yield from ({key: column[row] for key, column in fields.items()} for row in values[0])  # as pandas writes
    else:
        yield fields
