"""`untwist serve`."""

import click

from untwist.cli import terminal
from untwist.errors import needing_extra


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8333,
    metavar="N",
    help="By default 8333; 0 picks a free one.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(port: int, no_browser: bool) -> None:
    """Open a local page to paint a cube and follow its solution."""
    import threading
    import webbrowser

    with needing_extra("web", "the page"):
        from untwist.web import server

    def ready(address: str) -> None:
        print(address, flush=True)
        terminal.note("The page is ready at that address. Ctrl-C stops it.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    server.serve(port, ready)
