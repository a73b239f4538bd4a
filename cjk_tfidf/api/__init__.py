"""The Python interface. The command line goes through it too."""
