"""`karaka train`."""

from pathlib import Path
from typing import Annotated, Any

import typer


def train(
    recipe: Annotated[Path, typer.Argument(help="A TOML recipe.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The run's folder [default: runs/NAME].")
    ] = None,
    device: Annotated[str, typer.Option(help="A PyTorch device, such as cuda.")] = "cpu",
    threads: Annotated[int | None, typer.Option(min=1, help="Cores to train on.")] = None,
) -> None:
    """Train a model. Run the same command again to resume."""
    from rich.console import Console
    from rich.progress import Progress

    from karaka.training.recipe import read_recipe
    from karaka.training.train import train as train_model

    parsed = read_recipe(recipe)
    with Progress(console=Console(stderr=True), speed_estimate_period=300) as progress:
        task = progress.add_task("Reading the data", total=1)

        def on_step(done: float, loss: float) -> None:
            progress.update(task, completed=done, description=f"Training, loss {loss:.3f}")

        def on_epoch(row: dict[str, Any]) -> None:
            scores = ", ".join(f"{Path(path).name} {f1:.2f}" for path, f1 in row["dev"].items())
            progress.console.out(f"epoch {row['epoch']}: loss {row['loss']:.3f}; {scores}")

        folder = output or Path("runs") / parsed.name
        model = train_model(
            parsed, folder, device=device, threads=threads, on_step=on_step, on_epoch=on_epoch
        )
        progress.update(task, completed=1, description="Trained")
    print(model)
