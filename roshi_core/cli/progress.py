"""Progress and messages, on standard error."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click
from tqdm import tqdm

from roshi_core.support.progress import Progress


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that appears only if the work takes a while, and leaves nothing behind."""
    with tqdm(total=1.0, leave=False, delay=2, bar_format="{percentage:3.0f}% {bar:20} {desc}") as bar:

        def report(share: float, step: str) -> None:
            bar.set_description_str(step, refresh=False)
            bar.update(share - bar.n)

        yield report


def tell(messages: Iterable[str], kind: str = "Note") -> None:
    for message in messages:
        click.echo(f"{kind}: {message}", err=True)
