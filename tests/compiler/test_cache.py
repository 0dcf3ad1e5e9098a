import ctypes
import errno
import os

import pytest

from pysearch.compiler import cache, jit


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "folder", lambda: tmp_path / "code")
    return tmp_path / "code"


def test_object_code_runs_after_a_stay_on_disk():
    text = "define i64 @triple(i64 %n) {\n %r = mul i64 %n, 3\n ret i64 %r\n}"
    cache.keep("triple", jit.object_code(text, ["triple"]))
    library = jit.Library(cache.fetch("triple"))
    assert ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)(library.address("triple"))(14) == 42


@pytest.mark.parametrize(
    "damage", [lambda data: data[:100] + bytes(50) + data[150:], lambda data: data[:-1], bytes]
)
def test_only_an_undamaged_file_is_believed(damage, folder):
    cache.keep("name", b"code" * 100)
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert cache.fetch("name") == (b"code" * 100 if damage is bytes else None)


def test_each_kind_of_processor_has_its_own(monkeypatch):
    cache.keep("name", b"wide vectors")
    with monkeypatch.context() as patch:
        patch.setattr(cache, "target_name", lambda: "an older processor")
        assert cache.fetch("name") is None
        cache.keep("name", b"narrow vectors")
    assert cache.fetch("name") == b"wide vectors"


def test_a_full_disk_leaves_nothing_behind(folder, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "replace", fail)
    cache.keep("name", b"code")
    assert not list(folder.iterdir())


def test_what_has_gone_unused_for_longest_is_pruned(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 2500)
    for name in "ab":
        cache.keep(name, bytes(1000))
    for path in folder.iterdir():
        os.utime(path, (1, 1))
    cache.fetch("a")
    cache.keep("c", bytes(1000))
    assert [name for name in "abc" if cache.fetch(name)] == ["a", "c"]
