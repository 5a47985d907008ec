"""Coroutines that take turns on an event loop: tasks, futures, timers, locks and queues. It does no I/O."""

import _lazy

_PARTS = {
    "exceptions": "BrokenBarrierError CancelledError IncompleteReadError InvalidStateError LimitOverrunError "
    "TimeoutError",
    "events": "AbstractEventLoop Handle TimerHandle get_event_loop get_running_loop new_event_loop set_event_loop "
    "_get_running_loop _set_running_loop",
    "base_events": "BaseEventLoop EventLoop SelectorEventLoop",
    "futures": "Future isfuture",
    "tasks": "Task all_tasks create_eager_task_factory create_task current_task eager_task_factory ensure_future "
    "gather iscoroutine iscoroutinefunction sleep to_thread",
    "waiting": "ALL_COMPLETED FIRST_COMPLETED FIRST_EXCEPTION as_completed shield wait wait_for",
    "runners": "Runner run",
    "taskgroups": "TaskGroup",
    "timeouts": "Timeout timeout timeout_at",
    "locks": "Barrier BoundedSemaphore Condition Event Lock Semaphore",
    "queues": "LifoQueue PriorityQueue Queue QueueEmpty QueueFull QueueShutDown",
}
__all__ = " ".join(_PARTS.values()).split()
_find, __dir__ = _lazy.members(globals(), **_PARTS)

_NEED_THE_SYSTEM = (
    "create_subprocess_exec create_subprocess_shell open_connection open_unix_connection start_server "
    "start_unix_server run_coroutine_threadsafe wrap_future"
)


def __getattr__(name: str) -> object:
    if name in _PARTS:
        return __import__(name, globals(), None, ("__name__",), 1)
    if name in _NEED_THE_SYSTEM.split():
        raise AttributeError(f"asyncio.{name} is not available: Heddle has no sockets, subprocesses or threads")
    return _find(name)
