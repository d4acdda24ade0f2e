"""Runs Windows' own Python and wheels under Wine, as a user named José. docs/windows.md says what that can show.

python3 scripts/wine.py                          the check that CI makes
python3 scripts/wine.py -m pytest tests/rules    any other arguments go to Windows' Python

It installs what it needs. Where Wine cannot be had, the check says why and is skipped.
"""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Not in the checkout, where Wine's link to / would lead every search astray.
PREFIX = Path(os.environ.get("VOICE_BLURT_WINE") or Path.home() / ".cache" / "voice-blurt-wine").absolute()
USER = "José"  # in the code page, but not in ASCII
OWN_FOLDER = PREFIX / "drive_c" / "users" / USER / "小明's games"  # in neither
PYTHON, CHECKOUT = OWN_FOLDER / "python", OWN_FOLDER / "voice-blurt"
VERSION = "3.11"  # Later ones ask Windows questions that crash Wine 8.
EXTRAS = ("--extra=piper", "--extra=plot", "--extra=whisper")
FOR_TESTS = ("hypothesis", "playwright", "pyte", "pytest", "safetensors", "scipy", "xlwt")
CHECK = ("tests/test_any_system.py", "tests/test_native.py", "tests/test_streams.py")
LONGEST_CHECK = 480  # seconds: several times what it takes on two cores

WINE_SETTINGS = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # No offers to install .NET or a browser, no desktop menus, no debugger to wait on. numpy needs the real C library.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b",
    "KMP_AFFINITY": "disabled",  # or ctranslate2 asks about the processors in a way that Wine lacks
    "LC_ALL": "C.UTF-8",
    "USER": USER,
    "PWD": str(CHECKOUT),  # or Wine would follow the link, and the checkout would lose its awkward name
}
NOT_FOR_WINDOWS = ("PYTHON", "TEMP", "TMP")  # how the names begin

# Libraries written in Rust take random bytes from a DLL that Wine 8 lacks. It has the same function by an older name.
RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
NO_LINKS = '''"""Windows keeps symbolic links for administrators. Wine reports success, and makes nothing."""
import ctypes
import os

def _refuse(*_, **__):
    raise ctypes.WinError(1314)  # ERROR_PRIVILEGE_NOT_HELD

os.symlink = _refuse
'''


class NoWine(Exception):
    """This machine cannot run Windows' Python."""


def environment():
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(NOT_FOR_WINDOWS)}
    folders = {
        name: f"Z:{value}" for name, value in inherited.items() if re.match("VOICE_BLURT_.*=/", f"{name}={value}")
    }
    return inherited | folders | WINE_SETTINGS


def step(what, command, failure=NoWine, **options):
    """Run one step of the set-up, and show its output only if it fails."""
    print(f"Wine: {what}", file=sys.stderr, flush=True)
    with tempfile.TemporaryFile() as log:
        if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options):
            log.seek(0)
            raise failure(f"{what} failed:\n{log.read()[-3000:].decode(errors='replace')}")


def find_wine():
    # Debian's `wine` is a script that complains of having no 32-bit half.
    return next(filter(None, map(shutil.which, ("/usr/lib/wine/wine64", "wine64", "wine"))), None)


def get_wine():
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        raise NoWine("it needs Linux on x86-64")
    if not (PYTHON / "python.exe").exists() and not shutil.which("micromamba"):
        raise NoWine("it needs micromamba, to fetch Windows' Python from conda-forge")
    if not (find_wine() and shutil.which("ld")):
        if os.geteuid() or not shutil.which("apt-get"):
            raise NoWine("Wine or binutils is not installed (on Debian: sudo apt-get install wine wine64 binutils)")
        apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--yes", "--no-install-recommends", "--no-remove")
        step("updating the list of packages", [*apt[:3], "update"])
        step("installing Wine", [*apt, "install", "wine", "wine64", "binutils"])
    return find_wine()


def get_python(wine):
    stamp = PREFIX / "installed"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + Path(__file__).read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    PREFIX.mkdir(parents=True, exist_ok=True)
    step("making a Windows 10", [wine, "winecfg", "-v", "win10"], env=environment())
    if not (PYTHON / "python.exe").exists():
        conda = ("--yes", "--platform", "win-64", "--override-channels", "--channel", "conda-forge")
        step(f"fetching Python {VERSION}", ["micromamba", "create", *conda, "--prefix", PYTHON, f"python={VERSION}"])
    (PYTHON / "random.def").write_text(RANDOM_BYTES)
    link = ("ld", "-m", "i386pep", "--shared", "--entry", "0", "-o", "bcryptprimitives.dll", "random.def")
    step("adding a DLL that Wine lacks", link, cwd=PYTHON)
    packages = PYTHON / "Lib" / "site-packages"
    windows = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION, "--python", sys.executable)
    wheels = ("--requirement", ROOT / "pyproject.toml", *EXTRAS, *FOR_TESTS)
    # A library that Windows cannot have is the project's fault, and no reason to skip.
    step("installing the wheels", [get_uv(), "pip", "install", *windows, "--target", packages, *wheels], SystemExit)
    (packages / "sitecustomize.py").write_text(NO_LINKS)
    stamp.write_text(wanted)


def get_uv():
    """pip would choose the libraries by this system's markers, and not by Windows'."""
    ours = PREFIX / "uv" / "bin" / "uv"
    if not (shutil.which("uv") or ours.exists()):
        step("installing uv", [sys.executable, "-m", "pip", "install", "--target", ours.parents[1], "uv"])
    return shutil.which("uv") or ours


def run_python(wine, arguments, timeout=None):
    if not (CHECKOUT.is_symlink() and CHECKOUT.readlink() == ROOT):
        CHECKOUT.unlink(missing_ok=True)
        CHECKOUT.symlink_to(ROOT)
    with relayed(sys.stdout) as stdout, relayed(sys.stderr) as stderr:
        options = {"cwd": CHECKOUT, "env": environment(), "stdout": stdout, "stderr": stderr}
        try:
            return subprocess.call([wine, PYTHON / "python.exe", *arguments], timeout=timeout, **options)
        except subprocess.TimeoutExpired:
            subprocess.call([wine, "wineboot", "--kill"], **options)  # all that runs in this prefix
            return f"The check had not ended after {timeout} s."


@contextmanager
def relayed(stream):
    """A pipe to `stream`, unless that is a terminal. Under Wine, Python does not start if its output is a file."""
    if stream.isatty():
        yield stream
        return
    relay = subprocess.Popen("cat", stdin=subprocess.PIPE, stdout=stream)
    try:
        yield relay.stdin
    finally:
        relay.stdin.close()
        with suppress(subprocess.TimeoutExpired):  # Wine's own programs hold the pipe for as long as they run.
            relay.wait(3)
        relay.kill()


def main(arguments):
    try:
        wine = get_wine()
        get_python(wine)
    except NoWine as reason:
        print(f"{'Cannot run' if arguments else 'SKIPPED the check of'} Windows under Wine: {reason}", file=sys.stderr)
        return 1 if arguments else 0
    if arguments:
        return run_python(wine, arguments)
    pytest = ("-m", "pytest", "-p", "no:cacheprovider")
    # One test file that cannot be imported there would stop a run of all the others.
    failure = run_python(wine, [*pytest, "--collect-only", "-qq"], LONGEST_CHECK)
    return run_python(wine, [*pytest, *CHECK], LONGEST_CHECK) or failure


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
