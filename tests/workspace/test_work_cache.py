import threading

import pytest

from authorship.errors import CorpusError
from authorship.progress import Countdown
from authorship.workspace.work_cache import Work, WorkCache


class Tab:
    pass


def test_only_what_has_ended_and_has_no_holder_is_dropped():
    cache, go_on, tab = WorkCache(keep=1), threading.Event(), Tab()

    def quick(key, **options):
        work = cache.work(key, lambda _: key, **options)
        work.wait()
        return work

    running, held, loose = (
        cache.work("running", lambda _: go_on.wait()),
        quick("held", holder=tab),
        quick("a"),
    )
    quick("b")
    assert cache.work("running", None) is running
    assert quick("held") is held
    assert quick("a") is not loose
    del tab
    quick("b")
    assert quick("held") is not held
    go_on.set()


def test_a_failure_reaches_the_caller_and_is_tried_again_on_request():
    def fail(progress):
        raise CorpusError("Too few.")

    cache = WorkCache(keep=1)
    with pytest.raises(CorpusError, match="Too few"):
        cache.work("key", fail).result()
    assert cache.work("key", lambda _: 1).status().step == "Too few."
    assert cache.work("key", lambda _: 1, retry=True).result() == 1


def test_cancelling_ends_the_work_at_its_next_report():
    go_on, ended, reached = threading.Event(), threading.Event(), []

    def slow(progress):
        try:
            go_on.wait()
            progress(0.5, "Half")
            reached.append("the end")
        finally:
            ended.set()

    work = Work(slow)
    work.cancel()
    go_on.set()
    ended.wait()
    assert (work.status().state, reached) == ("cancelled", [])


def test_work_shows_the_step_and_time_left_of_what_it_waits_for(monkeypatch):
    monkeypatch.setattr(
        "authorship.workspace.work_cache.Countdown", lambda: Countdown(iter([0, 100]).__next__)
    )
    go_on = threading.Event()
    inner = Work(lambda progress: progress(0.25, "Searching") or go_on.wait())
    outer = Work(lambda _: inner.result())
    while not outer.wait(0.05).share:
        pass
    assert outer.status().step == "Searching, about 5 minutes left"
    go_on.set()
    assert outer.result() is True
