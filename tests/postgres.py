"""A private PostgreSQL server on 127.0.0.1, read with psql."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest


def psql(url, statements):
    command = ["psql", url, "-XAtq", "-v", "ON_ERROR_STOP=1", "-c", statements]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@contextmanager
def running_postgres():
    """Yields a URL, with its password, that lacks only the database's name."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    if found[-1] is None or shutil.which("psql") is None:
        pytest.skip("PostgreSQL is not installed")
    programs, password = Path(found[-1]).resolve().parent, secrets.token_hex(8)
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="oncomart-postgres-") as folder:
        Path(folder, "password").write_text(password)
        if user:
            for path in (folder, Path(folder, "password")):
                shutil.chown(path, user)

        def run(program, *arguments):
            command = [programs / program, "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        run(
            "initdb",
            "-N",
            "-Uowner",
            "-Ascram-sha-256",
            "--pwfile=password",
            "-EUTF8",
            "--no-locale",
        )
        run("pg_ctl", "-w", "-llog", "-o", f"-F -h 127.0.0.1 -p {port} -k ''", "start")
        try:
            yield f"postgresql://owner:{password}@127.0.0.1:{port}/"
        finally:
            run("pg_ctl", "-w", "-mimmediate", "stop")
