"""Build the compiled kernels, and install five top-level folders as the one package `affray`.

AFFRAY_CHECKED=1 turns on the kernels' bounds checks.
"""

import os
import shutil
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

FOLDERS = {"affray": "affray"} | {f"affray.{name}": name for name in ("fastcore", "ecs", "systems", "demo")}
DATA = ["py.typed", "*.pyi", *(f"**/*.{suffix}" for suffix in ("toml", "json", "html", "css", "js"))]
CHECKED = os.environ.get("AFFRAY_CHECKED") == "1"
BUILD = Path("build", "checked" if CHECKED else "release")
JOBS = min(os.cpu_count() or 1, 16)
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "wraparound": False,
    "initializedcheck": CHECKED,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
    "emit_code_comments": CHECKED,
    "optimize.unpack_method_calls": False,
}
MODULES = {  # Those that take longest to compile come first.
    f"affray.{name}": Path(*name.split(".")).with_suffix(".pyx")
    for name in (
        "systems.engine",
        "fastcore.core",
        "systems.loops.varied",
        "systems.loops.few",
        "systems.loops.crowd",
        "fastcore.dice.lanes",
    )
}
GCC_FLAGS = [
    "-O2",  # -O3 gains nothing in battles, and its unrolling makes the portable dice three times slower.
    "-g0",
    "-fvisibility=hidden",
    "-fno-wrapv",
    "-DCYTHON_INLINE=inline __attribute__((always_inline))",  # Left to GCC, small battles take 1.7 times as long.
    "-Wno-unused-but-set-variable",
    "-Wno-unused-function",  # Each module includes all the kernels, and the compiler keeps those that it calls.
]
FURTHER_GCC_FLAGS = {
    **{name: ["-fno-tree-slp-vectorize"] for name in MODULES if ".systems." in name},  # It would slow an army by 4%.
    "affray.fastcore.core": ["-O1"],  # No battle runs in it, and -O2 takes half as long again to compile.
}


class BuildKernels(build_ext):
    """Runs Cython only when something is compiled, so that metadata and the sdist cost nothing."""

    def run(self) -> None:
        translated = cythonize(
            self.extensions,
            build_dir=str(BUILD),
            include_path=[".", str(mirror_interfaces())],
            compiler_directives=DIRECTIVES,
            nthreads=JOBS,
        )
        sources = {extension.name: extension.sources for extension in translated}
        for extension in self.extensions:
            extension.sources = sources[extension.name]
        super().run()

    def build_extension(self, extension: Extension) -> None:
        flags = GCC_FLAGS + FURTHER_GCC_FLAGS.get(extension.name, [])
        extension.extra_compile_args = ["/O2"] if self.compiler.compiler_type == "msvc" else flags
        super().build_extension(extension)


def mirror_interfaces() -> Path:
    """Copy the modules' .pxd files into the installed layout, which is where `cimport` looks for them."""
    root = BUILD / "include"
    shutil.rmtree(root, ignore_errors=True)
    for name, source in MODULES.items():
        mirror = root.joinpath(*name.split(".")).with_suffix(".pxd")
        mirror.parent.mkdir(parents=True, exist_ok=True)
        if source.with_suffix(".pxd").exists():
            shutil.copy2(source.with_suffix(".pxd"), mirror)
    for folder in [path for path in root.rglob("*") if path.is_dir()]:
        (folder / "__init__.pxd").touch()
        os.utime(folder / "__init__.pxd", (0, 0))  # A fresh date would rebuild every module.
    return root


def extension(name: str, source: Path) -> Extension:
    return Extension(
        name,
        [source.as_posix()],
        include_dirs=["fastcore"],
        depends=sorted(header.as_posix() for header in Path("fastcore").rglob("*.h")),
        define_macros=[("AFFRAY_CHECKED", str(int(CHECKED)))],
    )


def packages() -> list[str]:
    inner = {f"{package}.{name}" for package, folder in FOLDERS.items() for name in find_packages(folder)}
    return sorted({*FOLDERS, *inner})


if __name__ == "__main__":  # Cython's worker processes import this file again, where they are not forked.
    setup(
        package_dir=FOLDERS,
        packages=packages(),
        package_data={"": DATA},
        include_package_data=False,
        ext_modules=[extension(name, source) for name, source in MODULES.items()],
        cmdclass={"build_ext": BuildKernels},
        options={"build": {"build_base": str(BUILD)}, "build_ext": {"parallel": JOBS}},
    )
