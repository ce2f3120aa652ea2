"""The limits that a table shares with the readers of map files, or with its views."""

MAX_SIDE = 500
MAX_SEATS = 200
MAX_SEGMENTS = 60_000
MAX_CORNERS = 200
MAX_MARKS = 10_000
MAX_NOTES = 5_000
MAX_NOTE_LENGTH = 10_000
MAX_LABEL_LENGTH = 8
MAX_LIGHTS = 2_000
MAX_LIGHT_FT = 600
MAX_TOKEN_NOTES = 4_000  # characters
MAX_AT_ONCE = 200  # tokens that one command names
MAX_PAGE_LENGTH = 50_000  # characters
