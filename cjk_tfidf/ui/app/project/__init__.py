"""The folder that holds the work, and the steps that change it."""
