"""The stop list in the form that each target really matches. A target is one function and one entry here."""

# By name, so that `--help` can list the targets without importing them.
TARGETS = {
    "txt": "plain:txt",
    "terms": "plain:terms",
    "csv": "plain:rows",
    "json": "plain:rows",
    "parquet": "plain:rows",
    "xlsx": "plain:rows",
    "lucene": "lucene:lucene",
    "solr": "lucene:solr",
    "elasticsearch": "opensearch:opensearch",
    "opensearch": "opensearch:opensearch",
    "postgres": "databases:postgres",
    "duckdb": "databases:duckdb",
    "meilisearch": "databases:meilisearch",
    "sklearn": "libraries:sklearn",
    "spacy": "libraries:spacy",
    "mallet": "libraries:mallet",
    "profile": "profile:profile",
}
ENGINES = ("lucene", "solr", "elasticsearch", "opensearch", "postgres", "duckdb", "meilisearch")
