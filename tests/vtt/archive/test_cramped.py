"""Whatever an export does to its reader, the reader ends, and the next import has its turn."""

import asyncio
import sys

import pytest

from combat.refusal import Refusal
from tests.support.clients import PATIENCE
from tests.vtt.archive import cramped
from tests.vtt.archive.campaigns import ROOM, VERSION_1, unzipped, zipped
from vtt.archive.guarded import too_heavy
from vtt.pictures.jobs import in_subprocess

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has all these limits.")


def read(job, source, folder):
    return asyncio.run(
        asyncio.wait_for(in_subprocess(job, source, folder, ROOM, died=too_heavy), PATIENCE)
    )


@pytest.mark.slow
def test_a_line_that_would_fill_the_memory_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("RUST_BACKTRACE", "1")
    assert read(cramped.read_in_little_memory, VERSION_1, tmp_path).name == "The Vault"
    bomb = {"history.jsonl": b"[" + b"[[]]," * 3_000_000 + b"0]"}
    (tmp_path / "bomb.zip").write_bytes(zipped(unzipped(VERSION_1.read_bytes()) | bomb))
    with pytest.raises(Refusal, match="more memory or time"):
        read(cramped.read_in_little_memory, tmp_path / "bomb.zip", tmp_path)


@pytest.mark.parametrize("job", [cramped.read_and_hang, cramped.read_and_spin])
def test_an_entry_that_never_ends_is_refused(tmp_path, job):
    with pytest.raises(Refusal, match="more memory or time"):
        read(job, VERSION_1, tmp_path)
