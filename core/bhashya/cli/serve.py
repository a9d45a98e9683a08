"""`bhashya serve`."""

import click

from bhashya.cli.shared import leave_now, print_nodes, say


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but loopback needs BHASHYA_API_TOKEN.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one.")
def serve(host: str, port: int) -> None:
    """Serve the HTTP API, and print a line of JSON for each node of a run."""
    from bhashya.api.app import listen, server_for
    from bhashya.settings import load_settings

    settings = load_settings()
    with listen(settings, host, port) as listener:
        server = server_for(settings)
        print_nodes()
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        say(f"Serving on {address}, described at {address}/docs. Ctrl-C stops it.", err=True)
        try:
            server.run([listener])
        except KeyboardInterrupt:
            leave_now()
