"""The steps that setuptools takes to put libwyl in the package.

libwyl is built by the Makefile, in `out` or in $WYL_OUT. cffi reads its declarations from libwyl.h and
calls it through libffi, so no C is specific to Python, and one wheel serves every version of it.
"""
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from setuptools.command.build_py import build_py
from setuptools.command.egg_info import egg_info

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:  # before setuptools 70.1
    from wheel.bdist_wheel import bdist_wheel

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r'WYL_VERSION "(.*)"', (ROOT / "runtime/version.h").read_text())[0]

# All that the Makefile reads to build libwyl.
SOURCES = ["Makefile", "out/.gitignore", ".ci", "compiler", "domains", "grammar", "packaging", "runtime"]


def make(*targets: str) -> None:
    command = shlex.split(os.environ.get("MAKE", "make"))
    if "-j" not in os.environ.get("MAKEFLAGS", ""):
        command.append(f"-j{len(os.sched_getaffinity(0))}")
    if not shutil.which(command[0]) or subprocess.run([*command, *targets], cwd=ROOT).returncode != 0:
        raise SystemExit("error: cannot build libwyl. It needs make, a C compiler, flex, bison and some "
                         "libraries. On Debian or Ubuntu, `make deps` in wyl's source installs them.")


def copy_library(folder: Path) -> None:
    out = os.environ.get("WYL_OUT", "out")
    library, licence = f"{out}/libwyl.so.0", f"{out}/packaging/libtcc-licence"
    make(f"OUT={out}", library, licence)
    strip = os.environ.get("STRIP", "strip")
    subprocess.run([strip, "--strip-unneeded", "-o", folder / "libwyl.so", ROOT / library], check=True)
    shutil.copyfile(ROOT / licence, folder / "LICENSE.libtcc")


def write_declarations(path: Path) -> None:
    import cffi

    header = (ROOT / "compiler/api/libwyl.h").read_text()
    ffi = cffi.FFI()
    ffi.cdef(re.sub(r"(?ms)^#ifdef __cplusplus.*?^#endif|^#.*?$", "", header))
    ffi.set_source("wyl._ffi", None)
    ffi.emit_python_code(str(path))


class BuildPackage(build_py):
    def run(self) -> None:
        super().run()
        folder = Path(self.get_package_dir("wyl")) if self.editable_mode else Path(self.build_lib, "wyl")
        copy_library(folder)
        write_declarations(folder / "_ffi.py")

    def get_source_files(self) -> list[str]:
        """The files of the source distribution."""
        paths = [path for name in SOURCES for path in (Path(name), *Path(name).rglob("*"))]
        built = {"__pycache__", "_ffi.py", "libwyl.so", "LICENSE.libtcc"}
        return sorted(str(path) for path in paths if path.is_file() and built.isdisjoint(path.parts))


class BuildWheel(bdist_wheel):
    """A wheel for this platform and any Python."""

    def finalize_options(self) -> None:
        self.distribution.has_ext_modules = lambda: True
        super().finalize_options()

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


class WriteMetadata(egg_info):
    """Keeps wyl.egg-info out of the source folders."""

    egg_base: str | None

    def finalize_options(self) -> None:
        self.egg_base = self.egg_base or "out"
        super().finalize_options()
