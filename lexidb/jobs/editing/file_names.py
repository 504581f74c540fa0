"""Which language or meaning each name in an edited file stands for, and which were renamed."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any

from lexidb.jobs.editing.rows import Edited
from lexidb.lexicon.changes import attributes, fields
from lexidb.lexicon.names import name_key
from lexidb.lexicon.state import Lexicon


def name_ids(file: Edited, dataset: Lexicon, theirs: Lexicon, kind: str) -> dict[str, int]:
    """The ID for each of the file's names. What is renamed, described or new goes into `theirs`."""
    items: dict[int, Any] = theirs.named(kind)
    current: dict[int, Any] = dataset.named(kind)
    ids, became = _earlier_ids(file, dataset, kind), defaultdict(set)
    for key, row in file.after.items():
        name = getattr(row.word, kind)
        became[getattr(file.before[key].word, kind) if key in file.before else name].add(name)
    known = {item.name: key for key, item in (items | current).items() if key in current}
    earlier = {x.name: x for x in getattr(file.earlier, f"{kind}s")}
    for old, (new, *others) in became.items():
        is_free = new not in ids and known.get(new, ids.get(old)) == ids.get(old)
        if old in ids and not others and is_free and ids[old] in items:
            ids[new], earlier[new] = ids[old], earlier.get(old, items[ids[old]])
            items[ids[new]] = replace(items[ids[new]], name=new)
    loose = {name_key(name): key for name, key in known.items()}
    for item in getattr(file.records, f"{kind}s"):
        if item.name not in ids:
            key = known.get(item.name) or loose.get(name_key(item.name)) or -len(ids) - 1
            ids[item.name] = key
            items.setdefault(key, current.get(key, item))
        elif item.name in earlier and ids[item.name] in items:
            key = ids[item.name]
            items[key] = _described(items[key], earlier[item.name], item, file)
        else:
            items.setdefault(ids[item.name], current.get(ids[item.name], item))
    return ids


def _earlier_ids(file: Edited, dataset: Lexicon, kind: str) -> dict[str, int]:
    """One that has since been merged into another now stands for that."""
    votes: dict[str, Counter[int]] = defaultdict(Counter)
    for key, row in file.before.items():
        own = getattr(file.base.words[key], kind)
        is_merged = own not in dataset.named(kind) and key in dataset.words
        votes[getattr(row.word, kind)][getattr(dataset.words[key], kind) if is_merged else own] += 1
    return {name: counts.most_common(1)[0][0] for name, counts in votes.items()}


def _described(item: Any, before: Any, after: Any, file: Edited) -> Any:
    """With the codes and details that were edited. Only a file that had them all can clear one."""
    old, new, own = fields(before), fields(after), fields(item)
    for name in (old | new).keys() - {"name"}:
        may_clear = not file.is_appended and not file.lost(name.removesuffix("_id"))
        if old.get(name) != new.get(name) and (new.get(name) or may_clear):
            own[name] = new.get(name)
    return replace(item, **attributes(own))
