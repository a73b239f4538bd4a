"""The default ranking: TF-IDF times a factor for each kind of evidence that a phrase is a keyword."""
