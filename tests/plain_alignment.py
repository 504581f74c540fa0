"""Textbook alignment, one cell at a time: the reference for the kernels."""

from functools import cache


def linear(a, b, scores, gaps, local=False):
    @cache
    def cell(i, j):
        options = [0] if local or (i, j) == (0, 0) else []
        if local and not (i and j):
            return 0
        if i and j:
            options.append(cell(i - 1, j - 1) + scores[a[i - 1]][b[j - 1]])
        if i:
            options.append(cell(i - 1, j) + gaps[a[i - 1]])
        if j:
            options.append(cell(i, j - 1) + gaps[b[j - 1]])
        return max(options)

    every = [cell(i, j) for i in range(len(a) + 1) for j in range(len(b) + 1)]
    return max(every) if local else every[-1]


def affine(a, b, scores, opening, extension, local=False):
    """Tries every length of gap, so it shares nothing with Gotoh's recurrence."""

    @cache
    def cell(i, j):
        options = [0] if local or (i, j) == (0, 0) else []
        if i and j:
            options.append(cell(i - 1, j - 1) + scores[a[i - 1]][b[j - 1]])
        options += [cell(i - n, j) + opening + (n - 1) * extension for n in range(1, i + 1)]
        options += [cell(i, j - n) + opening + (n - 1) * extension for n in range(1, j + 1)]
        return max(options)

    every = [cell(i, j) for i in range(len(a) + 1) for j in range(len(b) + 1)]
    return max(every) if local else every[-1]


@cache
def common_subsequence(a, b):
    if not (a and b):
        return 0
    if a[0] == b[0]:
        return 1 + common_subsequence(a[1:], b[1:])
    return max(common_subsequence(a[1:], b), common_subsequence(a, b[1:]))


@cache
def edit_distance(a, b):
    if not (a and b):
        return len(a) + len(b)
    return min(
        edit_distance(a[1:], b[1:]) + (a[0] != b[0]),
        edit_distance(a[1:], b) + 1,
        edit_distance(a, b[1:]) + 1,
    )
