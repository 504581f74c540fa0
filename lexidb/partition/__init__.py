"""From the scores of pairs to cognate sets, within a meaning or with the meanings hidden."""
