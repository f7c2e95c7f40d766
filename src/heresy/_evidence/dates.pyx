"""Dates: other layouts than the bag's, days that do not exist, and dates that stand for none."""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memchr, memset

from heresy._distance.kinds cimport DIGIT
from heresy._evidence.bag cimport Bag, Value
from heresy._evidence.calendar cimport (
    NAME_FIRST,
    NAME_SECOND,
    SEPARATOR,
    SHORT_YEAR,
    T_BEFORE_TIME,
    TIME_STYLE,
    TIMED,
    TWELVE_HOURS,
    YEAR_FIRST,
    ZONED,
    Date,
    days_in,
    is_in_calendar,
    read_date,
)
from heresy._evidence.digests cimport Digests, digest, look_up
from heresy._evidence.evidence cimport (
    CERTAIN,
    LIKELY,
    Clue,
    Evidence,
    decoded,
    is_clear_minority,
    no_clue,
    replaced,
    so_many,
)
from heresy._values.column cimport Text

from heresy._evidence.checks import checked

# What is counted for each layout.
cdef enum:
    ALL
    MONTH_FIRST  # dates that can be read in no other way
    DAY_FIRST
    PADDED
    UNPADDED

cdef enum:
    FINE
    NO_DATE
    SENTINEL
    OTHER_LAYOUT
    OTHER_ORDER
    OTHER_PADDING
    NO_SUCH_DAY
    NO_SUCH_TIME
    FAR_YEAR

cdef enum:
    FIRST_YEAR = 1000  # of those that are counted, by decade
    DECADES = 200
    FORESEEABLE = 2100
    CENTURY = 100

cdef double LEAST_SHARE = 0.3  # of a bag, for dates to be one of its formats
cdef double OTHER_FORMAT = 0.08  # of a bag, for what is no date to be another


cdef inline bint is_sentinel(const Date* date) noexcept nogil:
    """The first and last days of databases and spreadsheets."""
    if date.layout & SHORT_YEAR:
        return date.first == 0 and date.second == 0
    if date.year in (0, 1, 9999):
        return True
    if date.first <= 1 and date.second <= 1:
        return date.year in (1000, 1601, 1753, 1800, 1900, 1901, 1904, 1970, 2099, 2999, 3000)
    return date.year in (1899, 1969, 2099, 2999) and date.first + date.second >= 12 + 30


cdef inline bint is_nines(Text text) noexcept nogil:
    cdef int64_t at
    for at in range(text.size):
        if text.data[at] != b"9":
            return False
    return text.size > 2


cdef inline int only_order(const Date* date) noexcept nogil:
    """MONTH_FIRST or DAY_FIRST, or ALL if the date could be either."""
    if date.layout & NAME_SECOND:
        return DAY_FIRST
    if date.layout & (YEAR_FIRST | NAME_FIRST):
        return MONTH_FIRST
    if (date.first > 12) == (date.second > 12):
        return ALL
    return DAY_FIRST if date.first > 12 else MONTH_FIRST


cdef inline bint exists(const Date* date) noexcept nogil:
    if only_order(date) == DAY_FIRST:
        return is_in_calendar(date.year, date.second, date.first)
    return is_in_calendar(date.year, date.first, date.second)


cdef str layout_text(int layout, bint is_day_first):
    year = "YY" if layout & SHORT_YEAR else "YYYY"
    month = "Mon" if layout & (NAME_FIRST | NAME_SECOND) else "MM"
    fields = ["DD", month] if is_day_first else [month, "DD"]
    fields.insert(0 if layout & YEAR_FIRST else 2, year)
    text = (chr(layout & SEPARATOR) if layout & SEPARATOR else "").join(fields)
    if layout & TIMED:
        text += f"{'T' if layout & T_BEFORE_TIME else ' '}hh:mm"
    return text + " AM" * (layout & TWELVE_HOURS > 0) + " with a zone" * (layout & ZONED > 0)


@cython.final
cdef class Dates(Evidence):
    name = "dates"

    cdef Digests counts
    cdef int layout  # the commonest
    cdef int64_t usual[UNPADDED + 1]  # its counts
    cdef int64_t weight
    cdef int64_t dates
    cdef int64_t sentinels
    cdef int earliest  # years, to the decade and without the few furthest
    cdef int latest

    def __cinit__(self):
        self.counts = Digests()

    cdef bint learn(self, Bag bag) except -1 nogil:
        cdef int64_t[DECADES] decades
        cdef int64_t i, weight, valid = 0, other = 0
        cdef Date date
        memset(decades, 0, sizeof(decades))
        self.weight = bag.weight
        for i in range(bag.count):
            weight = bag.weights[i]
            if not (weight and read_date(bag.values[i].text, &date)):
                other += weight
                if other > (1 - LEAST_SHARE) * bag.weight:
                    return False
                continue
            self.dates += weight
            if is_sentinel(&date):
                self.sentinels += weight
            elif exists(&date):
                valid += weight
                self.count(&date, weight)
                if 0 <= date.year - FIRST_YEAR < 10 * DECADES:
                    decades[(date.year - FIRST_YEAR) // 10] += 1
        # Ids of eight digits are dates now and then by chance.
        if 2 * valid <= self.dates - self.sentinels or (
            self.layout == YEAR_FIRST and valid + self.sentinels < 0.9 * bag.weight
        ):
            return False
        self.find_years(decades)
        self.read_counts()
        return True

    cdef int count(self, const Date* date, int64_t weight) except -1 nogil:
        cdef int padding
        cdef int64_t* all = self.counts.at(digest(date.layout, ALL))
        all[0] += weight
        if all[0] > self.usual[<int>ALL] or (
            all[0] == self.usual[<int>ALL] and date.layout < self.layout
        ):
            self.layout, self.usual[<int>ALL] = date.layout, all[0]
        if only_order(date) != ALL:
            self.counts.at(digest(date.layout, only_order(date)))[0] += weight
        if date.is_padded or date.is_unpadded:
            padding = UNPADDED if date.is_unpadded else PADDED
            self.counts.at(digest(date.layout, padding))[0] += weight
        return 0

    cdef void find_years(self, const int64_t* decades) noexcept nogil:
        cdef int64_t total = 0, before = 0, spared
        cdef int decade
        for decade in range(DECADES):
            total += decades[decade]
        spared = total // 50 + (total >= 5)
        for decade in range(DECADES):
            if before <= spared < before + decades[decade]:
                self.earliest = FIRST_YEAR + 10 * decade
            if before < total - spared <= before + decades[decade]:
                self.latest = FIRST_YEAR + 10 * decade + 9
            before += decades[decade]

    cdef void read_counts(self) noexcept nogil:
        cdef int tally
        for tally in range(UNPADDED + 1):
            self.usual[tally] = self.count_of(self.layout, tally)

    cdef int64_t count_of(self, int layout, int tally) noexcept nogil:
        return look_up(self.counts, digest(layout, tally))

    cdef bint is_outvoted(self, int tally, int rival) noexcept nogil:
        return self.usual[rival] > 2 and is_clear_minority(self.usual[tally], self.usual[rival])

    cdef bint stands_for_none(self, const Date* date) noexcept nogil:
        return is_sentinel(date) and not (0 < self.earliest - 1 <= date.year <= self.latest)

    cdef int fault_of(self, const Date* date) noexcept nogil:
        if self.stands_for_none(date):
            return SENTINEL if 2 * self.sentinels <= self.weight else FINE
        if not exists(date):
            return NO_SUCH_DAY
        if not date.has_valid_time:
            return NO_SUCH_TIME
        if self.latest and not date.layout & SHORT_YEAR:
            if date.year > max(self.latest + CENTURY // 2, <int>FORESEEABLE):
                return FAR_YEAR
            if date.year < self.earliest - CENTURY - 2 * (self.latest - self.earliest):
                return FAR_YEAR
        if date.layout != self.layout:
            if is_clear_minority(self.count_of(date.layout, ALL), self.usual[<int>ALL]):
                return OTHER_LAYOUT
            return FINE
        cdef int order = only_order(date)
        if order != ALL and self.is_outvoted(order, MONTH_FIRST + DAY_FIRST - order):
            return OTHER_ORDER
        return OTHER_PADDING if date.is_unpadded and self.is_outvoted(UNPADDED, PADDED) else FINE

    cdef Clue examine(self, const Value* value) noexcept nogil:
        cdef Clue clue = no_clue()
        cdef Date date
        cdef int64_t others = self.weight - self.dates
        clue.end = value.text.size
        if read_date(value.text, &date) and (
            date.layout != YEAR_FIRST or self.layout == YEAR_FIRST or exists(&date)
        ):
            clue.is_final, clue.cause = True, self.fault_of(&date)
            if clue.cause != FINE:
                clue.log_odds = LIKELY if clue.cause in (OTHER_PADDING, FAR_YEAR) else CERTAIN
        elif is_nines(value.text) and others < self.dates:
            clue.is_final, clue.cause, clue.log_odds = True, SENTINEL, CERTAIN
        elif others < OTHER_FORMAT * self.weight or others == 1 and self.dates >= 5:
            clue.cause, clue.log_odds = NO_DATE, LIKELY
        return clue

    cdef bint is_placeholder(self, const Value* value) noexcept nogil:
        cdef Date date
        if read_date(value.text, &date):
            return self.stands_for_none(&date)
        return is_nines(value.text)

    cdef bint has_both_orders(self) noexcept nogil:
        cdef int64_t months = self.usual[<int>MONTH_FIRST], days = self.usual[<int>DAY_FIRST]
        return months and not is_clear_minority(min(months, days), max(months, days))

    cdef bint is_split(self) noexcept nogil:
        cdef int64_t others = self.dates - self.sentinels - self.usual[<int>ALL]
        return not is_clear_minority(others, self.usual[<int>ALL]) or self.has_both_orders()

    cdef int rival(self, const Value* value) noexcept nogil:
        cdef Date date
        if not read_date(value.text, &date) or self.stands_for_none(&date):
            return 0
        if date.layout == self.layout and self.has_both_orders():
            return only_order(&date) and date.layout << 1 | (only_order(&date) == DAY_FIRST)
        return date.layout << 1

    cdef int order_in(self, int layout) noexcept nogil:
        """Which of the day and the month comes first in a layout, or ALL if that is unclear."""
        cdef int64_t months = self.count_of(layout, MONTH_FIRST)
        cdef int64_t days = self.count_of(layout, DAY_FIRST)
        if months == days or min(months, days) > max(months, days) // 10:
            return ALL
        return MONTH_FIRST if months > days else DAY_FIRST

    cdef tuple explain(self, const Value* value, Clue* clue):
        cdef Date date
        cdef bint is_day_first = self.usual[<int>DAY_FIRST] > self.usual[<int>MONTH_FIRST]
        usual = layout_text(self.layout, is_day_first)
        if clue.cause == NO_DATE:
            share = so_many(self.dates / <double>self.weight)
            reason = f"is not a date, where {share} are, written"
            if memchr(value.shape.kinds, DIGIT, min(1, value.shape.length)):
                return "format", "broken dates", f"{reason} {usual}"
            return "stray", "no date", f"{reason} {usual}"
        if clue.cause == SENTINEL:
            return "placeholder", "dates that stand for none", "stands for a missing date"
        read_date(value.text, &date)
        if clue.cause == NO_SUCH_DAY:
            return "impossible", "days that do not exist", missing_day(&date)
        if clue.cause == NO_SUCH_TIME:
            clue.start = date.time_start + 1
            return "impossible", "times that do not exist", "is at a time that does not exist"
        if clue.cause == FAR_YEAR:
            side = "after" if date.year > self.latest else "before"
            reason = f"is in the year {date.year}, long {side} the rest"
            return "impossible", "unlikely years", reason
        if clue.cause == OTHER_PADDING:
            return "format", "dates without leading zeros", "lacks a leading zero that others have"
        if clue.cause == OTHER_ORDER:
            own = layout_text(date.layout, not is_day_first)
        else:
            order = self.order_in(date.layout) or only_order(&date)
            own = layout_text(date.layout, order == DAY_FIRST)
        share = so_many(self.usual[<int>ALL] / <double>self.weight)
        reason = f"is written {own}, but {share} are {usual}"
        return "format", f"dates written {own}, not {usual}", reason

    cdef str suggest(self, const Value* value, Clue clue):
        cdef Date date
        cdef int layout = self.layout
        if clue.cause not in (OTHER_LAYOUT, OTHER_ORDER, OTHER_PADDING):
            return None
        read_date(value.text, &date)
        order = only_order(&date) or self.order_in(date.layout)
        wanted = self.order_in(layout)
        has_same_fields = (date.layout ^ layout) & ~TIME_STYLE == 0
        if clue.cause == OTHER_PADDING or order == ALL and has_same_fields:
            order = wanted = MONTH_FIRST  # whichever it is, it stays
        if date.first != date.second and ALL in (order, wanted):
            return None
        if layout & (NAME_FIRST | NAME_SECOND) or (date.layout ^ layout) & SHORT_YEAR:
            return None
        time = decoded(value.text, date.time_start, value.text.size)
        if date.is_midnight and not layout & TIMED:
            time = ""
        elif (date.layout ^ layout) & TIME_STYLE:
            return None
        width = 1 if self.usual[<int>UNPADDED] > self.usual[<int>PADDED] else 2
        fields = [str(date.first).zfill(width), str(date.second).zfill(width)]
        if order != wanted:
            fields.reverse()
        year = str(date.year).zfill(2 if layout & SHORT_YEAR else 4)
        fields.insert(0 if layout & YEAR_FIRST else 2, year)
        separator = chr(layout & SEPARATOR) if layout & SEPARATOR else ""
        return replaced(value, 0, value.text.size, separator.join(fields) + time)

    def state(self):
        return {
            "counts": self.counts.state(),
            "layout": self.layout,
            "weights": [self.weight, self.dates, self.sentinels],
            "decades": [self.earliest // 10, self.latest // 10],
        }

    def restore(self, state):
        self.counts.restore(state["counts"])
        self.layout = checked(state["layout"], 0, 0xFFFF)
        if self.layout & SEPARATOR not in b"\0-/.\\_ ":
            raise ValueError("dates have an unknown separator")
        self.weight, self.dates, self.sentinels = [checked(each, 0) for each in state["weights"]]
        checked(self.weight, 1)
        first, last = [checked(decade, 0, 999) for decade in state["decades"]]
        self.earliest, self.latest = 10 * first, 10 * last + 9 if last else 0
        self.read_counts()


cdef str missing_day(const Date* date):
    cdef int month = date.first, day = date.second
    if only_order(date) == DAY_FIRST:
        month, day = day, month
    if not 1 <= month <= 12:
        return f"is not a date: there is no month {month}"
    return f"is not a date: that month has {days_in(date.year, month)} days, and no day {day}"
