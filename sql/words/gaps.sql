{# materialized: table #}
-- One row per kind of thing that stands between words.
select
    piece::uinteger as piece,
    kind,
    symbol,
    plain_piece::uinteger as plain_piece
from {{ seed("gap_kinds") }}
