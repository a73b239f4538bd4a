"""Japanese."""

from cjk_tfidf.languages.japanese import compounds, letters, names, recutting
from cjk_tfidf.languages.patterns import negation_rules
from cjk_tfidf.languages.rule import Language

JAPANESE = Language(
    letters=letters.RULES,
    asides=(letters.laughter,),
    tokens=recutting.RULES,
    joins=(compounds.leading_verb,),
    cuts=(compounds.noun_that_closes_a_clause, compounds.quality_before_a_word),
    wholes=(names.dotted_name,),
    negations=negation_rules("japanese"),
    phrases=(names.dotted_phrase,),
    as_noun="{}を",
    hosts=("猫{}", "白い{}", "歩く{}"),
    date_units="年月日時分秒",
)
