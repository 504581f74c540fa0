"""Corrections of cognate sets: from the labels of a file, or named directly."""
