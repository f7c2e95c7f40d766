"""Builds the extensions: each .pyx once, and each *_lanes.pxi once per SIMD back end."""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("src")
GENERATED = Path("build", "generated")
PLATFORM = os.environ.get("ARCHFLAGS") or sysconfig.get_platform()
MSVC = PLATFORM.startswith("win")
SANITIZE = os.environ.get("HERESY_SANITIZE")  # such as "address,undefined"

# Fused multiply-adds would make scores differ between machines.
COMPILE_FLAGS = ["/O2"] if MSVC else ["-O3", "-g0", "-ffp-contract=off"]
LINK_FLAGS = []
if SANITIZE:
    LINK_FLAGS = [f"-fsanitize={SANITIZE}"]
    COMPILE_FLAGS += ["-O1", "-g1", "-fno-wrapv", "-fno-sanitize-recover=all", *LINK_FLAGS]


def backend_flags() -> dict[str, list[str]]:
    """The back ends that this platform can have, with the compiler flags of each."""
    if "x86_64" in PLATFORM or "amd64" in PLATFORM:
        avx2 = ["-mavx2", "-mfma", "-mpopcnt"]
        avx512 = [*avx2, "-mavx512f", "-mavx512bw", "-mavx512vl", "-mavx512vpopcntdq"]
        return {
            "avx512": ["/arch:AVX512"] if MSVC else avx512,
            "avx2": ["/arch:AVX2"] if MSVC else avx2,
            "sse2": [],
            "portable": [],
        }
    if "aarch64" in PLATFORM or "arm64" in PLATFORM:
        return {"neon": [], "portable": []}
    return {"portable": []}


def extension(module: Path, source: Path, flags: list[str], macros: list[str]) -> Extension:
    return Extension(
        ".".join(module.relative_to(SOURCE).with_suffix("").parts),
        [source.as_posix()],
        include_dirs=[SOURCE.as_posix()],
        depends=[header.as_posix() for header in SOURCE.rglob("*.h")],
        define_macros=[(macro, "1") for macro in macros],
        extra_compile_args=COMPILE_FLAGS + flags,
        extra_link_args=LINK_FLAGS,
    )


def backend_extension(kernel: Path, backend: str, flags: list[str]) -> Extension:
    """Cython names a module after its file, so each back end gets a one-line file of its own."""
    module = kernel.with_name(f"{kernel.stem}_{backend}.pyx")
    source = GENERATED / module.name
    if not source.exists():
        GENERATED.mkdir(parents=True, exist_ok=True)
        source.write_text(f'include "{kernel.relative_to(SOURCE).as_posix()}"\n')
    return extension(module, source, flags, [f"HERESY_{backend.upper()}"])


extensions = [extension(source, source, [], []) for source in sorted(SOURCE.rglob("*.pyx"))]
extensions += [
    backend_extension(kernel, backend, flags)
    for kernel in sorted(SOURCE.rglob("*_lanes.pxi"))
    for backend, flags in backend_flags().items()
]

setup(
    ext_modules=cythonize(
        extensions,
        build_dir="build/c",
        include_path=[SOURCE.as_posix()],
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
            "auto_pickle": False,
            "autotestdict": False,
            "freethreading_compatible": True,
        },
    ),
    options={
        # Apart, so that neither kind of build is taken for an up-to-date one of the other.
        "build": {"build_base": "build/sanitized" if SANITIZE else "build"},
        "build_ext": {"parallel": os.cpu_count()},
    },
)
