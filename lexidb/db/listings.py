"""Tables of what is stored."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, inspect, select, text

from lexidb.db import tables as t


class Listing(NamedTuple):
    columns: list[str]
    rows: list[tuple[Any, ...]]


def _query(connection: Connection, query: str) -> Listing:
    result = connection.execute(text(query))
    return Listing(list(result.keys()), [tuple(row) for row in result])


def datasets(connection: Connection) -> Listing:
    query = """SELECT d.name AS dataset,
        (SELECT count(*) FROM language WHERE dataset_id = d.id) AS languages,
        (SELECT count(*) FROM meaning WHERE dataset_id = d.id) AS meanings,
        (SELECT count(*) FROM word w JOIN source s ON s.id = w.source_id
            WHERE s.dataset_id = d.id) AS words,
        (SELECT count(*) FROM gold_word WHERE gold_id = d.rows_id) AS judged,
        d.notation, g.name AS judgements,
        (SELECT max(number) FROM revision WHERE dataset_id = d.id) AS revision
        FROM dataset d LEFT JOIN gold g ON g.id = d.gold_id ORDER BY d.id"""
    return _query(connection, query)


def judgements(connection: Connection) -> Listing:
    query = """SELECT d.name AS dataset, g.name AS judgements,
        CASE WHEN g.id = d.gold_id THEN 'yes' ELSE 'no' END AS is_current,
        (SELECT count(*) FROM gold_word WHERE gold_id = g.rows_id AND since <= g.revision)
            + (SELECT count(*) FROM past_gold_word
                WHERE gold_id = g.rows_id AND since <= g.revision AND until > g.revision) AS judged,
        (SELECT count(*) FROM gold_set s WHERE gold_id = g.rows_id AND (
            EXISTS (SELECT 1 FROM gold_member WHERE set_id = s.id AND since <= g.revision)
            OR EXISTS (SELECT 1 FROM past_gold_member
                WHERE set_id = s.id AND since <= g.revision AND until > g.revision))) AS sets,
        g.revision
        FROM gold g JOIN dataset d ON d.id = g.dataset_id ORDER BY g.id"""
    return _query(connection, query)


def models(connection: Connection) -> Listing:
    query = select(*t.model.c["name", "version", "kind", "trained_on", "content_hash"])
    rows = [
        (name, version, kind, ", ".join(data), sum(map(len, data.values())), content_hash[:12])
        for name, version, kind, data, content_hash in connection.execute(
            query.order_by(t.model.c.id)
        )
    ]
    return Listing(["model", "version", "kind", "trained_on", "languages", "hash"], rows)


def runs(connection: Connection) -> Listing:
    query = """SELECT run_id, kind, dataset, scorer, threshold, status,
        substr(CAST(started_at AS TEXT), 1, 16) AS started_utc,
        (SELECT value FROM metric m WHERE m.run_id = r.run_id AND m.cell = 0 AND m.name = 'bcubed_f'
            AND r.kind <> 'sweep') AS bcubed_f
        FROM runs r ORDER BY run_id"""
    return _query(connection, query)


def views(connection: Connection) -> Listing:
    inspector = inspect(connection)
    rows = [
        (view, ", ".join(column["name"] for column in inspector.get_columns(view)))
        for view in sorted(inspector.get_view_names())
    ]
    return Listing(["view", "columns"], list(rows))
