# The signs that a text was damaged on its way, whatever its bag.

from libc.stdint cimport int64_t, uint32_t

from heresy._evidence.bag cimport Shape
from heresy._values.column cimport Text

# The gravest first.
cpdef enum Sign:
    MOJIBAKE
    UNDECODABLE
    ENTITY
    STRAY_ACCENT
    LOOK_ALIKE
    BLANK_AT_END  # a tab or line break
    CONTROL_CHARACTER
    INVISIBLE_CHARACTER
    ODD_SPACE
    TAB_INSIDE
    ESCAPE
    LOST_LETTER
    SPREADSHEET_NUMBER
    SPREADSHEET_DATE
    WRAPPED
    UNCLOSED_BRACKET
    UNCLOSED_QUOTE
    ELLIPSIS
    STRAY_START
    STRAY_END
    SPACE_BEFORE_COMMA

cdef enum:
    SIGNS = SPACE_BEFORE_COMMA + 1

cdef struct Signs:
    uint32_t found  # a bit for each
    int64_t starts[<int>SIGNS]  # in bytes, where each is first found
    int64_t ends[<int>SIGNS]

# False if no text of this shape has a sign. Far quicker than looking for them.
cdef bint may_have_signs(Shape shape, bint is_noisy) noexcept nogil
cdef void find_signs(Text text, Signs* signs) noexcept nogil
