"""Counts from different dictionaries must never be mixed."""

from cjk_tfidf.errors import InputError

Versions = dict[str, dict[str, str]]  # by tokenizer, then by component

# A newer release of these reads the same dictionary, and must not lock users out of their saved work.
_ENGINES = ("fugashi", "kiwipiepy", "kiwi architecture", "sudachipy", "python-mecab-ko")


def combined(known: Versions, new: Versions) -> Versions:
    for tokenizer in known.keys() & new.keys():
        for component in (known[tokenizer].keys() & new[tokenizer].keys()).difference(_ENGINES):
            if (first := known[tokenizer][component]) != (second := new[tokenizer][component]):
                raise InputError(
                    f"The saved work was tokenized with {component} {first}, but other text with {second}, so their "
                    f"terms can't be compared. Install {component} {first}, or make the saved file again."
                )
    return dict(sorted((new | known).items()))
