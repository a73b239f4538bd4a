"""How the series of a chart are told apart: by colour, and by shape for those who can't rely on colour."""

from colorsys import hls_to_rgb
from math import cos, pi, sin

# Each is dark enough to read as text on white.
COLOURS = ("#2b6cb8", "#c4541a", "#1a7f5b", "#8755bd", "#c93f6c", "#8f6f08", "#0f7c92", "#8a5f45", "#5b6b85", "#5e7a17")
_HUE_STEP = 0.382  # the golden angle, which keeps near places far apart
_DARK_ENOUGH = 0.17  # relative luminance
# Corners, the turn of the first, and the radii that they take in turn
_SHAPES = (
    (24, 0, (1,)),
    (4, 0.125, (1.22,)),
    (3, 0, (1.3,)),
    (4, 0, (1.25,)),
    (3, 0.5, (1.3,)),
    (10, 0, (1.35, 0.62)),
    (12, 1 / 24, (1.15, 0.55, 1.15)),
)


def colour(place: int) -> str:
    """
    >>> len({colour(place) for place in range(100)})
    100
    """
    if place < len(COLOURS):
        return COLOURS[place]
    shades = (hls_to_rgb(place * _HUE_STEP % 1, light / 100, 0.7) for light in range(50 - place % 2 * 16, 0, -2))
    shade = next(rgb for rgb in shades if _luminance(*rgb) <= _DARK_ENOUGH)
    return "#" + bytes(round(255 * part) for part in shade).hex()


def shape(place: int, radius: float) -> str:
    """The path of a circle, square, triangle, diamond, star or cross, of about the same area.

    >>> shape(3, 4)
    'M0,-5 5,0 0,5 -5,0z'
    """
    corners, first, radii = _SHAPES[place % len(_SHAPES)]
    turns = [(2 * pi * (first + at / corners), radius * radii[at % len(radii)]) for at in range(corners)]
    return "M" + " ".join(f"{round(r * sin(turn), 1):zg},{round(-r * cos(turn), 1):zg}" for turn, r in turns) + "z"


def _luminance(red: float, green: float, blue: float) -> float:
    return 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2
