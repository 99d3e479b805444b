-- Adds a load's `sums` to the terms that the file has, then stores those that are new.
{% if is_append %}
{{ include("adjust_sums", sums=sums, sign="+") }};
{% endif %}

insert into {{ ref("term_sums") }} by name
select *
from {{ sums }}
inner join {{ new_terms }} using (term_id);
