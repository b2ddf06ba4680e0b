"""What the `timeglas` script runs."""


def run() -> None:
    try:
        from service.cli import main
    except KeyboardInterrupt:
        # As click says it, once it has been imported.
        raise SystemExit("\nAborted!") from None
    main(prog_name="timeglas")


if __name__ == "__main__":
    run()
