"""Metrics for links that were made with the meanings hidden."""

import numpy as np

from lexidb.evaluate.answers import Answers
from lexidb.evaluate.ranking import Flags
from lexidb.evaluate.scoreboard import Metric, Scoreboard, counted_metrics
from lexidb.lexicon.arrays import Indices
from lexidb.lexicon.model import Lexicon


def cognate_pairs(lexicon: Lexicon) -> Indices:
    """The certain gold pairs, each as a * words + b, with a < b."""
    found = [np.zeros(0, np.int64)]
    for group in lexicon.segmented.by_meaning:
        if len(group) > 1:
            answers = Answers.of(lexicon.judgements, group)
            a, b = answers.words[np.argwhere(np.triu(answers.cognate, 1))].T
            found.append(a * len(lexicon.segmented) + b)
    return np.concatenate(found)


def countable_links(lexicon: Lexicon, a: Indices, b: Indices) -> Flags:
    """Those of two languages. One that gold has across two meanings is neither right nor wrong."""
    words = lexicon.segmented
    counts: Flags = words.language[a] != words.language[b]
    for link in np.flatnonzero(counts & (words.meaning[a] != words.meaning[b])).tolist():
        counts[link] = not lexicon.judgements.share_a_set(int(a[link]), int(b[link]))
    return counts


def link_metrics(lexicon: Lexicon, a: Indices, b: Indices, hidden: Flags) -> list[Metric]:
    """Links have a < b. A link is right when its words share a meaning and are cognate.

    A pair counts when its words are judged, in two languages, and one had its meaning `hidden`.
    """
    words, judged = lexicon.segmented, lexicon.judgements.judged
    gold, proposed = cognate_pairs(lexicon), a.astype(np.int64) * len(words) + b
    pairs = np.union1d(gold, proposed)
    a, b = np.divmod(pairs, len(words))
    counts = judged[a] & judged[b] & (hidden[a] | hidden[b])
    counts &= countable_links(lexicon, a, b)
    pairs, scoreboard = pairs[counts], Scoreboard(words)
    scoreboard.add_links(a[counts], b[counts], np.isin(pairs, proposed), np.isin(pairs, gold))
    return scoreboard.metrics()


def translation_metrics(lexicon: Lexicon, labels: Indices, new: Flags) -> list[Metric]:
    """How often a new word has joined a set of its own meaning, where the others have that."""
    meaning = lexicon.segmented.meaning
    proposal = np.full(len(labels), -1)
    proposal[labels[~new]] = meaning[~new]
    testable = new & np.isin(meaning, meaning[~new])
    proposed, own = proposal[labels[testable]], meaning[testable]
    right, tried = int((proposed == own).sum()), int((proposed >= 0).sum())
    return counted_metrics("translation", (right, tried, len(own)))
