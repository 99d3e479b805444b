-- Gives each new document its lasting id, and the user's `own_columns` of the one that it replaces.
{% for table in ["documents", "stopsql_dropped", "passages"] %}
update {{ ref(table) }} as stored set
    {% for name in own_columns if table != "passages" %}
    {{ name }} = if(heirs.old_id is null, stored.{{ name }}, heirs.own_{{ loop.index }}),
    {% endfor %}
    doc_id = heirs.lasting_id
from heirs
where stored.doc_id = heirs.new_id;
{% endfor %}
