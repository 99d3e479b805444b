-- Adds `sums` to the terms that the file holds, or takes them away.
update {{ ref("term_sums") }} set
    {% for sum in ["frequency", "document_frequency", "sum_p", "sum_p_squared", "sum_p_log",
                   "sum_n_squared", "sum_n_log", "sum_length"] %}
    {{ sum }} = term_sums.{{ sum }} {{ sign }} change.{{ sum }}{{ "," if not loop.last }}
    {% endfor %}
from {{ sums }} as change
where term_sums.term_id = change.term_id
