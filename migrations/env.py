"""Runs migrations on the connection that lexidb hands over, or for the alembic command."""

from alembic import context
from sqlalchemy import Connection, MetaData, create_engine


def migrate(connection: Connection, metadata: MetaData | None = None) -> None:
    context.configure(
        connection, target_metadata=metadata, render_as_batch=True, transactional_ddl=True
    )
    with context.begin_transaction():
        context.run_migrations()


if "connection" in context.config.attributes:
    migrate(context.config.attributes["connection"])
else:
    # Only --autogenerate needs the live tables. No revision may import them.
    from lexidb.db.tables import metadata

    path = context.get_x_argument(as_dictionary=True)["db"]
    with create_engine(f"sqlite:///{path}").begin() as scratch:
        migrate(scratch, metadata)
