"""A game's own store is as safe as the hall."""

import sqlite3
from contextlib import closing

import pytest

from gamerack.api import Refused
from gamerack.storage.folder import Folder
from gamerack.storage.store import FILE_NAME, Store


def everything(store):
    return store.read(lambda shelf: shelf.starting(""))


def test_keys_come_in_order_and_a_write_is_all_or_nothing(data):
    store = Store(Folder(data), ())
    assert everything(store) == {} and not data.exists()
    store.write(lambda shelf: [shelf.put(key, [key]) for key in ("a:2", "a:李", "b", "a:1")])
    assert list(store.read(lambda shelf: shelf.starting("a:", last=2))) == ["a:2", "a:李"]
    with pytest.raises(ZeroDivisionError):
        store.write(lambda shelf: (shelf.put("b", None), 1 / 0))
    assert store.read(lambda shelf: (shelf.get("b"), shelf.get("c", 3))) == (["b"], 3)


def test_it_is_migrated_once_with_a_copy_and_a_newer_one_is_left_alone(data):
    Store(Folder(data), ()).write(lambda shelf: shelf.put("n", 1))
    steps = [lambda shelf: shelf.put("n", shelf.get("n") + 10)]
    for _ in range(2):
        assert everything(Store(Folder(data), steps)) == {"n": 11}
    with closing(sqlite3.connect(data / f"{FILE_NAME}.version-1")) as copy:
        assert copy.execute("SELECT * FROM shelf").fetchall() == [("n", "1")]
    before = (data / FILE_NAME).read_bytes()
    with pytest.raises(Refused, match="from a newer Gamerack"):
        Store(Folder(data), ()).write(lambda shelf: shelf.put("n", 0))
    assert (data / FILE_NAME).read_bytes() == before


def test_a_damaged_one_is_set_aside_and_rescued(data):
    store = Store(folder := Folder(data), ())
    store.write(lambda shelf: [shelf.put(f"{n:04}", "x" * 100) for n in range(500)])
    path = data / FILE_NAME
    path.write_bytes(path.read_bytes()[:-8192])
    assert 300 < len(everything(store)) < 500
    assert "Rescued from it: items" in folder.take_notices()[0] and list(data.glob("*.damaged-*"))


def test_where_it_cannot_be_written_it_lasts_for_the_run(tmp_path):
    (tmp_path / "file").touch()
    store = Store(folder := Folder(tmp_path / "file" / "game"), ())
    store.write(lambda shelf: shelf.put("n", 1))
    store.write(lambda shelf: shelf.put("m", 2))
    assert everything(store) == {"m": 2, "n": 1} and len(folder.take_notices()) == 1
