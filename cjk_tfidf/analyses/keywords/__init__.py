"""Keywords of documents, of groups and of a whole corpus."""
