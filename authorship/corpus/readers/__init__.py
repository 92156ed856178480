"""One file a format. `authorship.corpus.reading` lists them in the order in which they are tried."""
