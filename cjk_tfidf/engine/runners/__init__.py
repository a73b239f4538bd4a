"""Run tasks on shards: in this process, in a pool, or on a cluster. No runner ever changes a result."""
