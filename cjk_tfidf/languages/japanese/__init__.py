"""Japanese."""

from cjk_tfidf.languages.japanese import compounds, letters
from cjk_tfidf.languages.patterns import negation_rules
from cjk_tfidf.languages.rule import Language

JAPANESE = Language(
    text=(letters.dash_for_long_vowel,),
    joins=(compounds.leading_verb,),
    negations=negation_rules("japanese"),
    as_noun="{}を",
    hosts=("猫{}", "白い{}", "歩く{}"),
    date_units="年月日時分秒",
)
