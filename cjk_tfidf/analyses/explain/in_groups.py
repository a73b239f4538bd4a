"""A term's score in the groups of a corpus, or in all of it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from cjk_tfidf.analyses.keywords.groups import group_table, summed_groups
from cjk_tfidf.engine import CountedCorpus
from cjk_tfidf.ranking import overlap
from cjk_tfidf.ranking.groups import ONE_VOICE
from cjk_tfidf.results import Columns, Table

SHOWN_GROUPS = 6


def group_standings(corpus: CountedCorpus, by: str | None, term: str) -> list[dict[str, Any]]:
    """The term's row of `keywords --top 0` in each group that has it, best first, with its rank in the usual list."""
    job, groups = corpus.job, summed_groups(corpus, by)
    everything, usual = (group_table(job, groups, replace(job.settings, top=top)) for top in (0, job.settings.top))
    rows: list[dict[str, Any]] = []
    for row in range(len(everything)):
        own, listed = (_keywords(each, row) for each in (everything, usual))
        if term in own["term"]:
            place, terms = own["term"].index(term), listed["term"]
            record = {name: cells[row] for name, cells in everything.columns.items()}
            record |= {name: cells[place] for name, cells in own.items() if name != "term"}
            record |= {"all_votes": sum(everything.columns.get("group_votes", ())), "place": place + 1}
            record["rank"] = terms.index(term) + 1 if term in terms else None
            rows.append(record | {"overlaps": [other for other in terms if other != term and overlap(term, other)]})
    return sorted(rows, key=lambda record: -record["score"])[:SHOWN_GROUPS]


def _keywords(table: Table, row: int) -> Columns:
    nested = table[row : row + 1].nested
    return nested.owned() if nested else {}


def described(group: dict[str, Any], method: str, top: int) -> Iterator[str]:
    yield f"In {group['id']} ({group['documents']:,} documents): {_fate(group, top)}"
    yield f"  {method}"
    if "q" in group:
        inside, outside, size = group["votes"], group["rest_votes"], group["group_votes"]
        rest = group["all_votes"] - size
        yield f"  {'votes':<12}{'with it':>10}{'without':>10}  share of documents"
        yield f"  {'in the group':<12}{inside:>10.6g}{size - inside:>10.6g}  {group['share']:.1%}"
        yield f"  {'outside':<12}{outside:>10.6g}{rest - outside:>10.6g}  {group['rest_share']:.1%}"
        yield f"  score = G² = 2 Σ seen × ln(seen / expected) = {group['score']:.6g}, negative if it is rarer inside"
        yield f"  q     = {group['q']:.3g}, which {'passes' if group['passes'] else 'does not pass'} at 0.05"
    elif "votes" in group:
        yield f"  score = its shares of {group['votes']:g} votes / all {group['group_votes']:g} = {group['score']:.6g}"
        if group["votes"] <= 1:
            yield f"          which is × {ONE_VOICE} if other terms have more than one vote, but for --rank tfidf"
    else:
        yield f"  tfidf = tf × idf = {group['tf']:.6g} × {group['idf']:.6g} = {group['tfidf']:.6g}"


def _fate(group: dict[str, Any], top: int) -> str:
    if group["rank"]:
        return f"keyword {group['rank']}."
    if group["score"] <= 0:
        return "not listed, as its score is not above zero."
    if group["place"] > top:
        return f"not listed, as it is in place {group['place']}, below the top {top}. Use --top 0."
    if group["overlaps"]:
        return f"not listed, as it overlaps {', '.join(group['overlaps'])}. Use --top 0."
    return "not listed, as too few documents support it. Use --top 0."
