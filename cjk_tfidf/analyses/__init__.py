"""The questions that users ask, each built on the engine."""
