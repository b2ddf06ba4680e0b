"""With this folder on PYTHONPATH, a process notes the CPU time of each long run between two yields."""

import os
import time

import greenlet

NOTED_MS = 2
_log = os.open(os.environ["STALLS_FILE"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
_since = time.thread_time()


def _switched(event, greenlets):
    global _since
    if (ms := (time.thread_time() - _since) * 1000) > NOTED_MS:
        os.write(_log, f"{ms:.1f}\n".encode())
    _since = time.thread_time()


greenlet.settrace(_switched)
