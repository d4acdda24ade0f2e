"""The set-up that play.py and test.py share. It writes only to standard error, and leaves standard input alone.

Standard library only, and no syntax newer than Python 3.6's, so that an old Python gets as far as the message below.
"""

import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

VERSION = "{}.{}".format(*sys.version_info)
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Voice Blurt needs Python 3.11 or later, and this is Python {VERSION}. "
        "Install a newer one (https://www.python.org/downloads/) and run this script with it."
    )

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP = (PYTHON, "-m", "pip", "--disable-pip-version-check", "--no-input")

# Debian's names. The wheels for Windows and macOS bring PortAudio, and those systems have voices of their own.
FOR_PLAYING = ("libportaudio2", "espeak-ng", "libatomic1") if sys.platform == "linux" else ()


def say(message):
    print(message, file=sys.stderr, flush=True)


def run(*command):
    """Whether the command worked."""
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def prepare(extra, system_packages, extra_is_optional=False):
    """Make .venv hold the project with this extra. What is already done costs nothing."""
    if not PYTHON.exists():
        say(f"Making an environment in {VENV}")
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    if not importlib.util.find_spec("ensurepip"):  # Debian packs it apart
        system_packages = (*system_packages, f"python{VERSION}-venv")
    get_system_packages(system_packages)

    stamp = VENV / f"installed-{extra}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT) + bytes(PYTHON.resolve())).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    say("Installing the libraries. This takes a few minutes, the first time only.")
    if not install(f"{ROOT}[{extra}]"):
        if not (extra_is_optional and install(ROOT)):
            sys.exit("The libraries could not be installed: see above. Check the network, and run this again.")
        say(f"The {extra} extra could not be installed; the game plays without it. To try again, delete {stamp}")
    stamp.write_text(wanted)


def install(project):
    has_pip = any(VENV.glob("**/site-packages/pip")) or run(PYTHON, "-m", "ensurepip")
    # Some libraries have dropped older Macs: take their last wheel rather than compile the newest source.
    if not (has_pip and run(*PIP, "install", "--prefer-binary", "--editable", project)):
        return False
    # Before 3.13, Python reads this link in the locale's encoding, which garbles a path with accents.
    for link in VENV.glob("**/site-packages/*voice_blurt.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent) + "\n")
    return True


def get_system_packages(packages):
    """Never fatal: the game says what it lacks, and does without."""
    debian = shutil.which("apt-get") and shutil.which("dpkg-query")
    lacking = [package for package in packages if not (debian and is_installed(package))]
    names = " ".join(lacking)
    told = VENV / f"told-{names.replace(' ', '+')}"
    if not lacking or told.exists():
        return
    if not debian:
        say(f"Install these with your system's package manager, if you lack them (the names are Debian's): {names}")
        told.touch()
        return
    by_hand = f"To install them yourself: sudo apt-get install {names}"
    if os.geteuid() != 0 and not (sys.stdin.isatty() and shutil.which("sudo")):
        say(f"Some system packages are missing. {by_hand}")
    elif os.geteuid() != 0 and not agrees(f"Some system packages are missing: {names}. Install them with sudo?"):
        say(by_hand)
        told.touch()
    elif not apt_install(lacking):
        say(f"Some system packages could not be installed. {by_hand}")


def is_installed(package):
    query = subprocess.run(["dpkg-query", "--show", "--showformat=${Status}", package], capture_output=True)
    return b"ok installed" in query.stdout


def agrees(question):
    print(f"{question} [Y/n] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().lower().startswith(("y", "\n"))


def apt_install(packages):
    apt = (*(("sudo",) if os.geteuid() else ()), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq")
    # --no-remove: on a desktop, PulseAudio would otherwise push PipeWire out.
    add = (*apt, "install", "--yes", "--no-install-recommends", "--no-remove")
    say(f"Installing {' '.join(packages)}")
    run(*apt, "update")
    return run(*add, *packages) or not [package for package in packages if not run(*add, package)]


def become(module, arguments):
    """Run a module in the environment, as if it were this process."""
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child too, which must be left to tidy up
    sys.exit(subprocess.call(command))
