"""Finding how a sheet is laid out.

`long` and `wide` propose candidates, `weighing` weighs them by their content, and `sheet` takes a
clear winner or refuses. `tables` does that for each sheet of a file.
The result is a `model.Layout`.
"""
