"""JSON Lines, and JSON that holds an array of records."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby, islice
from typing import Any

from stopsql.errors import StopsqlError, UsageError, cause_of
from stopsql.messages import option
from stopsql.reading.files import File
from stopsql.reading.json_cursor import DECODER, Cursor, Number
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Columns, Documents, Skip, are_sentences, expected_names, folded, ignore, text_names
from stopsql.reading.streams import lines, text_blocks

Values = Iterator[tuple[int, Any]]


def read_lines(file: File, options: ReadOptions, skip: Skip) -> Documents:
    return records(_line_values(file, options, skip), options, file.shown)


def read(file: File, options: ReadOptions, skip: Skip) -> Documents:
    return records(_streamed_values(file, options, skip), options, file.shown)


def records(found: Values, options: ReadOptions, where: str) -> Documents:
    """Writers leave out null fields, so a record may lack any key, and the first one is no header."""
    objects = _objects(found, options)
    head = list(_first_few(objects))
    if not head:
        return
    text = _text_keys(head, options, where)
    wanted = [options.id_column or "id", options.label_column or "label", *text, *options.keep_column]
    first_kept = 2 + len(text)
    columns = Columns(tuple(range(2, first_kept)), 0, 1, tuple(range(first_kept, len(wanted))))
    for shape, alike in groupby(chain(head, objects), key=lambda item: tuple(item[1])):
        spelling = {folded(str(key)): key for key in shape}
        own = [name if name in shape else spelling.get(folded(name)) for name in wanted]
        nested = [(place, name) for place, name in enumerate(wanted) if own[place] is None and "." in name]
        yield from columns.records(_cells(alike, own, nested, first_kept), where)


def _cells(objects: Values, keys: list[Any], nested: list[tuple[int, str]], first_kept: int) -> Values:
    for number, fields in objects:
        cells = [*map(fields.get, keys)]
        for place, path in nested:
            cells[place] = _at(fields, path)
        if len(cells) > first_kept:
            cells[first_kept:] = map(_with_numbers, cells[first_kept:])
        yield number, cells


def _at(value: Any, path: str) -> Any:
    """What a path such as a.b leads to. Through a list, it leads to a list."""
    if isinstance(value, list):
        found = [_at(item, path) for item in value]
        return [one for item in found if item is not None for one in (item if isinstance(item, list) else [item])]
    for key, inner in value.items() if isinstance(value, dict) else ():
        if (name := folded(str(key))) == folded(path):
            return inner
        if folded(path).startswith(name + "."):
            return _at(inner, folded(path)[len(name) + 1 :])
    return None


def _paths(fields: dict[Any, Any], prefix: str = "") -> Iterator[str]:
    for key, value in fields.items():
        yield f"{prefix}{key}"
        for inner in value[:3] if isinstance(value, list) else [value]:
            if isinstance(inner, dict):
                yield from _paths(inner, f"{prefix}{key}.")


def _with_numbers(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_with_numbers, value))
    return value.value if isinstance(value, Number) else value


def text_keys(file: File, options: ReadOptions) -> list[str]:
    """Of a JSON Lines file."""
    head = list(_first_few(_objects(_line_values(file, options, ignore), options)))
    keys = _text_keys(head, options, file.shown) if head else []
    if nested := [key for key in keys if "." in key and not any(key in fields for _, fields in head)]:
        raise UsageError(f"clean rewrites only a record's own keys, not a path such as {nested[0]}")
    return keys


def _text_keys(head: list[tuple[int, Any]], options: ReadOptions, where: str) -> list[str]:
    # Nested keys count only when they are asked for, or to be listed in an error.
    own = list({folded(str(key)): str(key) for _, fields in head for key in fields}.values())
    with suppress(StopsqlError):
        chosen = [own[place] for place in Columns.of(own, options, where).text]
        if options.text_column or not any(isinstance(fields.get(key), dict) for _, fields in head for key in chosen):
            return chosen
    keys = list({folded(path): path for _, fields in head for path in _paths(fields)}.values())
    return [keys[place] for place in Columns.of(keys, options, where).text]


def _objects(found: Values, options: ReadOptions) -> Values:
    """A bare string, or list of tokens, is a record that has only its text."""
    key = (options.text_column or ["text"])[0]
    return ((number, value if isinstance(value, dict) else {key: value}) for number, value in found)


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
                    t"{file.shown}, row {number}: not JSON ({getattr(error, 'msg', 'nested too deep')}); "
                    t"mend the row, or use {option('input_format', 'json')} if a record spans lines"
                ) from None
            skip("empty rows", f"{file.name}:{number}")


def values(file: File, options: ReadOptions, skip: Skip) -> Values:
    return (_line_values if file.format == "jsonl" else _streamed_values)(file, options, skip)


def _streamed_values(file: File, options: ReadOptions, skip: Skip) -> Values:
    cursor, number = Cursor(text_blocks(file, options), options.budget.document), 0
    try:
        while start := cursor.peek():
            if start != "{":
                found = cursor.items()
            elif options.record:
                found = _under(cursor, [key for key in options.record.split(".") if key])
            else:
                found = _unwrapped(cursor, file, options, skip)
            for value in found:
                yield (number := number + 1), value
    except (ValueError, RecursionError) as error:
        raise StopsqlError(t"{file.shown}, row {number + 1}: not JSON ({cause_of(error)}); mend the file") from None
    if options.record and not number:
        raise StopsqlError(t"{file.shown}: has no records under the key {options.record!r}; check {option('record')}")


def _under(cursor: Cursor, path: list[str]) -> Iterator[Any]:
    if not path:
        yield from cursor.items() if cursor.peek() == "[" else [cursor.value()]
        return
    for key in cursor.keys():  # noqa: SIM118
        if key == path[0] and (len(path) == 1 or cursor.peek() == "{"):
            yield from _under(cursor, path[1:])
        else:
            cursor.value()


def _unwrapped(cursor: Cursor, file: File, options: ReadOptions, skip: Skip) -> Iterator[Any]:
    """An object is one record, unless it holds columns or arrays of records, as {"train": [...]} does."""
    text = text_names(options)
    fields: dict[str, Any] = {}
    wrapping = None
    for key in cursor.keys():  # noqa: SIM118
        if cursor.peek() != "[":
            fields[key] = cursor.value()
        else:
            items = cursor.items()
            head = list(islice(items, 100))
            if any(isinstance(item, dict) and any(_at(item, name) is not None for name in text) for item in head):
                wrapping = key
                yield from chain(head, items)
            else:
                fields[key] = [*head, *items]
        if wrapping and text & set(map(folded, fields)):
            raise StopsqlError(
                t"{file.shown}: has a text of its own, and records under {wrapping!r}; "
                t"choose with {option('record', '.')} for the first, or {option('record', wrapping)} for the second"
            )
    columns = list(fields.values())
    if wrapping:
        for key in (key for key in fields if isinstance(fields[key], list)):
            skip("keys beside the records", f"{file.name}:{key}")
    elif len(columns) == 1 and isinstance(columns[0], list) and not text & set(map(folded, fields)):
        yield from columns[0]
    elif columns and all(isinstance(column, dict) and column.keys() == columns[0].keys() for column in columns):
        yield from ({key: column[row] for key, column in fields.items()} for row in columns[0])  # as pandas writes
    elif columns and all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns):
        yield from _by_columns(fields, file, options)
    else:
        yield fields


def _by_columns(fields: dict[str, list[Any]], file: File, options: ReadOptions) -> Iterator[Any]:
    """Lists of one length are a table's columns, or one document's tokens and their tags."""
    texts = [item for key in fields if folded(key) in text_names(options) for item in fields[key]]
    words = [item for item in texts if isinstance(item, str)]
    if (
        words
        and not (expected_names(options) - text_names(options)) & set(map(folded, fields))
        and not are_sentences(words)
    ):
        raise StopsqlError(
            t"{file.shown}: could be one document's tokens, or a document for each item; "
            t"choose with {option('record', '.')} for the first, "
            t"or {option('record', min(text_names(options)), quote=str)} for the second"
        )
    return (dict(zip(fields, row, strict=True)) for row in zip(*fields.values(), strict=True))
