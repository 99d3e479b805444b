-- Adds `form_counts` to the forms that the file holds, or takes them away.
update {{ ref("forms") }} set frequency = forms.frequency {{ sign }} change.frequency
from {{ form_counts }} as change
where forms.form_id = change.form_id
