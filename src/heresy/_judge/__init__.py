"""Stage 5: learns what is normal in a bag, and scores values against it. See docs/method.md.

alphabet    text to shapes, less the distinctions that are noise in this bag
profile     how common each symbol, step and run is
formats     reference shapes: merged into formats, refined, and measured against
vocabulary  literal letters, where the bag has a fixed prefix or a closed vocabulary
rule        evidence to log-odds
judge       the scorer, which holds one of each
scoring     puts Python values and columns before a judge
memo        recent scores, within one call
learn       a census to a judge
clues       what made a value odd
"""
