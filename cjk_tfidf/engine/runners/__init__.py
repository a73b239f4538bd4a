"""Run tasks on shards: in this process, in a pool, or on a cluster. No runner ever changes a result."""

from cjk_tfidf.engine.runners.runner import InlineRunner, Runner

__all__ = ["InlineRunner", "Runner"]
