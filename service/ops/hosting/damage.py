"""Tells a new data folder from a used one and from a damaged one, and says how to get the games back."""

import time
from contextlib import suppress
from pathlib import Path

from service.ops.hosting import append_only_file
from service.ops.hosting.console import HostingError, warn
from service.ops.hosting.data_folder import DamageError, DataFolder
from service.ops.hosting.installation import command_line
from service.ops.upkeep.kept_backups import KeptBackups, digest_if_sound


def holds_games(folder: DataFolder) -> bool:
    """Or what is left of them."""
    return folder.marker_file.exists() or append_only_file.holds_data(folder.redis)


def is_new(folder: DataFolder) -> bool:
    return not (holds_games(folder) or folder.restoring.exists() or _backups_in(folder.backups))


def checked_lengths(folder: DataFolder) -> dict[str, int]:
    """How much of each of Redis's files must be readable. Raises DamageError if they cannot be whole."""
    if folder.restoring.exists():
        raise HostingError(
            f"A restore into {folder.path} was cut short. Run the same restore again. "
            f"To give it up instead, remove {folder.restoring}"
        )
    if is_new(folder):
        return {}
    if not holds_games(folder):
        raise DamageError(
            f"It has no games, but {folder.backups} has backups of some. Is a disk not mounted? "
            "If this is meant to be a new server, give it another --backup-dir."
        )
    marker = folder.marker()
    if marker and marker.lengths is not None:
        append_only_file.check(folder.redis, marker.lengths)
        return marker.lengths
    # Release 0.1.0 noted no lengths.
    append_only_file.check(folder.redis, {})
    lengths = append_only_file.lengths(folder.redis)
    if not append_only_file.holds_data(folder.redis):
        raise DamageError(f"{append_only_file.newest_file(folder.redis)} is empty.")
    if marker is None:
        warn(f"{folder.marker_file} is missing, so the games cannot be checked for lost moves this time.")
    # Only a server that was killed can have left a write half done.
    return {} if folder.running_file.exists() else lengths


def refusal(folder: DataFolder, damage: DamageError) -> HostingError:
    lines = [f"The data folder {folder.path} is damaged, so nothing was started or changed.", str(damage)]
    kept = "It keeps the damaged files."
    if backup := _latest_sound_backup(folder):
        made = time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.stat().st_mtime))
        lines.append(f"To go back to the backup of {made}, which lacks later moves, run this. {kept}")
    else:
        lines.append(f"No backup was found. If you have one elsewhere, run this. {kept}")
    command = command_line("restore", backup or "FILE", "--replace", "--data-dir", folder.path)
    return HostingError("\n".join([*lines, f"  {command}"]))


def _latest_sound_backup(folder: DataFolder) -> Path | None:
    places, server = [folder.backups, folder.path / "backups"], None
    with suppress(DamageError):
        if (marker := folder.marker()) and marker.backup_dir:
            places, server = [Path(marker.backup_dir), *places], marker.server
    found = (backup for place in dict.fromkeys(places) for backup in _backups_in(place, server))
    return next((backup for backup in found if digest_if_sound(backup) is not None), None)


def _backups_in(place: Path, server: str | None = None) -> list[Path]:
    return KeptBackups(place, 0).newest_first(server)
