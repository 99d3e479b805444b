-- Adds a load's sums to the terms and forms that the file has, then stores those that are new.
{% with sign = "+" %}{% include "loading/adjust_sums.sql" %}{% endwith %};

update forms set frequency = forms.frequency + old_forms.frequency
from old_forms
where forms.form_id = old_forms.form_id;

insert into term_sums by name
select *
from new_terms
inner join partial_sums using (term_id);

insert into forms by name
select * from new_forms;
