"""Korean."""

from cjk_tfidf.languages.korean import particles
from cjk_tfidf.languages.patterns import negation_rules
from cjk_tfidf.languages.rule import Language

KOREAN = Language(
    tokens=(particles.particle_on_a_name,),
    negations=negation_rules("korean"),
    as_noun="{}의",
    hosts=("나무{}", "사람{}", "먹{}"),
    date_units="년월일시분초",
)
