"""How well scores and sets agree with gold. docs/evaluation.md states the rules."""
