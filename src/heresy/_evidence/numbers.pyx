"""Numbers, judged as numbers: their units and marks, sentinels, lost signs and zeros, and size.

A sign, an exponent or one more digit is no fault.
"""

cimport cython
from libc.math cimport fabs
from libc.stdint cimport int64_t, uint64_t

from heresy._evidence.bag cimport Bag, Value
from heresy._evidence.evidence cimport (
    CERTAIN,
    LIKELY,
    Clue,
    Evidence,
    Weights,
    decoded,
    is_clear_minority,
    no_clue,
    replaced,
    so_many,
)
from heresy._evidence.notation cimport (
    GROUPED,
    LARGE,
    NEGATIVE,
    POINT,
    UNIT,
    Notation,
    may_be_sentinel,
)
from heresy._evidence.numerals cimport Numeral, may_be_code, read_numeral

from heresy._display import counted, quoted

cdef enum:
    FINE
    SENTINEL
    OTHER_UNIT
    OTHER_POINT
    OTHER_GROUPING
    LOST_SIGN
    LOST_ZEROS
    FAR_YEAR
    OTHER_WIDTH
    FRACTION
    REMOTE

cdef enum:
    FIRST_YEAR = 1000
    LAST_YEAR = 2150
    MAX_CHOICES = 12  # so few distinct numbers are a list to choose from, as "6 months" or "1 year"

cdef double NEARLY_ALL = 0.95

cpdef enum _Unit:
    UNIT_BIAS
    USUAL_UNIT_SHARE
    BOTH_HAVE_UNITS

cpdef enum _Sentinel:
    SENTINEL_BIAS
    SENTINEL_REMOTENESS
    REPEATS
    IS_ZERO
    IS_NEGATIVE
    RECURS

cpdef enum _Size:
    BIAS
    REMOTENESS
    FIXED_WIDTH
    NEW_FRACTION
    LONG_FRACTION

cdef Weights UNIT_WEIGHTS = Weights("units", _Unit)
cdef Weights SENTINEL_WEIGHTS = Weights("sentinels", _Sentinel)
cdef Weights SIZE_WEIGHTS = Weights("numbers", _Size)


cdef inline double novelty(double share) noexcept nogil:
    """Near 1 for what hardly any value has, and near 0 from a tenth up."""
    share = (1 - share) * (1 - share)
    share *= share
    share *= share
    share *= share
    return share * share


@cython.final
cdef class Numbers(Evidence):
    name = "numbers"

    cdef Notation usual

    def __cinit__(self):
        self.usual = Notation()

    cdef bint learn(self, Bag bag) except -1 nogil:
        return self.usual.learn(bag)

    cdef Clue examine(self, const Value* value) noexcept nogil:
        cdef Clue clue = no_clue()
        cdef Numeral numeral
        if not read_numeral(value.text, self.usual.point, &numeral):
            return clue
        clue.end = value.text.size
        if may_be_sentinel(&numeral):
            self.weigh_sentinel(value, &numeral, &clue)
            if clue.is_final:
                return clue
        if self.is_outvoted(UNIT, numeral.unit, self.usual.unit):
            self.weigh_unit(value, &numeral, &clue)
            return clue
        cdef int fault = self.fault_of(&numeral)
        if fault != FINE:
            clue.cause, clue.log_odds = fault, LIKELY if fault == OTHER_GROUPING else CERTAIN
        elif not numeral.has_exponent:
            self.weigh_size(value, &numeral, &clue)
        clue.is_final = True
        return clue

    cdef bint is_outvoted(self, int tally, uint64_t own, uint64_t leader) noexcept nogil:
        return own != leader and is_clear_minority(
            self.usual.count(tally, own), self.usual.count(tally, leader)
        )

    cdef int fault_of(self, const Numeral* numeral) noexcept nogil:
        cdef double number = numeral.number
        if numeral.point and self.is_outvoted(POINT, numeral.point, self.usual.point):
            return OTHER_POINT
        if (numeral.grouping or self.usual.groups) and numeral.digits > 3:
            if self.has_other_grouping(numeral):
                return OTHER_GROUPING
        if self.usual.needs_minus and self.usual.scale.remoteness(-number) < 0.3 and number > 0:
            return LOST_SIGN
        if numeral.point or numeral.has_exponent or number < 0:
            return FINE
        if numeral.digits < self.usual.code_width and number > 0 and not numeral.has_leading_zero:
            return LOST_ZEROS
        if self.usual.is_years and not FIRST_YEAR <= number <= LAST_YEAR:
            return FAR_YEAR
        return FINE

    cdef bint has_other_grouping(self, const Numeral* numeral) noexcept nogil:
        cdef int64_t grouped = self.usual.count(GROUPED, 0)
        cdef int64_t plain = self.usual.count(LARGE, 0) - grouped
        if numeral.grouping:
            return plain >= 3 and is_clear_minority(grouped, plain)
        return grouped >= 3 and is_clear_minority(plain, grouped) and not numeral.has_exponent

    cdef void weigh_unit(
        self, const Value* value, const Numeral* numeral, Clue* clue
    ) noexcept nogil:
        cdef double[BOTH_HAVE_UNITS + 1] terms
        cdef bint is_code = may_be_code(numeral.unit) or may_be_code(self.usual.unit)
        cdef double both = self.usual.share(UNIT, numeral.unit)
        both += self.usual.share(UNIT, self.usual.unit)
        if numeral.unit and self.usual.unit and self.usual.distinct <= MAX_CHOICES:
            return
        if both > NEARLY_ALL and not is_code and numeral.number != 0:
            keep_graver(clue, OTHER_UNIT, LIKELY)
            return
        if is_code and not (numeral.unit and self.usual.unit):
            return
        terms[<int>UNIT_BIAS] = 1
        terms[<int>USUAL_UNIT_SHARE] = self.usual.share(UNIT, self.usual.unit)
        terms[<int>BOTH_HAVE_UNITS] = numeral.unit != 0 and self.usual.unit != 0
        keep_graver(clue, OTHER_UNIT, UNIT_WEIGHTS.weigh(terms, value))

    cdef void weigh_sentinel(
        self, const Value* value, const Numeral* numeral, Clue* clue
    ) noexcept nogil:
        cdef double[RECURS + 1] terms
        cdef int64_t count = self.usual.count_of_sentinel(numeral)
        if not self.usual.is_apart(numeral):
            return
        if 2 * count > self.usual.weight:
            clue.is_final = True
            return
        terms[<int>SENTINEL_BIAS] = 1
        terms[<int>SENTINEL_REMOTENESS] = min(3, self.usual.scale.remoteness(numeral.number))
        terms[<int>REPEATS] = min(4, numeral.digits - 1)
        terms[<int>IS_ZERO] = numeral.number == 0
        terms[<int>IS_NEGATIVE] = numeral.number < 0
        terms[<int>RECURS] = count > 1
        keep_graver(clue, SENTINEL, SENTINEL_WEIGHTS.weigh(terms, value))
        clue.is_final = self.usual.is_surely_sentinel(numeral)

    cdef void weigh_size(
        self, const Value* value, const Numeral* numeral, Clue* clue
    ) noexcept nogil:
        cdef double[LONG_FRACTION + 1] terms
        cdef double size = fabs(numeral.number)
        cdef double width_share = self.usual.width_shares[numeral.digits]
        cdef double fraction_share = 1 - self.usual.places_shares[0]
        cdef bint may_grow = self.usual.may_grow_to(numeral)
        if (may_grow or width_share > 0.1) and (fraction_share > 0.1 or not numeral.places):
            return
        cdef double fixedness = self.usual.width_share ** 8 * (self.usual.width > 3)
        cdef double remoteness = min(
            self.usual.scale.remoteness(size), self.usual.scale.remoteness(-size)
        )
        terms[<int>BIAS] = 1
        terms[<int>REMOTENESS] = 0 if may_grow else min(8, remoteness) * self.usual.width_share
        terms[<int>FIXED_WIDTH] = 0 if may_grow else novelty(width_share) * fixedness
        terms[<int>NEW_FRACTION] = (numeral.places > 0) * novelty(fraction_share)
        terms[<int>LONG_FRACTION] = terms[<int>NEW_FRACTION] * min(numeral.places, 4) / 4
        cause = FRACTION if terms[<int>NEW_FRACTION] > 0.5 else REMOTE
        if terms[<int>FIXED_WIDTH] > 0.3:
            cause = OTHER_WIDTH
        keep_graver(clue, cause, SIZE_WEIGHTS.weigh(terms, value))

    cdef bint is_placeholder(self, const Value* value) noexcept nogil:
        cdef Numeral numeral
        if not read_numeral(value.text, self.usual.point, &numeral):
            return False
        if not may_be_sentinel(&numeral):
            return False
        cdef Clue clue = no_clue()
        self.weigh_sentinel(value, &numeral, &clue)
        return clue.is_final or clue.log_odds > 0

    cdef bint has_both_points(self) noexcept nogil:
        cdef int64_t points = self.usual.count(POINT, b"."), commas = self.usual.count(POINT, b",")
        return points and not is_clear_minority(min(points, commas), max(points, commas))

    cdef bint is_split(self) noexcept nogil:
        cdef double share = self.usual.share(UNIT, self.usual.unit)
        return not is_clear_minority(1 - share, share) or self.has_both_points()

    cdef int rival(self, const Value* value) noexcept nogil:
        cdef Numeral numeral
        if not read_numeral(value.text, self.usual.point, &numeral) or self.is_placeholder(value):
            return 0
        if self.has_both_points():
            return numeral.point
        if self.is_outvoted(UNIT, numeral.unit, self.usual.unit) or may_be_code(numeral.unit):
            return 0
        return numeral.unit >> 12 | 1

    cdef tuple explain(self, const Value* value, Clue* clue):
        cdef Numeral numeral
        cdef Notation usual = self.usual
        read_numeral(value.text, usual.point, &numeral)
        if clue.cause == SENTINEL:
            reason = "lies far from the other numbers, and stands for a missing one"
            return "placeholder", "numbers that stand for none", reason
        if clue.cause == OTHER_UNIT:
            share = so_many(usual.share(UNIT, usual.unit))
            if not numeral.unit:
                return "format", "no unit", f"lacks the unit that {share} have"
            clue.start, clue.end = numeral.unit_start, numeral.unit_end
            unit = quoted(decoded(value.text, clue.start, clue.end).strip())
            theirs = "another" if usual.unit else "none"
            reason = f"has the unit {unit}, where {share} have {theirs}"
            return "format", "other units" if usual.unit else "units among plain numbers", reason
        if clue.cause == OTHER_POINT:
            own, other = ("comma", "point") if numeral.point == b"," else ("point", "comma")
            return "format", f"decimal {own}s", f"has a decimal {own}, where most have a {other}"
        if clue.cause == OTHER_GROUPING:
            way = "with" if numeral.grouping else "without"
            reason = f"is written {way} a thousands separator, unlike most large numbers"
            return "format", f"{'' if numeral.grouping else 'no '}thousands separators", reason
        if clue.cause == LOST_SIGN:
            reason = f"lacks the minus sign that {so_many(usual.share(NEGATIVE, 0))} have"
            return "impossible", "lost minus signs", reason
        if clue.cause == FAR_YEAR:
            return "impossible", "unlikely years", "is far from any likely year"
        if clue.cause == FRACTION:
            reason = f"has a fraction, where {so_many(usual.places_shares[0])} are whole numbers"
            return "format", "fractions among whole numbers", reason
        if clue.cause == REMOTE:
            side = "larger" if fabs(numeral.number) > usual.scale.high else "smaller"
            return "stray", "numbers out of scale", f"is far {side} than the other numbers"
        reason = f"has {counted(numeral.digits, 'digit')}, where "
        reason += f"{so_many(usual.width_share)} have {usual.width}"
        if clue.cause == LOST_ZEROS:
            return "damage", "lost leading zeros", f"lost a leading zero: it {reason}"
        return "format", "numbers of another length", reason

    cdef str suggest(self, const Value* value, Clue clue):
        cdef Numeral numeral
        read_numeral(value.text, self.usual.point, &numeral)
        digits = decoded(value.text, numeral.start, numeral.end)
        if clue.cause == LOST_SIGN and numeral.start == 0:
            if 4 * (self.usual.scale.high - self.usual.scale.low) > numeral.number:
                return None  # numbers from so wide a region may have one from its mirror image
            digits = "-" + digits
        elif clue.cause == LOST_ZEROS and numeral.digits + 2 >= self.usual.code_width:
            digits = digits.zfill(self.usual.code_width)
        elif clue.cause == OTHER_POINT:
            digits = digits.translate({ord("."): ",", ord(","): "."})
        elif clue.cause == OTHER_GROUPING and numeral.grouping:
            digits = digits.replace(chr(numeral.grouping), "")
        elif clue.cause == OTHER_GROUPING and not numeral.has_leading_zero:
            whole = f"{int(digits[:numeral.digits]):,}"
            mark = "." if self.usual.point == b"," else ","
            digits = whole.replace(",", mark) + digits[numeral.digits:]
        elif clue.cause == OTHER_UNIT and not self.usual.unit and numeral.end == value.text.size:
            return replaced(value, numeral.unit_start, numeral.unit_end, "")  # a currency sign
        else:
            return None
        return replaced(value, numeral.start, numeral.end, digits)

    def state(self):
        return self.usual.state()

    def restore(self, state):
        self.usual.restore(state)


cdef inline void keep_graver(Clue* clue, int cause, double log_odds) noexcept nogil:
    if clue.log_odds <= 0 and log_odds > clue.log_odds:
        clue.cause = cause
    clue.log_odds = max(clue.log_odds, log_odds)
