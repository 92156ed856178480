"""Keeps a download from being lost to a run, of this tab or of another.

A download takes three steps: the browser asks for the file by its button's id, the app replies with an
address, and the browser fetches that. In Streamlit, a run that comes in between can undo each of them.
"""

import time
from typing import Any

from streamlit import runtime
from streamlit.runtime import forward_msg_queue
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.media_file_storage import MediaFileStorage

_GRACE = 30.0
"""Seconds for which a browser may lag behind the app. Not measured: far more than any step should take."""


def protect() -> None:
    """Call it as the app starts, before any run."""
    # As a run begins, Streamlit drops what it has not sent yet, but for these kinds of message. Without its
    # reply, a download's button would spin for three minutes.
    forward_msg_queue._LIFECYCLE_MSG_TYPES |= {"backend_operation_response"}
    app = runtime.get_instance()
    app._media_file_mgr = LingeringFiles(app.media_file_mgr._storage)


class LingeringFiles(MediaFileManager):
    """Forgets a button's id, or a file that has been made, only after `_GRACE`.

    Streamlit's own forgets the id at the end of the next run, and the file at the end of the second. A
    progress bar in any tab makes four runs a second.
    """

    def __init__(self, storage: MediaFileStorage) -> None:
        super().__init__(storage)
        self._swept = time.monotonic()
        self._unused: set[str] = set()

    def add_deferred(self, *given: Any, **named: Any) -> str:
        """A button gets a new id at each run. Its earlier ids now give this file, and hold no old results."""
        id = super().add_deferred(*given, **named)
        with self._lock:
            if new := self._deferred_callables.get(id):
                for earlier in self._deferred_ids_by_session[new["session_id"]]:
                    if self._deferred_callables[earlier]["element_id"] == new["element_id"]:
                        self._deferred_callables[earlier] = new
        return id

    def remove_orphaned_files(self) -> None:
        """Streamlit marks a file at one sweep, and deletes it at the next."""
        if time.monotonic() - self._swept >= _GRACE:
            self._swept = time.monotonic()
            super().remove_orphaned_files()

    def _remove_orphaned_deferred_callables(self) -> None:
        """Likewise for the ids."""
        used = {id for files in self._files_by_session_and_coord.values() for id in files.values()}
        unused = self._deferred_callables.keys() - used
        for id in unused & self._unused:
            self._drop_deferred_id(id)
        self._unused = unused
