"""Build the compiled kernels, and install five top-level folders as the one package `affray`.

AFFRAY_CHECKED=1 turns on the kernels' bounds checks.
"""

import os
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

FOLDERS = {"affray": "affray"} | {f"affray.{name}": name for name in ("fastcore", "ecs", "systems", "demo")}
CHECKED = os.environ.get("AFFRAY_CHECKED") == "1"
BUILD = Path("build", "checked" if CHECKED else "release")
JOBS = os.cpu_count() or 1


def mirror_interfaces() -> str:
    """Copy the .pxd files into the installed layout, which is where Cython looks for them."""
    root = BUILD / "include"
    shutil.rmtree(root, ignore_errors=True)
    for package, folder in FOLDERS.items():
        mirror = root.joinpath(*package.split("."))
        mirror.mkdir(parents=True)
        (mirror / "__init__.pxd").touch()
        os.utime(mirror / "__init__.pxd", (0, 0))  # A fresh date would rebuild every module.
        for interface in Path(folder).glob("*.pxd"):
            shutil.copy2(interface, mirror)
    return str(root)


def extensions() -> list[Extension]:
    flags = ["/O2"] if sys.platform == "win32" else ["-O2", "-g0", "-fvisibility=hidden"]
    return [
        Extension(
            f"{package}.{source.stem}",
            [source.as_posix()],
            include_dirs=["fastcore"],
            depends=sorted(header.as_posix() for header in Path("fastcore").glob("*.h")),
            define_macros=[("AFFRAY_CHECKED", str(int(CHECKED)))],
            extra_compile_args=flags,
        )
        for package, folder in FOLDERS.items()
        for source in sorted(Path(folder).glob("*.pyx"))
    ]


setup(
    package_dir=FOLDERS,
    packages=[
        name
        for package, folder in FOLDERS.items()
        for name in (package, *(f"{package}.{inner}" for inner in find_packages(folder)))
    ],
    package_data={"": ["py.typed", "*.pyi", "*.toml", "*.json"]},
    include_package_data=False,
    ext_modules=cythonize(
        extensions(),
        build_dir=str(BUILD),
        include_path=[mirror_interfaces()],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "wraparound": False,
            "initializedcheck": CHECKED,
            "cdivision": True,
            "auto_pickle": False,
            "binding": False,
        },
    ),
    options={"build": {"build_base": str(BUILD)}, "build_ext": {"parallel": JOBS}},
)
