"""Placeholders: words and marks that stand for no value. Numbers and dates find their own.

They are set aside before anything else is learned, so that they neither become the norm nor hide
the real values. Where they are the majority, the commonest is the bag's way of saying nothing.
So is a "0" or a "-1" that fills most of a bag whose other values are no numbers.
"""

cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from heresy._distance.kinds cimport DIGIT, is_alphanumeric, is_letter
from heresy._evidence.ascii cimport is_digit, is_letter as is_ascii_letter
from heresy._evidence.bag cimport Bag, Shape, Value, holds
from heresy._evidence.digests cimport Digests, digest, digest_text, look_up
from heresy._evidence.evidence cimport Clue, Evidence, Weights, is_clear_minority, no_clue
from heresy._evidence.genres cimport GENRES, NUMBER, Look, look_of
from heresy._evidence.letters cimport hash_of_phrase, hash_of_words
from heresy._evidence.notation cimport may_be_sentinel
from heresy._evidence.numerals cimport Numeral, read_numeral
from heresy._values.column cimport Text

from heresy._evidence.checks import checked, checked_real

cdef enum:
    REAL
    BLANK
    MARKS
    NULL_WORD
    ERROR
    FILLER
    VAGUE  # a word that is also a fair answer to a question

cdef enum:
    MAX_LENGTH = 16
    MAX_CODE = 3  # letters
    LONE_MARK = 1
    FELLOWS = 3  # so many distinct codes of its shape make "NA" one of them

cpdef enum _Term:
    BIAS
    SHARE
    IS_VAGUE
    VAGUE_AMONG_DIGITS
    VAGUE_AMONG_MANY

cdef Weights WEIGHTS = Weights("placeholders", _Term)
cdef Digests PHRASES = Digests()
cdef double DIGITS = 0.7  # of a bag have digits, where no vague word can be a real value
cdef double LEAST_FILLED = 0.03  # of a bag; fewer values beside a filler are only faults
cdef double AGREED = 0.8


cdef int list_phrases(int sort, str phrases) except -1:
    """Case, spaces and punctuation do not count: "N/A" and "n.a." are "na"."""
    for phrase in phrases.split(","):
        PHRASES.at(digest(hash_of_phrase(phrase), 0))[0] = sort
    return 0


list_phrases(
    NULL_WORD,
    "na, nan, null, nil, undefined, object object, tbd, tba, not available, no data, not set,"
    "no value, not recorded, not provided, not entered, н/д, нет данных, sin datos, keine angabe",
)
list_phrases(ERROR, "ref, value, div, name, num, error, spill, calc")  # after "#"
list_phrases(
    VAGUE,
    "unknown, unk, none, missing, blank, not applicable, unspecified, not specified,"
    "not known, not given, not stated, not reported, unavailable, no info, no information, xxx,"
    "xxxx, test, desconocido, inconnu, unbekannt, неизвестно, 不明, 未知, 无, なし, 없음",
)


cdef int sort_of(const Value* value) noexcept nogil:
    """What sort of placeholder a value looks like, whatever its bag."""
    cdef Text text = value.text
    cdef int64_t at
    cdef int sort
    if text.size == 0:
        return BLANK
    if value.shape.length > MAX_LENGTH:
        return REAL
    if text.size == 2 and text.data[0] == b"\\" and text.data[1] == b"N":
        return NULL_WORD
    cdef bint has_letters = False, is_filler = True
    for at in range(text.size):
        if is_digit(text.data[at]) and text.data[0] != b"#":
            return REAL
        has_letters |= is_ascii_letter(text.data[at]) | (text.data[at] >= 0x80)
        is_filler &= text.data[at] in b"-.?_*#/'$ \t\r\n"
    if not has_letters:
        return MARKS if is_filler and (text.size > 1 or text.data[0] not in b"'$*#/") else REAL
    if text.size == 3 and text.data[0] == 0xE2 and text.data[1] == 0x80:  # dashes and "…"
        return MARKS if 0x90 <= text.data[2] <= 0x95 or text.data[2] == 0xA6 else REAL
    sort = look_up(PHRASES, digest(hash_of_words(text), 0))
    if sort == ERROR and text.data[0] != b"#" or sort == NULL_WORD and is_like_a_name(text):
        return VAGUE if sort == NULL_WORD else REAL
    return sort


cdef inline bint is_like_a_name(Text text) noexcept nogil:
    """"Na", "Nan" and "Nil" may well be."""
    return (
        2 <= text.size <= MAX_CODE and text.data[0] == b"N" and text.data[1] in b"ai"
        and text.data[text.size - 1] != b"N" and text.data[text.size - 1] != b"."
    )


cdef inline int code_style(Shape shape) noexcept nogil:
    """A number for each shape of a short code, one for any lone mark, and 0 for other shapes."""
    cdef int i, style = 0
    if shape.length == 1 and not is_alphanumeric(shape.kinds[0]):
        return LONE_MARK
    for i in range(shape.length if shape.length <= MAX_CODE else 0):
        if not is_letter(shape.kinds[i]):
            return 0
        style = style << 8 | shape.kinds[i]
    return style


cdef int find_code_style(Bag bag) except -1 nogil:
    """That of most real values, among which "NA" is a country, or "-" the opposite of "+"."""
    cdef int64_t i, lead = 0, weight = 0, total = 0, distinct = 0
    cdef int style, leader = 0
    for i in range(bag.count):  # Boyer and Moore's majority vote
        style = code_style(bag.values[i].shape)
        if style == 0 or sort_of(&bag.values[i]) != REAL:
            continue
        lead += bag.weights[i] if style == leader else -bag.weights[i]
        if lead < 0:
            leader, lead = style, -lead
    for i in range(bag.count if leader else 0):
        if sort_of(&bag.values[i]) == REAL:
            style = code_style(bag.values[i].shape)
            total += bag.weights[i]
            weight += bag.weights[i] * (style == leader)
            distinct += style == leader
    return leader if 2 * weight > total and (distinct >= FELLOWS or leader == LONE_MARK) else 0


cdef uint64_t find_filler(Bag bag) noexcept nogil:
    """The digest of a sentinel that fills most of a bag whose other values agree on a genre."""
    cdef int64_t[<int>GENRES] weights
    cdef int64_t i, rest, top = 0
    cdef Numeral numeral
    cdef Look look
    for i in range(bag.count):
        top = i if bag.weights[i] > bag.weights[top] else top
    rest = bag.weight - bag.weights[top]
    if not LEAST_FILLED * bag.weight <= rest < bag.weights[top] or bag.count < 3:
        return 0
    if not (read_numeral(bag.values[top].text, b".", &numeral) and may_be_sentinel(&numeral)):
        return 0
    if numeral.unit:  # "0%" is one of the percentages
        return 0
    memset(weights, 0, sizeof(weights))
    for i in range(bag.count):
        look = look_of(bag.values[i].shape)
        weights[look.genre] += bag.weights[i] * (look.genre != NUMBER and not look.is_rough)
        if weights[look.genre] > AGREED * rest:
            return digest_text(bag.values[top].text, 0)
    return 0


@cython.final
cdef class Placeholders(Evidence):
    name = "placeholders"

    cdef Digests counts  # of each placeholder
    cdef int code_style
    cdef uint64_t filler
    cdef int64_t weight
    cdef int64_t usual  # the count of the commonest, if they are the majority
    cdef double digit_share  # of the other values
    cdef double variety
    cdef bint is_noisy

    def __cinit__(self):
        self.counts = Digests()

    cdef bint learn(self, Bag bag) except -1 nogil:
        cdef int64_t i, weight = 0, with_digits = 0, others = 0, distinct = 0, commonest = 0
        cdef int64_t* count
        cdef Value* value
        self.weight, self.is_noisy = bag.weight, bag.kind_map.noise != 0
        self.code_style, self.filler = find_code_style(bag), find_filler(bag)
        for i in range(bag.count):
            value = &bag.values[i]
            if not self.reads_text(value.shape) or self.sort_here(value) == REAL:
                others += bag.weights[i]
                distinct += 1
                with_digits += bag.weights[i] * holds(value.shape, DIGIT)
            else:
                count = self.counts.at(digest_text(value.text, 0))
                count[0] += bag.weights[i]
                commonest = max(commonest, count[0])
                weight += bag.weights[i]
        self.digit_share = with_digits / <double>max(1, others)
        self.variety = log(max(1, min(distinct, 100)))
        self.usual = commonest if 2 * weight > bag.weight else 0
        for i in range(bag.count if weight else 0):
            if self.is_placeholder(&bag.values[i]):
                bag.set_aside(i)
        self.counts.keep_from(2)
        return True

    cdef int sort_here(self, const Value* value) noexcept nogil:
        if self.filler and digest_text(value.text, 0) == self.filler:
            return FILLER
        if self.code_style and code_style(value.shape) == self.code_style:
            return REAL
        return sort_of(value)

    cdef int64_t count_of(self, const Value* value) noexcept nogil:
        return max(1, look_up(self.counts, digest_text(value.text, 0)))

    cdef bint is_usual(self, const Value* value) noexcept nogil:
        return self.usual and not is_clear_minority(self.count_of(value), self.usual)

    cdef bint is_placeholder(self, const Value* value) noexcept nogil:
        cdef int sort = self.sort_here(value)
        if sort == VAGUE:
            return self.digit_share >= DIGITS or self.is_usual(value)
        return sort != REAL

    cdef bint reads_text(self, Shape shape) noexcept nogil:
        return shape.length <= MAX_LENGTH and (
            self.is_noisy or self.filler
            or not holds(shape, DIGIT) or not is_alphanumeric(shape.kinds[0])
        )

    cdef Clue examine(self, const Value* value) noexcept nogil:
        cdef Clue clue = no_clue()
        cdef double[VAGUE_AMONG_MANY + 1] terms
        if not self.reads_text(value.shape):
            return clue
        clue.cause = self.sort_here(value)
        if clue.cause == REAL:
            return clue
        clue.is_final = self.is_placeholder(value)
        clue.start = value.whole.data - value.text.data
        clue.end = clue.start + value.whole.size
        if not self.is_usual(value):
            terms[<int>BIAS] = 1
            terms[<int>SHARE] = self.count_of(value) / <double>self.weight
            terms[<int>IS_VAGUE] = clue.cause == VAGUE
            terms[<int>VAGUE_AMONG_DIGITS] = (clue.cause == VAGUE) * self.digit_share
            terms[<int>VAGUE_AMONG_MANY] = (clue.cause == VAGUE) * self.variety
            clue.log_odds = WEIGHTS.weigh(terms, value)
            clue.is_final &= clue.log_odds > 0  # a doubt here is no acquittal
        return clue

    cdef tuple explain(self, const Value* value, Clue* clue):
        if clue.cause == BLANK:
            return "placeholder", "blanks", "is only spaces" if value.whole.size else "is empty"
        if clue.cause == ERROR:
            return "placeholder", "spreadsheet errors", "is a spreadsheet's error, not a value"
        return "placeholder", "placeholders", "stands for a missing value"

    def state(self):
        return {
            "counts": self.counts.state(),
            "code_style": self.code_style,
            "filler": self.filler,
            "weight": self.weight,
            "usual": self.usual,
            "digit_share": self.digit_share,
            "variety": self.variety,
            "is_noisy": self.is_noisy,
        }

    def restore(self, state):
        self.counts.restore(state["counts"])
        self.code_style = checked(state["code_style"], 0, 1 << 24)
        self.filler = checked(state["filler"], 0)
        self.weight, self.usual = checked(state["weight"], 1), checked(state["usual"], 0)
        self.digit_share = checked_real(state["digit_share"], 0, 1)
        self.variety = checked_real(state["variety"], 0, 99)
        self.is_noisy = state["is_noisy"]
