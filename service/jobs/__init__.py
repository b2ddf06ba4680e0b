"""RQ: the queues, the dispatcher that fills them, and the worker."""
