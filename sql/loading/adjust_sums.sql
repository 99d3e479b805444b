-- Adds `partial_sums` to the stored sums, or takes them away.
update term_sums set
    {% for sum in ["frequency", "document_frequency", "sum_p", "sum_p_squared", "sum_p_log",
                   "sum_n_squared", "sum_n_log", "sum_length"] %}
    {{ sum }} = term_sums.{{ sum }} {{ sign }} partial_sums.{{ sum }}{{ "," if not loop.last }}
    {% endfor %}
from partial_sums
where term_sums.term_id = partial_sums.term_id
