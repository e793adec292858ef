"""Join kernel modules into one Cython source, for setup.py.

A call from one Cython module to another goes through a pointer, so the C compiler can neither inline it nor see what it
leaves alone. Within one module it can, and it drops whatever that module's premises rule out.
"""

import re
from collections import Counter
from pathlib import Path

CIMPORT = re.compile(r"^from ([\w.]+) cimport (\([^)]*\)|.*)\n", re.MULTILINE)
DECLARATION = re.compile(r"^cdef (?!inline)[^(\n]*\([^)]*\) noexcept nogil(?!:).*\n", re.MULTILINE)
DOCSTRING = re.compile(r'\A""".*?"""\n', re.DOTALL)
FOR_PYTHON = re.compile(r"^\w+ = .*\n", re.MULTILINE)
DEFINITION = re.compile(r"^cdef (?!extern|enum:)[^(\n]*?(\w+)[(:]|^    ([A-Z][A-Z_]+)(?: =|$|  #)", re.MULTILINE)

# These say what a Battle is. A fused module must agree with the others on that, so it imports them as they do.
SHARED = {
    f"affray.fastcore.{name}"
    for name in "checks events features grid premises state store streams tables workspace".split()  # noqa: SIM905
}


def read(module: str, suffix: str) -> str:
    path = Path(*module.split(".")[1:]).with_suffix(suffix)
    return path.read_text("utf-8") if path.exists() else ""


def is_fused(module: str) -> bool:
    return module.startswith("affray.") and module not in SHARED


def imported_by(text: str) -> list[str]:
    return [module for module, _ in CIMPORT.findall(text) if is_fused(module)]


def needed_by(root: str) -> list[str]:
    """The modules that `root` calls on, however indirectly, each after those whose types its interface uses."""
    ordered: list[str] = []

    def place(module: str) -> None:
        if module not in ordered:
            for other in imported_by(read(module, ".pxd")):
                place(other)
            ordered.append(module)

    place(root)
    for module in ordered:
        for other in imported_by(read(module, ".pyx")):
            place(other)
    return ordered


def fuse(root: str) -> str:
    """The source of one module that holds `root` and all that it calls. `root`'s .pxd is its interface."""
    modules = needed_by(root)
    texts = [DECLARATION.sub("", read(module, ".pxd")) for module in modules]
    texts += [FOR_PYTHON.sub("", DOCSTRING.sub("", read(module, ".pyx"))) for module in modules]
    source = "\n".join(texts).replace("cpdef enum", "cdef enum")
    imports = {
        f"from {module} cimport {name.strip()}\n"
        for module, names in CIMPORT.findall(source)
        for name in names.strip("()").split(",")
        if name.strip() and not is_fused(module)
    }
    source = CIMPORT.sub("", source)
    names = Counter(function or constant for function, constant in DEFINITION.findall(source))
    if clashes := sorted(name for name, count in names.items() if count > 1):
        raise ValueError(f"kernels that are fused share one namespace, but more than one defines {', '.join(clashes)}")
    return "".join(sorted(imports)) + source
