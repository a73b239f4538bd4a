"""A network of terms: which links are worth showing, and what a graph library says of its nodes."""

import io
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.write.console import printable
from cjk_tfidf.results import Table

NODE_COLUMNS = ("term", "units", "degree", "betweenness", "eigenvector", "community")
_Z = 1.96


def strength_of(together: Array, either: Array) -> Array:
    """The lower end of the Jaccard index's 95% Wilson interval, which a pair that met once or twice can't lift.

    >>> strength_of(np.array([1, 30]), np.array([1, 60])).round(2).tolist()
    [0.21, 0.38]
    """
    units = np.maximum(either, 1)
    share = together / units
    margin = _Z * np.sqrt(share * (1 - share) / units + _Z**2 / (4 * units**2))
    return (share + _Z**2 / (2 * units) - margin) / (1 + _Z**2 / units)


def backbone(together: Array, related: Array, links_each: int = 2) -> list[tuple[int, int]]:
    """Each term's strongest links, the strongest first. None joins `related` terms, such as a phrase and its part."""
    each = together.diagonal()
    usable = ~related & (together >= 2)
    if usable.sum() < len(together):  # a small corpus, where few pairs meet twice
        usable = ~related & (together >= 1)
    strength = strength_of(together, each[:, None] + each - together) * usable
    best = np.argsort(-strength, axis=1, kind="stable")[:, :links_each].tolist()
    pairs = {(min(a, b), max(a, b)) for a, partners in enumerate(best) for b in partners if usable[a, b]}
    return sorted(pairs, key=lambda pair: (-strength[pair], pair))


def communities(links: Iterable[tuple[Any, Any, float]]) -> dict[Any, int]:
    """Each node's community, by greedy modularity over weighted links. The largest is number 0."""
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from(links)
    found = networkx.community.greedy_modularity_communities(graph, "weight")
    return {
        node: at for at, nodes in enumerate(sorted(found, key=lambda each: (-len(each), min(each)))) for node in nodes
    }


def graph_of(edges: list[dict[str, Any]]) -> Any:
    """From rows of `cooccurrence`. Centralities take no account of weights; communities weigh by the Jaccard index."""
    import networkx

    graph = networkx.Graph()
    for edge in edges:
        graph.add_nodes_from((edge[end], {"label": edge[end], "units": edge[f"{end}_units"]}) for end in "ab")
        measures = {name: edge[name] for name in ("together", "jaccard", "npmi", "strength")}
        graph.add_edge(edge["a"], edge["b"], weight=edge["jaccard"], **measures)
    if edges:
        _, vectors = np.linalg.eigh(networkx.to_numpy_array(graph, weight=None) + 1e-9)  # the hair settles ties
        measured = {
            "degree": dict(graph.degree),
            "betweenness": networkx.betweenness_centrality(graph),
            "eigenvector": dict(zip(graph, np.abs(vectors[:, -1]).round(6).tolist(), strict=True)),
            "community": {node: at + 1 for node, at in communities(graph.edges(data="weight")).items()},
        }
        for name, values in measured.items():
            networkx.set_node_attributes(graph, values, name)
    return graph


def node_rows(edges: list[dict[str, Any]]) -> Iterator[list[Any]]:
    nodes = graph_of(edges).nodes
    for term in sorted(nodes, key=lambda each: (-nodes[each]["degree"], -nodes[each]["units"], each)):
        yield [term, *(nodes[term][name] for name in NODE_COLUMNS[1:])]


def graphml(table: Table) -> str:
    import networkx

    if "together" not in table.columns or "a_units" not in table.columns:
        raise InputError("GraphML holds both the nodes and the links. Leave out --nodes and --matrix.")
    networks: dict[str, list[dict[str, Any]]] = {}
    for edge in table.records():
        name = " / ".join(edge[part] for part in ("question", "group") if part in edge)
        networks.setdefault(printable(name, "utf-8"), []).append(
            edge | {end: printable(edge[end], "utf-8") for end in "ab"}
        )
    whole = networkx.Graph()
    for name, edges in networks.items():  # groups lie side by side, and their nodes say which is theirs
        graph = graph_of(edges)
        if name:
            networkx.set_node_attributes(graph, name, "group")
            graph = networkx.relabel_nodes(graph, {node: f"{name} / {node}" for node in graph})
        whole.update(graph)
    networkx.write_graphml_xml(whole, written := io.BytesIO(), named_key_ids=True)
    return written.getvalue().decode()
