"""What `karaka train` and `karaka distill` share: their options and their progress display."""

from pathlib import Path
from typing import Annotated, Any

import typer

RecipePath = Annotated[Path, typer.Argument(metavar="RECIPE", help="A TOML recipe.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="The run's folder.  [default: runs/NAME]")
]
Device = Annotated[str, typer.Option(help="The PyTorch device to train on, such as cuda.")]
Threads = Annotated[int | None, typer.Option(min=1, help="Cores to use.  [default: all]")]
Fp32 = Annotated[bool, typer.Option("--fp32", help="Export without int8 quantization.")]


def run_recipe(
    path: Path, output: Path | None, device: str, threads: int | None, fp32: bool, *, distill: bool
) -> None:
    from rich.console import Console
    from rich.progress import Progress

    from karaka.training.distill import label_raw_text
    from karaka.training.recipe import read_recipe
    from karaka.training.train import train

    recipe = read_recipe(path)
    with Progress(console=Console(stderr=True), speed_estimate_period=300) as progress:
        task = progress.add_task("Reading the data", total=1)

        def on_labelled(labels: str, done: float) -> None:
            progress.update(task, completed=done, description=f"Labelling {Path(labels).name}")

        def on_step(done: float, loss: float) -> None:
            progress.update(task, completed=done, description=f"Training, loss {loss:.3f}")

        def on_epoch(row: dict[str, Any]) -> None:
            scores = ", ".join(f"{Path(name).name} {f1:.2f}" for name, f1 in row["dev"].items())
            progress.console.out(f"epoch {row['epoch']}: loss {row['loss']:.3f}; {scores}")

        if distill:
            label_raw_text(recipe, device=device, threads=threads, on_progress=on_labelled)
            progress.reset(task, description="Reading the data")
        model = train(
            recipe,
            output or Path("runs") / recipe.name,
            device=device,
            threads=threads,
            int8=not fp32,
            on_step=on_step,
            on_epoch=on_epoch,
        )
        progress.update(task, completed=1, description="Trained")
    print(model)
