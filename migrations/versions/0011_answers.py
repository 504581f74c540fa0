"""The view of the user's answers to questions. They are statements, which name their words."""

from alembic import op

revision = "0011"
down_revision = "0010"


def _word(first: int) -> str:
    """Postgres may compute this before it has left out the statements of other kinds."""
    return f"CASE WHEN x.name LIKE 'pair _%' THEN CAST(substr(x.name, {first}, 10) AS INTEGER) END"


def upgrade() -> None:
    op.execute(f"""
        CREATE VIEW answers AS
        SELECT d.name AS dataset, m.name AS meaning, a.id AS word_a, b.id AS word_b,
            x.content AS answer, la.name AS language_a, a.form AS form_a, lb.name AS language_b,
            b.form AS form_b, x.since AS revision, r.author
        FROM statement x
        JOIN dataset d ON d.id = x.dataset_id
        JOIN revision r ON r.dataset_id = x.dataset_id AND r.number = x.since
        JOIN word a ON a.id = {_word(6)}
        JOIN word b ON b.id = {_word(17)} AND b.meaning_id = a.meaning_id
        JOIN meaning m ON m.id = a.meaning_id
        JOIN language la ON la.id = a.language_id
        JOIN language lb ON lb.id = b.language_id""")
