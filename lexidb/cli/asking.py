"""`lexidb ask`."""

import shlex
import textwrap
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexidb.cli import common
from lexidb.cli.common import DbOption, Format, show, some
from lexidb.cli.options import option
from lexidb.cli.wording import with_flags
from lexidb.writers.rows import cell_len

if TYPE_CHECKING:
    from lexidb.jobs.reviewing.asking import Asked
    from lexidb.lexicon.answers import Question

_CONTRADICTIONS_SHOWN = 10


def command(
    run: Annotated[str, typer.Argument(help="A run's number, or latest.")] = "latest",
    limit: Annotated[int, option("N", "How many questions to ask, at most.")] = 20,
    loans: Annotated[
        bool, typer.Option("--loans", help="Ask about likely loans, and not about cognates.")
    ] = False,
    form: common.RowFormat = None,
    output: common.RowFile = None,
    force: common.Force = False,
    db: DbOption = None,
) -> None:
    """Print the questions that are most worth your time.

    Write yes, no or unsure in the column `answer` of the file, and give it to `lexidb update`. A
    run with --keep-gold then keeps the answers and learns from them.

    Example: lexidb ask latest --limit 100 -o questions.xlsx
    """
    from lexidb.jobs.reviewing.asking import ask
    from lexidb.lexicon.answers import Question

    printed = None if output else common.printed_format(form)
    database = common.open_for_reading(db)
    with common.progress_bars(database) as progress:
        progress("Choosing the questions", 0, None)
        asked = ask(database, run, limit=limit, loans=loans, path=output, format=form, force=force)
    is_text = printed == Format.table
    if printed is None:
        common.say(f"Wrote {some(len(asked.questions), 'question')} to {output}.")
    elif is_text:
        for number, question in enumerate(asked.questions, 1):
            show("\n".join(_lines(number, question)) + "\n")
    else:
        common.print_table(Question._fields, asked.questions, printed)
    for line in _advice(asked, output, is_text):
        (show if is_text else common.say)(line)


def _lines(number: int, own: "Question") -> list[str]:
    words = [(own.language_a, own.form_a, own.word_a, own.alignment_a, own.group_a)]
    if own.word_b:
        words.append(
            (
                own.language_b or "",
                own.form_b or "",
                own.word_b,
                own.alignment_b or "",
                own.group_b or "",
            )
        )
    names = " and ".join(f"{language} {form}" for language, form, *_ in words)
    asked = f"Are {names} cognate?" if own.word_b else f"Is {names} a loan?"
    lines = [f"{number}. '{own.meaning}': {asked} lexidb gives that {own.probability:.2f}."]
    rows = [[f"word {key}", language, *sounds.split()] for language, _, key, sounds, _ in words]
    widths = [max(map(cell_len, column)) for column in zip_longest(*rows, fillvalue="")]
    for row in rows:
        cells = (x + " " * (width - cell_len(x)) for x, width in zip(row, widths, strict=False))
        lines.append(f"   {'  '.join(cells)}".rstrip())
    notes = [f"With {form}: {group}." for _, form, _, _, group in words if group]
    wrapper = textwrap.TextWrapper(100, initial_indent="   ", subsequent_indent="     ")
    return lines + [wrapper.fill(text) for text in (*notes, own.evidence)]


def _advice(asked: "Asked", output: Path | None, is_text: bool) -> list[str]:
    name, found = shlex.quote(asked.dataset), asked.contradictions
    lines = [own.message for own in found[:_CONTRADICTIONS_SHOWN]]
    lines += [f"There are {len(found) - len(lines):,} more contradictions."] * (
        len(found) > len(lines)
    )
    lines += [f"To take an answer back: lexidb edit {name} answer WORD WORD none"] * bool(found)
    lines += map(with_flags, asked.remarks)
    if asked.errors is not None:
        lines.append(
            f"About {asked.errors:,} of the {some(asked.words, 'word')} are probably misplaced, so "
            f"B-cubed F is about {1 - asked.errors / max(asked.words, 1):.2f}."
        )
    if not (asked.questions or asked.remarks):
        lines.append("No question is left that is likely to change anything.")
    if asked.unlearned:
        lines.append(
            f"Run {asked.run} has not learned from {some(asked.unlearned, 'answer')}. To use them: "
            f"lexidb run {name} --keep-gold"
        )
    if asked.questions and is_text:
        a, b = asked.questions[0].word_a, asked.questions[0].word_b
        how = f"answer {a} {b} yes" if b else f"set {a} loan=yes"
        lines.append(f"To answer the first: lexidb edit {name} {how}")
        lines.append("To answer many, add -o questions.xlsx, or use the workbench: lexidb serve")
    elif asked.questions:
        file = shlex.quote(str(output)) if output else "FILE"
        lines.append(
            f"Write yes, no or unsure in the column answer. Then: lexidb update {name} {file}"
        )
    return lines
