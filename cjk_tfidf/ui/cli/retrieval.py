"""The commands `search` and `similar`."""

from dataclasses import replace
from typing import Any

import click

from cjk_tfidf.documents import Document
from cjk_tfidf.errors import InputError
from cjk_tfidf.results import Table
from cjk_tfidf.settings import NAMES
from cjk_tfidf.ui.cli import options
from cjk_tfidf.ui.cli.running import Invocation

_UNRANKED = [name for name in NAMES if name != "rank"]


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="[QUERY] INPUT...")
@click.option("--queries", type=options.PATH, metavar="FILE", help="Queries, one a line or in a column `query`.")
@click.option("--scoring", default="bm25", metavar="bm25|cosine", help="Sets --tf, --idf and --norm.  [default: bm25]")
@click.option("--exact", is_flag=True, help="Match only the terms that --terms names, and no characters.")
@click.option(
    "--details/--no-details", default=None, help="Show each hit's terms and passage.  [default: only for one QUERY]"
)
@options.reading
@options.jobs
@options.settings(_UNRANKED, terms="morphemes", filter="particles", stopwords="none", tf="bm25", idf="bm25")
@options.model
@options.output
def search(scoring: str, exact: bool, details: bool | None, **chosen: Any) -> None:
    """Rank documents for a query, by BM25 or TF-IDF cosine."""
    from cjk_tfidf.analyses.search.hits import HitLists, flattened
    from cjk_tfidf.analyses.search.index import Index
    from cjk_tfidf.analyses.search.queries import answers, read_queries
    from cjk_tfidf.analyses.search.searching import defaults_for

    if file := chosen["queries"]:
        if str(file) == "-" and "-" in chosen["inputs"]:
            raise InputError("Standard input can hold the queries or the documents, but not both.")
        queries = read_queries(file, chosen["encoding"])
    else:
        query, *chosen["inputs"] = chosen["inputs"]
        if not chosen["inputs"] or not query.strip():
            raise InputError("Give a query and then the documents, as in: cjk-tfidf search 機械学習 articles.csv")
        queries = [Document(query, query)]
    details = not file if details is None else details
    invocation = Invocation(chosen)
    with invocation.job(**defaults_for(scoring.lower())) as job:
        index = Index.build(job, exact, details)
        tables = answers(index, queries, job.settings.top, details, chosen["jobs"])
        if invocation.format == "jsonl":
            invocation.write(replace(table, columns={"id": table.columns["id"]}) for table in tables)
        elif file:
            invocation.write(map(flattened, tables))
        else:
            [hits] = HitLists(Table.concat(tables))
            invocation.write([Table({"rank": list(range(1, len(hits) + 1))} | hits.table.columns)])
            if not hits:
                job.run.notes.append("no document matches the query")


@click.command(short_help="List each document's nearest neighbours.")
@options.inputs
@options.settings(_UNRANKED, norm="l2")
@options.model
@options.output
def similar(**chosen: Any) -> None:
    """List each document's nearest neighbours, and the terms that they share."""
    from cjk_tfidf.analyses.search.hits import flattened
    from cjk_tfidf.analyses.search.neighbours import DEFAULTS, neighbour_results

    invocation = Invocation(chosen)
    with invocation.job(**DEFAULTS) as job:
        tables = neighbour_results(job, chosen["jobs"])
        invocation.write(tables if invocation.format == "jsonl" else map(flattened, tables))
