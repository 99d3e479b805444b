-- Adds a load's sums to the terms and forms that the file has, then stores those that are new.
{% if is_append %}
{% with sign = "+" %}{% include "loading/adjust_sums.sql" %}{% endwith %};

update forms set frequency = forms.frequency + old_forms.frequency
from old_forms
where forms.form_id = old_forms.form_id;
{% endif %}

insert into term_sums by name
select *
from partial_sums
inner join new_terms using (term_id);

insert into forms by name
select * from new_forms;
