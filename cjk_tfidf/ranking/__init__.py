"""Order terms: by TF-IDF, as keyphrases, or by what sets a group apart."""
