-- Adds a row per term of the latest `counts` to the sums that wait `aside`.
insert into {{ aside }}
select * from {{ apply("sums", counts=counts) }}
