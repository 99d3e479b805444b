-- One row per hidden unit of the screen's two networks, as they were when the corpus was last loaded.
create table screen_weights (
    pass integer,
    output double,
    bias double,
    weights double[]
)
