"""Build the compiled kernels, and install five top-level folders as the one package `affray`.

AFFRAY_CHECKED=1 turns on the kernels' bounds checks.
"""

import os
import runpy
import shutil
from collections.abc import Iterable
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
}
EXPRESS = Path("systems", "express.pyx")
PREMISES = {  # Of each module that is made from EXPRESS. systems/dispatch.pyx chooses among them.
    "express_crowd": ("PLAIN", "ONLY_CROWDS"),
    "express_few": ("PLAIN", "ONLY_FEW"),
}
GCC_FLAGS = [
    "-O2",  # -O3 gains nothing in battles, and its unrolling makes the portable dice three times slower.
    "-g0",
    "-fvisibility=hidden",
    "-fno-wrapv",
    "-DCYTHON_INLINE=inline __attribute__((always_inline))",  # Left to GCC, small battles take 1.7 times as long.
    "-Wno-unused-but-set-variable",
]
EXPRESS_FLAGS = [
    "-fno-tree-slp-vectorize",  # Packing pairs of coordinates into vectors slows an army by 4%.
    "-Wno-unused-function",
]
FURTHER_GCC_FLAGS = {
    **{f"affray.systems.{name}": EXPRESS_FLAGS for name in PREMISES},
    # Without this, GCC 12 gives wrong portable dice if a user's CFLAGS have -fno-tree-slp-vectorize.
    "affray.fastcore.lanes": ["-fno-strict-aliasing"],
}


class BuildKernels(build_ext):
    """Runs Cython only when something is compiled, so that metadata and the sdist cost nothing."""

    def run(self) -> None:
        include = mirror_interfaces()
        for extension in self.extensions:
            if extension.sources == [EXPRESS.as_posix()]:
                extension.sources = [write_express(extension.name, include)]
        translated = cythonize(
            self.extensions,
            build_dir=str(BUILD),
            include_path=[str(include)],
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
    return root


def write_express(module: str, include: Path) -> str:
    """Write the source and the interface of one express loop, and return the path of the source."""
    path = BUILD / "fused" / f"{module.rpartition('.')[2]}.pyx"
    source = runpy.run_path("fusion.py")["fuse"]("affray.systems.express")  # A build cannot import from this folder.
    if not path.exists() or path.read_text("utf-8") != source:
        path.parent.mkdir(exist_ok=True)
        path.write_text(source, "utf-8")
    shutil.copy2(EXPRESS.with_suffix(".pxd"), include.joinpath(*module.split(".")).with_suffix(".pxd"))
    return path.as_posix()


def extension(name: str, source: Path, premises: Iterable[str] = ()) -> Extension:
    return Extension(
        name,
        [source.as_posix()],
        include_dirs=["fastcore"],
        depends=sorted(header.as_posix() for header in Path("fastcore").glob("*.h")),
        define_macros=[("AFFRAY_CHECKED", str(int(CHECKED))), *((f"AFFRAY_{premise}", "1") for premise in premises)],
    )


def extensions() -> list[Extension]:
    """The express loops take longest to compile, so they start first."""
    return [extension(f"affray.systems.{name}", EXPRESS, premises) for name, premises in PREMISES.items()] + [
        extension(f"{package}.{source.stem}", source)
        for package, folder in FOLDERS.items()
        for source in sorted(Path(folder).glob("*.pyx"))
        if source != EXPRESS
    ]


def packages() -> list[str]:
    inner = {f"{package}.{name}" for package, folder in FOLDERS.items() for name in find_packages(folder)}
    return sorted({*FOLDERS, *inner})


if __name__ == "__main__":  # Cython's worker processes import this file again, where they are not forked.
    setup(
        package_dir=FOLDERS,
        packages=packages(),
        package_data={"": DATA},
        include_package_data=False,
        ext_modules=extensions(),
        cmdclass={"build_ext": BuildKernels},
        options={"build": {"build_base": str(BUILD)}, "build_ext": {"parallel": JOBS}},
    )
