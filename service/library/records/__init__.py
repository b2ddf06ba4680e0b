"""Ended games as files: exporting a record, and importing one."""

from service.library.records.exporting import exported, file_name, record_file, record_of
from service.library.records.importing import import_record

__all__ = ["exported", "file_name", "import_record", "record_file", "record_of"]
