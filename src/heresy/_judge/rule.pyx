"""The rule's weights, in the form that the scorer reads."""


cdef class Rule:
    def __cinit__(self, dict weights not None):
        self.clues = weights
        self.context = weights
