"""Documents as vectors: a scikit-learn transformer, and the document-term matrix as a file."""
