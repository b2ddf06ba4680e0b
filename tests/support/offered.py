"""What a version offers to programs. `python -m tests.support.offered` prints it, to keep with a release."""

import json

import click

from service.cli import main
from service.settings import Settings
from viewer.app import create_app


def commands():
    """{command: {each spelling of a flag, or an argument's place: what a caller depends on}}"""
    context, found = click.Context(main), {}
    for name in main.list_commands(context):
        parameters = main.get_command(context, name).params
        arguments = [one for one in parameters if isinstance(one, click.Argument)]
        found[name] = {
            spelling: {
                "required": one.required,
                "variable": one.envvar,
                "takes_a_value": not getattr(one, "is_flag", False),
            }
            for one in parameters
            for spelling in (
                [f"#{arguments.index(one)}"] if one in arguments else one.opts + one.secondary_opts
            )
        }
    return found


def offered(app):
    document = app.test_client().get("/api/v1/openapi.json").json
    return {"commands": commands(), "openapi": document}


if __name__ == "__main__":
    print(json.dumps(offered(create_app(Settings("unix:///nowhere"))), sort_keys=True))
