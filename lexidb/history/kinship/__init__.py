"""Which languages of a list are related.

`pairs` and `groups` have the two tests, and `joining` makes families by them. `names` reads what a
file says of families, and `checking` holds that against the words. `division` is for the detector.
"""
