"""The edits of what the user says of the ancestor: its phonemes, its forms and its laws."""
