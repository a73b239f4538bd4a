"""Korean."""

from cjk_tfidf.languages.korean import names, particles, spelling
from cjk_tfidf.languages.patterns import negation_rules
from cjk_tfidf.languages.rule import Language

KOREAN = Language(
    tokens=(*spelling.RULES, *particles.RULES),
    wholes=(names.foreign_name,),
    negations=negation_rules("korean"),
    phrases=(names.initial_and_name, names.name_with_its_hanja, names.long_name),
    as_noun="{}의",
    hosts=("나무{}", "사람{}", "먹{}"),
    date_units="년월일시분초",
)
