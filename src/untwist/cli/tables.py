"""`untwist tables` and its subcommands."""

import click

from untwist.cli import options, terminal
from untwist.errors import TableError


@click.group(invoke_without_command=True)
@click.pass_context
def tables(context: click.Context) -> None:
    """List, build, verify and remove the stored tables."""
    if context.invoked_subcommand is None:
        context.invoke(list_tables)


@tables.command("list")
@options.json
def list_tables(json: bool) -> None:
    """Show each table, its size and whether it is installed."""
    from untwist.engine import store
    from untwist.engine.cache import cache_folder, in_words
    from untwist.solvers.tables import all_tables

    for spec in all_tables():
        name, is_outdated = spec.name, store.is_outdated(spec)
        is_there = is_outdated or store.is_installed(spec)
        if json:
            path = str(store.path_of(spec))
            terminal.print_json(
                {
                    "name": name,
                    "bytes": spec.size,
                    "installed": is_there,
                    "outdated": is_outdated,
                    "path": path,
                }
            )
        else:
            state = "installed" if is_there else "damaged" if store.has_file(spec) else "not built"
            state = "outdated" if is_outdated else state
            print(f"{name:<19} {in_words(spec.size):>8}  {state:<9}  {spec.purpose}")
    if not json:
        terminal.note(f"Tables are kept in {cache_folder()}")


@tables.command()
@click.argument("names", nargs=-1, required=True)
@options.threads
def build(names: tuple[str, ...], threads: int | None) -> None:
    """Build tables, unless they are there and sound."""
    from untwist.engine import store
    from untwist.solvers.tables import prepare, table_named

    for spec in [table_named(name) for name in names]:
        with terminal.Bar() as bar:
            store.ensure(spec, bar.monitor, threads, must_save=True, read_through=True)
            prepare(spec.name, progress=bar.monitor.progress)
        print(f"{spec.name}: ready")


@tables.command()
@click.argument("names", nargs=-1)
def verify(names: tuple[str, ...]) -> int:
    """Read tables through and compare their checksums. By default, all that are installed."""
    from untwist.engine import store
    from untwist.solvers.tables import all_tables, table_named

    installed = [spec.name for spec in all_tables() if store.has_file(spec)]
    status = 0
    for spec in [table_named(name) for name in names or installed]:
        try:
            with terminal.Bar() as bar:
                store.verify(spec, bar.monitor)
            print(f"{spec.name}: sound")
        except TableError as error:
            print(f"{spec.name}: {'damaged' if spec.name in installed else 'not built'}")
            status = terminal.explain(error)
    if not names and not installed:
        terminal.note("No tables are installed.")
    return status


@tables.command()
@click.argument("names", nargs=-1, required=True)
def remove(names: tuple[str, ...]) -> None:
    """Delete tables. They can be built again."""
    from untwist.engine import store
    from untwist.solvers.tables import table_named

    for spec in [table_named(name) for name in names]:
        print(f"{spec.name}: {'removed' if store.remove(spec) else 'not built'}")
