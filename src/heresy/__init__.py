"""heresy finds the strings that do not belong."""

from heresy._census import Census
from heresy.clustering import Refinement, Split, classify, linkage, refine
from heresy.distances import Costs, cdist, char_distance, class_distance, pdist, string_distance

__all__ = [
    "Census",
    "Costs",
    "Refinement",
    "Split",
    "cdist",
    "char_distance",
    "class_distance",
    "classify",
    "linkage",
    "pdist",
    "refine",
    "string_distance",
]
