"""Makes the archive of one target, with its checksum. Then unpacks that, and tries the binary."""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
SYSTEMS = {
    "x86_64-unknown-linux-gnu": "linux",
    "x86_64-pc-windows-msvc": "windows",
    "x86_64-pc-windows-gnu": "windows",
    "aarch64-apple-darwin": "mac-apple-silicon",
    "x86_64-apple-darwin": "mac-intel",
}
# These then need no library of the machine's: no glibc of some version, and no Visual C++ runtime.
STATIC = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc"]


def build(target: str, profile: str) -> Path:
    static = {"RUSTFLAGS": "-C target-feature=+crt-static"} if target in STATIC else {}
    command = ["cargo", "build", "--locked", "--profile", profile, "--target", target]
    options = ["--message-format", "json-render-diagnostics"]
    messages = subprocess.check_output(command + options, cwd=REPOSITORY, env=os.environ | static)
    executables = (json.loads(line).get("executable") for line in messages.splitlines())
    return Path(next(path for path in executables if path))


def pack(binary: Path, name: str, for_gradescope: Path | None, out: Path) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "mazetrace")
        shutil.copytree(REPOSITORY / "docs", folder / "docs")
        for file in (binary, REPOSITORY / "README.md", REPOSITORY / "CHANGELOG.md"):
            shutil.copy(file, folder)
        if for_gradescope:
            shutil.unpack_archive(for_gradescope, Path(scratch, "linux"))
            (folder / "gradescope").mkdir()
            shutil.copy(Path(scratch, "linux/mazetrace/mazetrace"), folder / "gradescope")
        kind = "zip" if binary.suffix == ".exe" else "gztar"
        archive = Path(shutil.make_archive(str(out / name), kind, scratch, "mazetrace"))
    checksum = f"{hashlib.sha256(archive.read_bytes()).hexdigest()}  {archive.name}\n"
    Path(f"{archive}.sha256").write_bytes(checksum.encode())
    return archive


def try_out(archive: Path, binary_name: str, runner: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        shutil.unpack_archive(archive, scratch)
        command = [*runner, str(Path(scratch, "mazetrace", binary_name))]
        for line, expected in [
            ("trace classic --lang ko", "결과: true"),
            ("doctor --language python", "✓ python"),
            ("init 과제 --language python --gradescope", "autograder.zip"),
        ]:
            printed = subprocess.check_output(command + line.split(), cwd=scratch, input="", encoding="utf-8")
            if expected not in printed:
                raise SystemExit(f"{line}: {expected!r} is not in\n{printed}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=SYSTEMS)
    parser.add_argument("out", type=Path, help="the folder for the archive")
    parser.add_argument(
        "--linux", type=Path, help="the Linux archive, whose binary goes along for Gradescope"
    )
    parser.add_argument("--profile", default="release")
    parser.add_argument("--runner", nargs="*", default=[], help="what starts the binary here, such as wine")
    options = parser.parse_args()
    binary = build(options.target, options.profile)
    archive = pack(binary, f"mazetrace-{SYSTEMS[options.target]}", options.linux, options.out.resolve())
    try_out(archive, binary.name, options.runner)
    print(archive)


main()
