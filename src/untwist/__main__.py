"""The command's entry point."""

import gc
import os


def main() -> None:
    # Neither NumPy's threads for linear algebra nor collecting garbage while importing is of use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    try:
        from untwist import cli

        cli.main()
    except KeyboardInterrupt:  # while the command was still being imported
        os._exit(130)


if __name__ == "__main__":
    main()
