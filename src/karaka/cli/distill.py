"""`karaka distill`."""

from karaka.cli._training import Device, Fp32, Output, RecipePath, Threads, run_recipe


def distill(
    recipe: RecipePath,
    output: Output = None,
    device: Device = "cpu",
    threads: Threads = None,
    fp32: Fp32 = False,
) -> None:
    """Have a teacher label raw text, then train on it. Run the same command again to resume."""
    run_recipe(recipe, output, device, threads, fp32, distill=True)
