"""What the `timeglas` script runs."""

import gc


def run() -> None:
    # Imports make many objects that last, and the collector would walk them again and again.
    gc.set_threshold(20_000)
    try:
        from service.cli import main
    except KeyboardInterrupt:
        # As click says it, once it has been imported.
        raise SystemExit("\nAborted!") from None
    main(prog_name="timeglas")


if __name__ == "__main__":
    run()
