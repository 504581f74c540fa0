"""This release's number. A run is resumed only by the release that started it."""

VERSION = "0.3.0"
