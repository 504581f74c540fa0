"""Deleting rows, and finding what depends on them."""

from sqlalchemy import Connection, select

from lexidb.db import tables as t


def runs_of_dataset(connection: Connection, dataset_id: int) -> list[int]:
    return sorted(connection.scalars(select(t.run.c.id).filter_by(dataset_id=dataset_id)))


def runs_of_model(connection: Connection, model_id: int) -> list[int]:
    used = connection.scalars(select(t.setting.c.run_id).filter_by(model_id=model_id)).all()
    learned = connection.scalars(select(t.run.c.id).filter_by(learned_model_id=model_id))
    return sorted({*used, *learned})


def delete_run(connection: Connection, run_id: int) -> None:
    for table in t.metadata.tables.values():
        if "run_id" in table.c and not table.c.run_id.foreign_keys:
            connection.execute(table.delete().filter_by(run_id=run_id))
    connection.execute(t.run.delete().filter_by(id=run_id))


def delete_dataset(connection: Connection, dataset_id: int) -> None:
    sources, versions = (
        select(x.c.id).filter_by(dataset_id=dataset_id) for x in (t.source, t.gold)
    )
    sets = select(t.gold_set.c.id).where(t.gold_set.c.gold_id.in_(versions))
    for table, column, owners in (
        (t.language, "dataset_id", [dataset_id]),
        (t.meaning, "dataset_id", [dataset_id]),
        (t.statement, "dataset_id", [dataset_id]),
        (t.word, "source_id", sources),
        (t.gold_word, "gold_id", versions),
        (t.gold_member, "set_id", sets),
        (t.gold_link, "set_a", sets),
    ):
        connection.execute(t.PAST[table].delete().where(t.PAST[table].c[column].in_(owners)))
    connection.execute(t.dataset.delete().filter_by(id=dataset_id))


def delete_model(connection: Connection, model_id: int) -> None:
    connection.execute(t.model.delete().filter_by(id=model_id))
