"""The context that serves this request."""

from flask import current_app

from service.context import Context


def current() -> Context:
    ctx: Context = current_app.extensions["timeglas"]
    return ctx
