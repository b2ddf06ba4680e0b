"""Jobs for `service.http.process_pool`, whose process has to import them."""

import os


def own_id(ctx):
    return os.getpid()


def load(ctx, table_id):
    return ctx.store.load(table_id).id


def divide(ctx, by):
    return 12 // by


def die(ctx):
    os._exit(1)
