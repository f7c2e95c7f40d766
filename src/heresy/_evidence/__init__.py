"""The judge, and the sorts of evidence that it hears.

bag       a value as evidence sees it, and the bag that evidence learns from
evidence  the base class of a sort of evidence
sorts     the list of sorts, in the order in which they are heard
judge     the rule that combines them
scoring   puts Python values before a judge
weights   the fitted constants
checks    validates saved state
digests   how evidence remembers text without keeping it

Every other module is a sort of evidence, or a part of one:

damage     signs, repairs
dates      calendar
numbers    numerals, notation, scale
variants   letters, fingerprints
typos      letters, lexicon
structure  profile, references, genres, classes, deviation
"""
