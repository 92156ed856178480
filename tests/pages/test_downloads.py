"""No run, of any tab, undoes a step of a download."""

from types import SimpleNamespace

import pytest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import forward_msg_queue
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.media_file_storage import MediaFileStorageError
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage

from pages.shared import downloads


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(downloads, "time", clock)
    return clock


@pytest.fixture
def files(monkeypatch, clock):
    app = SimpleNamespace(media_file_mgr=MediaFileManager(MemoryMediaFileStorage("/media")))
    monkeypatch.setattr(downloads, "runtime", SimpleNamespace(get_instance=lambda: app))
    monkeypatch.setattr(forward_msg_queue, "_LIFECYCLE_MSG_TYPES", forward_msg_queue._LIFECYCLE_MSG_TYPES)
    downloads.protect()
    return app._media_file_mgr


def run(files, **buttons):
    """As Streamlit runs a page with these download buttons. Gives their ids."""
    files.clear_session_refs()
    ids = [
        files.add_deferred(lambda content=content: content, "text/plain", name, element_id=name)
        for name, content in buttons.items()
    ]
    files.remove_orphaned_files()
    return ids


def fetch(files, url):
    file = files.read_file(url.rpartition("/")[2])
    return file and file.content


def test_an_unsent_reply_outlasts_the_start_of_a_run(files):
    queue, reply = forward_msg_queue.ForwardMsgQueue(), ForwardMsg()
    reply.backend_operation_response.request_id = "1"
    queue.enqueue(reply)
    queue.clear(retain_lifecycle_msgs=True)
    assert queue.flush() == [reply]


def test_a_button_that_has_not_been_redrawn_yet_gives_its_present_file(files, clock):
    report, _ = run(files, report=b"old", table=b"table")
    clock.now += 3600
    for _ in range(3):
        run(files, report=b"new", table=b"table")
    assert fetch(files, files.execute_deferred(report)) == b"new"


def test_a_file_waits_for_the_browser_and_is_freed_in_the_end(files, clock):
    [report] = run(files, report=b"report")
    clock.now += 3600
    url = files.execute_deferred(report)
    for _ in range(3):
        run(files)
    assert fetch(files, url) == b"report"
    clock.now += 3600
    run(files)
    assert fetch(files, url) is None
    with pytest.raises(MediaFileStorageError, match="not found"):
        files.execute_deferred(report)
