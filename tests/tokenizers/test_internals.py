"""What the tokenizers assume of their libraries' insides."""

from pathlib import Path

import fugashi
import kiwipiepy
import unidic_lite

from cjk_tfidf.languages.lexicon import DicFile
from cjk_tfidf.tokenizers.kiwi.engine import BEAM, MODEL_TYPE, engine


def test_kiwis_compiled_analyze_gives_what_its_public_method_does():
    public = kiwipiepy.Kiwi(num_workers=1, model_type=MODEL_TYPE, load_multi_dict=False)
    public.global_config.cutoff_threshold = BEAM
    text = "시트로엥의 새 차는 조용했지만 가격이 비쌌습니다"
    [(ours, our_score)], [(theirs, their_score)] = engine().readings(text), public.analyze(text)
    assert [(token.form, token.tag, token.span) for token in ours] == [(t.form, t.tag, t.span) for t in theirs]
    assert our_score == their_score


def test_the_dictionary_file_holds_the_features_that_fugashi_gives():
    file = DicFile(Path(unidic_lite.DICDIR) / "sys.dic")
    for word in fugashi.Tagger(f'-r "{unidic_lite.DICDIR}/mecabrc" -d "{unidic_lite.DICDIR}"')("猫が東京で眠った"):
        assert word.feature_raw in [",".join(file.features(place)) for _, _, place in file.entries(word.surface)]
