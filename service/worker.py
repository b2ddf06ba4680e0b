"""RQ stores a job under its function's path, and a data folder can hold queued jobs that name this one."""

from service.jobs.worker import attend

__all__ = ["attend"]
