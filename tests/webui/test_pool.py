import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from webui.referee.tables.priority import Priority
from webui.server.pool import Pool
from webui.words.problems import Problem


def queue_up(threads, pool, priority, served):
    def use():
        with pool.borrow(priority):
            served.append(priority)

    waiting = pool.waiting
    future = threads.submit(use)
    while pool.waiting == waiting and not future.done():
        time.sleep(0.001)


def test_workers_are_made_when_needed_and_never_shared():
    pool = Pool(object, size=2)
    with pool.borrow() as first, pool.borrow() as second:
        assert first is not second
    with pool.borrow() as again:
        assert again in (first, second)


def test_a_turn_goes_first_even_when_photos_fill_the_waiting_room():
    pool, served = Pool(object, size=1, max_waiting=2), []
    with ThreadPoolExecutor(3) as threads, pool.borrow():
        for priority in (Priority.PHOTO, Priority.PHOTO, Priority.TURN):
            queue_up(threads, pool, priority, served)
        with pytest.raises(Problem) as refusal, pool.borrow():
            pass
    assert (refusal.value.code, refusal.value.status) == ("busy", 503)
    assert served == [Priority.TURN, Priority.PHOTO, Priority.PHOTO]


def test_a_frame_never_waits():
    pool = Pool(object, size=1)
    with pool.borrow(Priority.FRAME), pytest.raises(Problem), pool.borrow(Priority.FRAME):
        pass


def test_a_failure_loses_no_place():
    makers = iter([lambda: 1 / 0, object])
    pool = Pool(lambda: next(makers)(), size=1, max_waiting=0)
    with pytest.raises(ZeroDivisionError), pool.borrow():
        pass
    with pytest.raises(KeyError), pool.borrow() as first:
        raise KeyError
    with pool.borrow() as second:
        assert second is first
