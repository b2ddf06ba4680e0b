"""Installs a package of conda-forge's: `python -m` this module, a folder, the package, and its versions.

It is a process of its own because py-rattler's threads panic when the interpreter exits under them, as on
Ctrl-C. Its last line of output is the new installation's folder, or else the cause of the failure.
"""

import asyncio
import os
import shutil
import sys
from pathlib import Path

import rattler


async def download(folder: Path, name: str, versions: str) -> Path:
    this_machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], [f"{name} {versions}"], virtual_packages=this_machine)
    version = next(package.version for package in packages if package.name.normalized == name)
    prefix = folder / f"{name}-{version}"
    shutil.rmtree(prefix, ignore_errors=True)  # What an interrupted install left.
    await rattler.install(packages, prefix, show_progress=False)
    return prefix


if __name__ == "__main__":
    try:
        print(asyncio.run(download(Path(sys.argv[1]), sys.argv[2], sys.argv[3])), flush=True)
    except Exception as error:  # py-rattler's errors share no base class.
        print(*str(error).split(), flush=True)
        os._exit(1)
    os._exit(0)
