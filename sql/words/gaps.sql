{# materialized: table #}
-- One row per kind of thing that stands between words.
select
    piece::uinteger as piece,
    kind,
    symbol
from {{ seed("gap_kinds") }}
