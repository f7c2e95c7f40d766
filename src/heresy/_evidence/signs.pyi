from enum import IntEnum

__pyx_capi__: dict[str, object]  # the C functions in the .pxd

class Sign(IntEnum):
    MOJIBAKE = 0
    UNDECODABLE = 1
    ENTITY = 2
    STRAY_ACCENT = 3
    LOOK_ALIKE = 4
    BLANK_AT_END = 5
    CONTROL_CHARACTER = 6
    INVISIBLE_CHARACTER = 7
    ODD_SPACE = 8
    TAB_INSIDE = 9
    ESCAPE = 10
    LOST_LETTER = 11
    SPREADSHEET_NUMBER = 12
    SPREADSHEET_DATE = 13
    WRAPPED = 14
    UNCLOSED_BRACKET = 15
    UNCLOSED_QUOTE = 16
    ELLIPSIS = 17
    STRAY_START = 18
    STRAY_END = 19
    SPACE_BEFORE_COMMA = 20
