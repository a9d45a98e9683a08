"""Opens the workbench."""

import os
import subprocess
import sys

import click

from bhashya import access
from bhashya.origins import is_private
from bhashya.settings import load_settings
from bhashya.shipped import shipped


def launch(host: str, port: int | None, open_browser: bool) -> None:
    settings = load_settings()  # a bad setting is better reported here than in the browser
    if settings.public_url or not is_private(host):
        access.check_lists(settings)
        open_browser = False
        if names := access.unset(settings):
            click.echo(
                f"Others could reach the workbench, so it shows nothing until you set {'; '.join(names)}.", err=True
            )
        else:
            click.echo(f"People sign in at {access.origin(settings)}.", err=True)
    # Flags, since a config file in the user's folder would outrank the shipped one.
    command = [sys.executable, "-m", "streamlit", "run", str(shipped("app.py"))]
    command += [f"--server.address={host}", "--browser.gatherUsageStats=false"]
    command += [f"--browser.serverAddress={host}"] if is_private(host) and ":" not in host else []
    command += [f"--server.headless={not open_browser}", *([f"--server.port={port}"] if port else [])]
    if os.name == "nt":  # Windows cannot replace a process
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)
