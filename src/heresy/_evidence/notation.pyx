"""Learns how a bag writes its numbers."""

from libc.math cimport fabs, log
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from heresy._evidence.digests cimport digest, digest_text, look_up
from heresy._evidence.numerals cimport read_numeral
from heresy._system.memory cimport allocate

from heresy._evidence.checks import checked

cdef enum:
    DRAWN = 512  # about so many distinct numbers give the scale
    LEAST_CODE = 3  # digits
    SMALL_COUNT = 4  # whole numbers that come this low may well come to 0
    POSTCODE = 5  # a shorter width, if no zero is left to tell of codes, is taken for a quantity's
    FIRST_YEAR = 1700
    LAST_YEAR = 2060

cdef double LEAST_SHARE = 0.5  # of a bag
cdef double NEARLY_ALL = 0.9
cdef double TELLING = 4  # the logarithm of a likelihood ratio


cdef inline uint64_t bits_of(double number) noexcept nogil:
    cdef uint64_t bits
    number += 0  # -0.0 is 0.0
    memcpy(&bits, &number, sizeof(bits))
    return bits


cdef class Notation:
    def __cinit__(self):
        self.counts, self.scale = Digests(), Scale()

    cdef int64_t count(self, int tally, uint64_t which) noexcept nogil:
        return look_up(self.counts, digest(which, tally))

    cdef double share(self, int tally, uint64_t which) noexcept nogil:
        return min(1, self.count(tally, which) / <double>self.numbers)

    cdef int64_t count_of_sentinel(self, const Numeral* numeral) noexcept nogil:
        return self.count(SENTINELS, bits_of(numeral.number))

    cdef int _add(self, int tally, uint64_t which, int64_t weight) except -1 nogil:
        self.counts.at(digest(which, tally))[0] += weight
        return 0

    cdef bint learn(self, Bag bag) except -1 nogil:
        cdef Py_ssize_t distinct = self._find_point(bag)
        if distinct == 0:
            return False
        cdef double* drawn = <double*>allocate(bag.count * sizeof(double))
        try:
            self._count_numbers(bag, drawn, 1 + distinct // DRAWN)
        finally:
            free(drawn)
        if self.numbers == 0:
            return False
        self._derive()
        self._find_code_width(bag)
        return True

    cdef Py_ssize_t _find_point(self, Bag bag) noexcept nogil:
        """By the numbers that can be read in only one way.

        Returns how many distinct numbers there are, or 0 if they are too little of the bag.
        """
        cdef int64_t i, others = 0, commas = 0, points = 0, distinct = bag.count
        cdef Numeral numeral
        self.weight = bag.weight
        for i in range(bag.count):
            if not read_numeral(bag.values[i].text, b".", &numeral):
                others += bag.weights[i]
                distinct -= 1
                if others >= (1 - LEAST_SHARE) * bag.weight:
                    return 0
            elif numeral.point == b"," or numeral.grouping == b".":
                commas += bag.weights[i]
            elif numeral.point and (
                numeral.places != 3 or numeral.digits > 3 or fabs(numeral.number) < 1
            ):
                points += bag.weights[i]
        self.point = b"," if commas > points else b"."
        return distinct

    cdef int _count_numbers(self, Bag bag, double* drawn, Py_ssize_t stride) except -1 nogil:
        cdef int64_t[MAX_DIGITS + 1] widths, places
        cdef int64_t i, weight, count, leading = 0, years = 0
        cdef Py_ssize_t drawn_count = 0
        cdef Numeral numeral
        memset(widths, 0, sizeof(widths))
        memset(places, 0, sizeof(places))
        for i in range(bag.count):
            weight = bag.weights[i]
            if not (weight and read_numeral(bag.values[i].text, self.point, &numeral)):
                continue
            self._add(UNIT, numeral.unit, weight)
            count = self.count(UNIT, numeral.unit)
            if count > leading or count == leading and numeral.unit < self.unit:
                self.unit, leading = numeral.unit, count
            if may_be_sentinel(&numeral):
                self._add(SENTINELS, bits_of(numeral.number), weight)
                if numeral.number == 0 or numeral.digits > 2:
                    continue
            elif stride == 1 or (digest_text(bag.values[i].text, 0) >> 1) % stride == 0:
                drawn[drawn_count] = numeral.number
                drawn_count += 1
            self.numbers += weight
            self.distinct += 1
            widths[numeral.digits] += weight
            places[numeral.places] += weight
            years += weight * (FIRST_YEAR <= numeral.number <= LAST_YEAR and not numeral.point)
            if numeral.point:
                self._add(POINT, numeral.point, weight)
            if numeral.has_leading_zero:
                self._add(PADDED, 0, weight)
                self._add(PADDED_TO, numeral.digits, weight)
            if numeral.grouping:
                self._add(GROUPED, 0, weight)
            if numeral.number < 0:
                self._add(NEGATIVE, 0, weight)
        if drawn_count == 0:
            self.numbers = 0
            return 0
        for i in range(MAX_DIGITS + 1):
            if widths[i]:
                self._add(DIGITS, i, widths[i])
                self._add(LARGE, 0, widths[i] * (i > 3))
            if places[i]:
                self._add(PLACES, i, places[i])
        self.scale.fit(drawn, drawn_count)
        # A counter may be passing through the years, but has each only once.
        self.is_years = (
            not self.unit and years >= min(NEARLY_ALL * self.numbers, self.numbers - 1)
            and years >= 5 and (self.distinct < 40 or self.numbers > 1.2 * self.distinct)
        )
        return 0

    cdef void _derive(self) noexcept nogil:
        cdef int i
        for i in range(MAX_DIGITS + 1):
            self.width_shares[i] = self.share(DIGITS, i)
            self.places_shares[i] = self.share(PLACES, i)
            if self.width_shares[i] > self.width_share:
                self.width, self.width_share = i, self.width_shares[i]
            if self.places_shares[i] > self.places_share:
                self.places, self.places_share = i, self.places_shares[i]
        self.most_digits = 1
        while 10.0 ** self.most_digits < max(-self.scale.low, self.scale.high) * 0.95:
            self.most_digits += 1
        self.groups = self.count(GROUPED, 0) > 0
        self.is_padded = self.count(PADDED_TO, self.width) > max(1, self.numbers // 100)
        self.needs_minus = self.share(NEGATIVE, 0) > 0.8 and 3 * self.scale.high < self.scale.low

    cdef void _find_code_width(self, Bag bag) noexcept nogil:
        cdef double longer = 0
        cdef int i
        for i in range(self.width + 1, MAX_DIGITS + 1):
            longer += self.width_shares[i]
        if self.places or self.unit or self.groups or self.width < LEAST_CODE or longer > 0.05:
            return
        if self.count(PADDED, 0) > 1.02 * self.count(PADDED_TO, self.width) + 2:
            return  # shorter codes kept their zeros, as those of a hierarchy do
        if self.is_padded and self.width_share > 0.5:
            self.code_width = self.width
        elif longer == 0 and self.width >= POSTCODE and self._looks_stripped(bag):
            self.code_width = self.width

    cdef bint _looks_stripped(self, Bag bag) noexcept nogil:
        """Whether codes fill their width to the top, and those a digit short are no natural tail.

        A quantity's tail crowds against the width, and uniform numbers have a tenth as many again.
        """
        cdef int64_t i, full = 0, top = 0, short = 0, lowest = 0, shorter = 0
        cdef double bound = 10.0 ** (self.width - 1), expected
        cdef Numeral numeral
        if self.width_share == 1:
            return False
        for i in range(bag.count):
            if bag.weights[i] and read_numeral(bag.values[i].text, self.point, &numeral):
                full += numeral.digits == self.width
                top += numeral.number >= 9 * bound
                short += numeral.digits == self.width - 1
                lowest += numeral.digits == self.width - 1 and 2 * numeral.number < bound
                shorter += numeral.digits < self.width - 1 and numeral.number > 0
        if 25 * top < full or short == 0 or 5 * lowest < short or 20 * shorter > short:
            return False
        expected = full / 9.0
        return short < 1.5 * expected and (
            short * log(short / expected) + expected - short + 0.1 * short > TELLING
        )

    cdef bint is_apart(self, const Numeral* numeral) noexcept nogil:
        if numeral.number == -1:
            return self.count(NEGATIVE, 0) <= self.count_of_sentinel(numeral) and (
                self.scale.high > 0
            )
        if numeral.number == 0:
            if not self.places and not self.code_width and self.scale.low < SMALL_COUNT:
                return False
            return self.scale.remoteness(0) > 0.3 or 1 < numeral.digits == self.code_width and (
                self.scale.low > 0 or self.count_of_sentinel(numeral) > 1 + self.weight // 500
            )
        if numeral.digits <= 2 and numeral.number > 0 and not self.count_of_sentinel(numeral):
            return False  # numbers that were small when they were learned may come to 9 or 99
        return self.scale.remoteness(numeral.number) > 0.3 and not (
            0 < numeral.number < 1.4 * self.scale.high
        )

    cdef bint is_surely_sentinel(self, const Numeral* numeral) noexcept nogil:
        if numeral.number == 0:
            return self.is_years
        return numeral.digits > 2 and self.scale.remoteness(numeral.number) > 2

    cdef bint may_grow_to(self, const Numeral* numeral) noexcept nogil:
        cdef double size = fabs(numeral.number), largest = max(-self.scale.low, self.scale.high)
        if self.code_width:
            return numeral.digits == self.code_width + 1 and size < 1.1 * largest
        if self.width > 3 and self.width_share > NEARLY_ALL:
            if 4 * (self.scale.high - self.scale.low) < largest:  # codes of one region or series
                return largest < 2 * size < 4 * largest
        cdef int growth = 1 if self.width_share > 0.6 else 3  # as of areas, which have a long tail
        return self.width - 1 <= numeral.digits <= self.most_digits + growth or (
            numeral.digits < self.width and (self.width_share < NEARLY_ALL or self.width <= 4)
        )

    def state(self):
        return {
            "counts": self.counts.state(),
            "scale": self.scale.state(),
            "weight": self.weight,
            "numbers": self.numbers,
            "distinct": self.distinct,
            "unit": self.unit,
            "point": chr(self.point),
            "code_width": self.code_width,
            "is_years": self.is_years,
        }

    def restore(self, state):
        self.counts.restore(state["counts"])
        self.scale.restore(state["scale"])
        self.weight, self.numbers = checked(state["weight"], 1), checked(state["numbers"], 1)
        self.distinct = checked(state["distinct"], 1)
        self.unit, self.point = state["unit"], b"," if state["point"] == "," else b"."
        self.code_width = checked(state["code_width"], 0, MAX_DIGITS)
        self.is_years = state["is_years"]
        self._derive()
