"""Ended games as files: exporting a record, and importing one."""

from service.records.exporting import file_name, record_file, record_of

__all__ = ["file_name", "record_file", "record_of"]
