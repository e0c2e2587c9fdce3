"""How the `evaluate` subcommands write their reports."""

import json
from typing import Any

import click

report_option = click.option("--json", "as_json", is_flag=True, help="Write the report as JSON.")


def show(report: dict[str, Any], as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(report, ensure_ascii=False))
        return
    for mistake in report.pop("mistakes", []):
        click.echo(
            f"{mistake['outcome']:<8} {mistake['completed']}  (wanted: {'、'.join(mistake['wanted']) or 'nothing'})"
        )
    for name, value in report.items():
        shown = "; ".join(f"{key}: {item}" for key, item in value.items()) if isinstance(value, dict) else value
        click.echo(f"{name:<33}{shown}")
