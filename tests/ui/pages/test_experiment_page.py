import re

import pytest

from cjk_tfidf import experiment_page, run_experiment

HOSTILE = "<img src=x onerror=alert(1)>"


def test_an_experiment_shows_findings_slopes_and_intervals(visit, corpora):
    result = run_experiment(corpora / "ja-particles-articles.toml")
    tab = visit(experiment_page(result))
    assert tab.locator("main section").first.locator("p, li").all_text_contents() == [
        line.strip() for line in result.findings.split("\n")
    ]
    assert tab.locator(".wide .slope").count() == len(result.variants) - 1
    assert tab.locator(".wide .slope g[data-term]").first.get_attribute("data-term") == result.ranks.columns["term"][0]
    scores = [row for row in result.scores.records() if row["measure"] == "accuracy"]
    lines = tab.locator("#accuracy .wide .interval line").evaluate_all(
        "lines => lines.map(l => l.x2.baseVal.value - l.x1.baseVal.value)"
    )
    spans = [row["high"] - row["low"] for row in scores]
    assert [line / lines[0] for line in lines[: len(spans)]] == pytest.approx(
        [span / spans[0] for span in spans], abs=0.01
    )
    assert tab.locator("#accuracy .wide .interval text").all_text_contents()[: len(scores)] == [
        f"{100 * row['value']:.1f}" for row in scores
    ]
    assert tab.locator("#controls .wide .control").count() == 3 * len(result.random_lists)


@pytest.mark.parametrize("language", ["en", "ja", "ko"])
def test_the_report_fits_a_phone_keeps_text_as_text_and_copies_the_methods(language, visit, corpora, tmp_path):
    (tmp_path / "one.txt").write_text(f"部屋\n{HOSTILE.replace(' ', '/')}\n", "utf-8")
    (tmp_path / "two.txt").write_text("部屋\n朝食\n", "utf-8")
    keys = f"input = '{corpora / 'ja-survey.csv'}'\nlanguage = '{language}'\nlabels = 'rating'\nby = 'purpose'\n"
    variants = f"[variants.'{HOSTILE}']\nstopwords = 'one.txt'\n[variants.two]\nstopwords = 'two.txt'\n"
    rest = f"repeats = 1\ncontrols = 2\n[base]\nrank = 'tfidf'\n{variants}[grid]\ntop = [3, 5]"
    (tmp_path / "spec.toml").write_text(keys + rest, "utf-8")
    result = run_experiment(tmp_path / "spec.toml")
    tab = visit(experiment_page(result))
    tab.set_viewport_size({"width": 375, "height": 700})
    assert tab.evaluate("document.documentElement.scrollWidth") <= 375 and not tab.locator("img").count()
    headings = tab.locator("h2").all_text_contents()
    assert len(headings) == 14
    assert language == "en" or not re.search("[a-z]{3}", "".join(headings))
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button = tab.locator("#methods button")
    label = button.text_content()
    button.click()
    button.filter(has_not_text=re.compile(f"^{label}$")).wait_for()
    assert tab.evaluate("navigator.clipboard.readText()") == result.methods
