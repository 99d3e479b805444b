-- One row: a hash of every spelling and every term's sums, whatever the order of loading.
select md5(
    (select bit_xor(md5_number(concat_ws(' ', form, frequency))) from {{ ref("forms") }}) || ' '
    || (select bit_xor(md5_number(concat_ws(' ', term, document_frequency, sum_p))) from {{ ref("term_sums") }})
) as content_hash
