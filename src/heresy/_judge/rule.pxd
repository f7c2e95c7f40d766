# The judge's rule: a value's log-odds of being a heretic are a weighted sum of clues about the
# value and of context about the bag. docs/method.md explains each; weights.py has the weights.

cimport cython
from libc.math cimport sqrt

# Some clues count for more or less by what the bag is like. See `scaled` in learn.pyx.
cdef struct Clues:
    double distance  # first, so that the others can be summed without it
    double mean_rarity
    double rare_run
    double strict_run
    double strict_new_run
    double new_step
    double many_new_steps
    double new_letter
    double new_in_numbers
    double lacking
    double rare_edge
    double rare_exotic
    double new_exotic
    double new_bracket
    double stray_space
    double overlong
    double tainted_run
    double tainted_start

cdef struct Context:
    double bias
    double spread

cdef enum:
    SCORE_WIDTH = 6  # log-odds of this much give a score of 0.85


@cython.final
cdef class Rule:
    cdef readonly Clues clues
    cdef readonly Context context


cdef inline double dot(const void* weights, const void* terms, size_t size) noexcept nogil:
    """Of two structs of doubles."""
    cdef double total = 0
    cdef size_t i
    for i in range(size // sizeof(double)):
        total += (<const double*>weights)[i] * (<const double*>terms)[i]
    return total


cdef inline double to_score(double log_odds) noexcept nogil:
    """From 0 to 1, and 0.5 at even odds. The logistic curve would round the worst values to 1."""
    return 0.5 + 0.5 * log_odds / sqrt(log_odds * log_odds + <int>SCORE_WIDTH * <int>SCORE_WIDTH)
