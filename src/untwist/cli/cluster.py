"""A Dask cluster as an executor."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from importlib import import_module

from untwist.cli import terminal
from untwist.errors import InputError, UntwistError, needing_extra

_CONNECT_SECONDS = 10


@contextmanager
def cluster_at(address: str) -> Iterator[Executor]:
    with needing_extra("cluster", "--cluster"):
        distributed = import_module("distributed")
    # It would log a traceback for a lost scheduler, which gets a plain message below.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        if not client.nthreads():
            terminal.note(f"Waiting for a worker to join {address}")
        try:
            yield client.get_executor(pure=False)
        except Exception as error:  # which error a closed client raises depends on Dask's release
            if isinstance(error, CancelledError) or client.status != "running":
                raise UntwistError(
                    f"the Dask scheduler at {address} has gone. Start it again; with --output, the "
                    "same command then carries on"
                ) from None
            if isinstance(error, distributed.KilledWorker | ImportError | RuntimeError):
                raise UntwistError(
                    f"the cluster gave up ({type(error).__name__}: {error}). Every worker needs "
                    "this release of untwist, and memory for its tables"
                ) from None
            raise
