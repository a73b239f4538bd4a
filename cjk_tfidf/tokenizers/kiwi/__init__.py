"""Korean through Kiwi."""

from .analyzer import Kiwi

__all__ = ["Kiwi"]
