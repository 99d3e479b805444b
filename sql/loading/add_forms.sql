-- Adds a load's counts to the forms that the file has, then stores those that are new.
{{ include("adjust_forms", form_counts=old_forms, sign="+") }};

insert into {{ ref("forms") }} by name
select * from {{ new_forms }};
