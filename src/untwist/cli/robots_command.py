from __future__ import annotations

import click

from untwist.cli import options, terminal


@click.command()
@click.argument("name", required=False)
@options.json
def robots(name: str | None, json: bool) -> None:
    """List the built-in robots, or print one's file to copy and tune."""
    from untwist.robots.robot import BUILT_IN, built_in_robot

    for robot in map(built_in_robot, BUILT_IN if name is None else [name]):
        description = robot.machine.description
        if json:
            terminal.print_json(
                {"name": robot.name, "description": description, "file": robot.text}
            )
        elif name is None:
            print(f"{robot.name:<14} {description}")
        else:
            print(robot.text, end="")
