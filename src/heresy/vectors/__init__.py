"""Distances and k-means for rows of numbers."""

from heresy.vectors._kmeans import Clustering, kmeans
from heresy.vectors._listing import pearson, tanimoto
from heresy.vectors._pairwise import cdist, pdist

__all__ = ["Clustering", "cdist", "kmeans", "pdist", "pearson", "tanimoto"]
