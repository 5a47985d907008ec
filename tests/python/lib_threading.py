import contextvars
import queue
import threading


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


lock, again = threading.Lock(), threading.RLock()
with lock, again, again:
    print(lock.locked(), lock.acquire(False), lock.acquire(timeout=0.001), again.acquire(), again.release())
semaphore, event, condition, local = threading.BoundedSemaphore(1), threading.Event(), threading.Condition(), threading.local()
local.value = 1
print(semaphore.acquire(), semaphore.acquire(False), semaphore.release(), event.wait(0), event.set(), event.wait(), vars(local))
with condition:
    print(condition.wait(0), condition.wait_for(lambda: 5), condition.notify_all())
print(threading.current_thread().name, threading.active_count(), threading.Barrier(1).wait(), threading.Thread(target=print))
for mistake in (lock.release, again.release, semaphore.release, condition.notify, lambda: lock.acquire(False, 1), threading.Thread().join):
    attempt(mistake)

for kind in (queue.Queue, queue.LifoQueue, queue.PriorityQueue, queue.SimpleQueue):
    items = kind()
    for item in (2, 3, 1):
        items.put(item)
    print(items.qsize(), [items.get() for _ in range(3)], items.empty())
    attempt(items.get_nowait)
items = queue.Queue(1)
for action in (lambda: items.put(1), lambda: items.put(2, timeout=0), items.task_done, items.task_done, items.join, items.shutdown, items.get, items.get):
    attempt(action)

variable = contextvars.ContextVar("variable", default=0)
with variable.set(1) as token:
    context = contextvars.copy_context()
    context.run(variable.set, 2)
    print(variable.get(), context[variable], len(context), token.old_value, contextvars.Context().run(variable.get))
print(variable.get(), variable.get(5), variable.name)
