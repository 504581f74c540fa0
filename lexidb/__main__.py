"""`python -m lexidb` is the `lexidb` command."""

from lexidb.cli import main

if __name__ == "__main__":
    main()
