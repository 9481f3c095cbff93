"""When the encoder is pruned: a little at a time, so that what is left can take over."""

from math import ceil

import torch

from karaka.networks.prunable import PrunableEncoder

# Shares of the run. Before the first, the encoder has yet to learn what the task needs.
STARTS_AT, ENDS_AT = 0.08, 0.55
_STAGES = 100


class Pruning:
    def __init__(self, encoder: PrunableEncoder, final_weights: int) -> None:
        self.encoder, self.final = encoder, final_weights
        self.initial = encoder.living_weights()
        self.stage = 0

    @torch.no_grad()
    def after_step(self, done: float) -> None:
        """Call it while the step's gradients are still there."""
        if self.stage < _STAGES:
            for block in self.encoder.blocks:
                block.weigh()
        stage = min(_STAGES, ceil(_STAGES * (done - STARTS_AT) / (ENDS_AT - STARTS_AT)))
        if stage > self.stage:
            self.stage = stage
            # The first units are cheap to lose, so the pace slows as they run out.
            self.encoder.prune(
                self.final + (self.initial - self.final) * (1 - stage / _STAGES) ** 3
            )
