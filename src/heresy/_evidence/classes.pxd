# A bag's values, grouped by their nearest reference shape into a core and minority classes.
#
# A value that recurs, or a fault that many values share, is not rare, and so hides from the terms
# of structure. But it forms a class, which can be judged as a whole by how it relates to the core.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t

from heresy._evidence.bag cimport Bag, Value
from heresy._evidence.genres cimport Kinship
from heresy._evidence.references cimport MAX_REFERENCES, Distances, References

# What is known of the class of one reference.
cdef struct Class:
    double share  # of the bag; 0 for the core
    double variety  # the logarithm of the number of its distinct values
    double gap  # the mean distance to the core, for each token
    double uniqueness  # its distinct values for each value
    double foreignness  # the share of the bag that lacks the reference's rarest kind


@cython.final
cdef class Classes:
    cdef References references
    cdef Class classes[<int>MAX_REFERENCES]  # by reference
    cdef Class core  # its gap is the mean within it, and it is foreign if it has no letters
    cdef double scatter  # the share of the bag that is in small classes

    cdef void learn(self, Bag bag, const Distances* of_shapes) noexcept nogil
    # That a value is a heretic for its class, which is that of its nearest reference.
    cdef double log_odds(
        self, const Value* value, const Kinship* kin, const Distances* distances
    ) noexcept nogil
    cdef int nearest(self, const Distances* distances) noexcept nogil
    cdef void _find_core(self, const Distances* of_shapes, uint8_t* in_core) noexcept nogil
    cdef double _gap(
        self, const Distances* of_shapes, int index, const uint8_t* among
    ) noexcept nogil
