"""The string listing in plain Python, with nothing cached between pairs of strings."""

from copy import deepcopy
from itertools import combinations

from reference.distances import class_distance


def flatten(c):
    return [string for member in c for string in flatten(member)] if isinstance(c, list) else [c]


def count_elem(c):
    return len(flatten(c))


def classesDistance(a, b):
    return class_distance(flatten(a), flatten(b))


def init(sample_list):
    return [[sample] for sample in sample_list]


def find_min(C):
    return list(
        min(combinations(range(len(C)), 2), key=lambda p: classesDistance(C[p[0]], C[p[1]]))
    )


def merge(C, i, j):
    left = list(C)
    left.remove(C[i])
    left.remove(C[j])
    return [*left, [C[i], C[j]]]


def find_largest(C):
    return max(range(len(C)), key=lambda index: count_elem(C[index]))


def select_min(C1, C2):
    return min(C2, key=lambda member: classesDistance(C1, member))


def update(min_x, C1, C2):
    C1.append(C2.pop(C2.index(min_x)))
    return [C1, C2]


def note_solution(S, C1, C2, N):
    S.append([deepcopy(C1), deepcopy(C2)])
    return S


def layerClassification(sample_list, small):
    """Composed of the small functions of a module: this one, or heresy.compat."""
    C = small.init(sample_list)
    while True:
        C = small.merge(C, *small.find_min(C))
        largest = small.find_largest(C)
        if small.count_elem(C[largest]) > len(C) / 2:
            return small.flatten(C[largest]), small.flatten(C[:largest] + C[largest + 1 :])


def iterateClassification(C, small):
    C1, C2 = C
    S, M = [], []
    while C2:
        M.append(small.select_min(C1, C2))
        C1, C2 = small.update(M[-1], C1, C2)
        if C2:
            S = small.note_solution(S, C1, C2, len(C1) + len(C2))
    return S, M
