"""Runs `lexidb` as a user does, but inside the test's process, which is quicker."""

import io
import json
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

from lexidb.cli import main


@dataclass
class Output:
    code: int
    stdout: str
    stderr: str

    @property
    def text(self):
        return self.stdout + self.stderr

    def json(self):
        return json.loads(self.stdout)


@dataclass
class CommandLine:
    db: str

    def __call__(self, *arguments):
        """Run a command that must succeed."""
        output = self.attempt(*arguments)
        assert output.code == 0, output.text
        return output

    def fails(self, *arguments):
        """Run a command that must fail without a traceback, and give its message."""
        output = self.attempt(*arguments)
        assert output.code != 0, output.text
        return output.stderr

    def sql(self, query):
        """The query's rows, as tuples."""
        return [tuple(row.values()) for row in self("sql", query, "--format", "json").json()]

    def value(self, query):
        ((value,),) = self.sql(query)
        return value

    def attempt(self, *arguments):
        stdout, stderr, code = io.StringIO(), io.StringIO(), 0
        with (
            patch.object(sys, "argv", ["lexidb", *map(str, arguments)]),
            patch.dict(os.environ, LEXIDB_DB=self.db),
            redirect_stdout(stdout),
            redirect_stderr(stderr),
        ):
            try:
                main()
            except SystemExit as stop:
                code = stop.code or 0
        return Output(code, stdout.getvalue(), stderr.getvalue())
